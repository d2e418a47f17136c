//! The measures of one ranking, defined as in trec_eval.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::base::named::named_enum;

/// One query's judged documents. A grade above zero is relevant.
pub type Grades = BTreeMap<String, i32>;

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    enum Measure {
        Ndcg = "ndcg" | "ndcgcut",
        ReciprocalRank = "mrr" | "rr" | "reciprank",
        AveragePrecision = "map" | "ap" | "mapcut",
        Precision = "precision" | "p",
        Recall = "recall" | "r",
        Hit = "hit" | "hitrate" | "success",
    }
}

/// A measure of a ranking's first places, written as `ndcg@10`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Metric {
    measure: Measure,
    cutoff: usize,
}

impl Metric {
    pub fn cutoff(self) -> usize {
        self.cutoff
    }

    /// From 0 to 1, for documents ranked best first. An unjudged document is not relevant.
    pub fn of(self, ranked: &[impl AsRef<str>], grades: &Grades) -> f64 {
        let mut ideal: Vec<i32> = grades.values().copied().filter(|&grade| grade > 0).collect();
        ideal.sort_unstable_by(|a, b| b.cmp(a));
        let graded = (1..).zip(ranked).take(self.cutoff).filter_map(|(rank, document)| {
            grades.get(document.as_ref()).filter(|&&grade| grade > 0).map(|&grade| (rank, grade))
        });
        let found: Vec<(u32, i32)> = graded.collect();
        let Some(&(first_rank, _)) = found.first() else { return 0.0 };
        let relevant = ideal.len() as f64;
        match self.measure {
            Measure::Ndcg => {
                discounted_gain(found) / discounted_gain((1..).zip(ideal).take(self.cutoff))
            }
            Measure::ReciprocalRank => 1.0 / f64::from(first_rank),
            Measure::AveragePrecision => {
                let precisions =
                    (1..).zip(found).map(|(count, (rank, _))| f64::from(count) / f64::from(rank));
                precisions.sum::<f64>() / relevant
            }
            Measure::Precision => found.len() as f64 / self.cutoff as f64,
            Measure::Recall => found.len() as f64 / relevant,
            Measure::Hit => 1.0,
        }
    }
}

fn discounted_gain(ranks_and_grades: impl IntoIterator<Item = (u32, i32)>) -> f64 {
    let gain = |(rank, grade): (u32, i32)| f64::from(grade) / f64::from(rank + 1).log2();
    ranks_and_grades.into_iter().map(gain).sum()
}

impl FromStr for Metric {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let shape = "a metric is a name and a cutoff of at least 1, such as ndcg@10";
        let (name, cutoff) = typed.trim().rsplit_once(['@', '_', '.']).ok_or(shape)?;
        let cutoff = cutoff.parse().ok().filter(|&cutoff| cutoff > 0).ok_or(shape)?;
        Ok(Self { measure: name.parse()?, cutoff })
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.measure, self.cutoff)
    }
}

impl Serialize for Metric {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
