//! Whether one run is better than another, and where they differ.

use anyhow::anyhow;
use serde::Serialize;

use super::statistics::ROUNDING;
use super::{Basis, Dataset, Estimate, JudgedQuery, Metric, Origin, Run, Statistics};
use crate::Result;
use crate::base::named::named_enum;

#[derive(Serialize)]
pub struct Comparison {
    #[serde(flatten)]
    pub basis: Basis,
    pub metric: Metric,
    pub baseline: Side,
    pub candidate: Side,
    /// The candidate's value less the baseline's, query by query.
    pub difference: Estimate,
    pub p_value: f64,
    pub verdict: Verdict,
    /// How many queries the candidate does better on, worse on, and alike.
    pub wins: usize,
    pub losses: usize,
    pub ties: usize,
    /// The queries that moved most, the largest move first.
    pub gained: Vec<Move>,
    pub lost: Vec<Move>,
}

#[derive(Serialize)]
pub struct Side {
    pub name: String,
    pub file: Option<Origin>,
    #[serde(flatten)]
    pub estimate: Estimate,
}

named_enum! {
    /// Of the candidate.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Verdict {
        Better = "better",
        Worse = "worse",
        NoClearDifference = "no_clear_difference",
    }
}

#[derive(Serialize)]
pub struct Move {
    pub query: String,
    pub text: String,
    pub difference: f64,
    pub baseline: Standing,
    pub candidate: Standing,
}

/// How one run did on one query.
#[derive(Serialize)]
pub struct Standing {
    pub value: f64,
    /// The rank of the first relevant document, if the run has one.
    pub first_relevant: Option<usize>,
}

impl Comparison {
    /// `runs` are the baseline and the candidate. Up to `shown` queries are listed in each direction.
    pub fn new(
        dataset: &Dataset,
        runs: &[Run; 2],
        metric: Metric,
        statistics: Statistics,
        shown: usize,
    ) -> Result<Self> {
        let basis = Basis::new(dataset, runs, statistics)?;
        let moves: Vec<Move> =
            dataset.queries.iter().map(|it| Move::of(it, runs, metric)).collect();
        let differences: Vec<f64> = moves.iter().map(|query| query.difference).collect();
        let (difference, p_value) =
            (statistics.estimate(&differences), statistics.p_value(&differences));
        let verdict = match (p_value < 1.0 - statistics.confidence, difference.mean > 0.0) {
            (false, _) => Verdict::NoClearDifference,
            (true, true) => Verdict::Better,
            (true, false) => Verdict::Worse,
        };

        let mut moved: Vec<Move> =
            moves.into_iter().filter(|query| query.difference.abs() > ROUNDING).collect();
        moved.sort_by(|a, b| b.difference.abs().total_cmp(&a.difference.abs()));
        let ties = differences.len() - moved.len();
        let (gained, lost): (Vec<_>, Vec<_>) =
            moved.into_iter().partition(|it| it.difference > 0.0);
        let [baseline, candidate] = runs.each_ref().map(|run| Side {
            name: run.name.clone(),
            file: run.file.clone(),
            estimate: statistics.estimate(&run.measure(metric, dataset)),
        });
        Ok(Self {
            basis,
            metric,
            baseline,
            candidate,
            difference,
            p_value,
            verdict,
            wins: gained.len(),
            losses: lost.len(),
            ties,
            gained: gained.into_iter().take(shown).collect(),
            lost: lost.into_iter().take(shown).collect(),
        })
    }

    pub fn ensure_no_worse(&self) -> Result<()> {
        if self.verdict == Verdict::Worse {
            let (candidate, baseline) = (&self.candidate.name, &self.baseline.name);
            return Err(anyhow!("{candidate} is worse than {baseline} on {}", self.metric).into());
        }
        Ok(())
    }
}

impl Move {
    fn of(query: &JudgedQuery, runs: &[Run; 2], metric: Metric) -> Self {
        let is_relevant = |id: &&str| query.grades.get(*id).is_some_and(|&grade| grade > 0);
        let [baseline, candidate] = runs.each_ref().map(|run| {
            let ranked = run.documents(&query.id);
            Standing {
                value: metric.of(&ranked, &query.grades),
                first_relevant: ranked.iter().position(is_relevant).map(|place| place + 1),
            }
        });
        let (text, difference) = (query.text.clone(), candidate.value - baseline.value);
        Self { query: query.id.clone(), text, difference, baseline, candidate }
    }
}
