//! The least that a metric may be, for failing a build.

use std::str::FromStr;

use anyhow::anyhow;

use super::statistics::ROUNDING;
use super::{Metric, Report};
use crate::retrieval::Mode;
use crate::{Error, Result};

/// Written as `ndcg@10=0.7`, or `lexical:ndcg@10=0.6` for one mode.
#[derive(Debug, Clone, Copy)]
pub struct Threshold {
    pub mode: Option<Mode>,
    pub metric: Metric,
    least: f64,
}

impl FromStr for Threshold {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let shape = "a threshold is a metric and a value from 0 to 1, such as ndcg@10=0.7";
        let (subject, least) = typed.split_once('=').ok_or(shape)?;
        let least = least.trim().parse().ok().filter(|least| (0.0..=1.0).contains(least));
        let (mode, metric) = match subject.split_once(':') {
            Some((mode, metric)) => (Some(mode.parse()?), metric),
            None => (None, subject),
        };
        Ok(Self { mode, metric: metric.parse()?, least: least.ok_or(shape)? })
    }
}

impl Report {
    /// Fails, naming every mean that is under its threshold. A threshold with no mode holds for all runs.
    pub fn enforce(&self, thresholds: &[Threshold]) -> Result<()> {
        let mut shortfalls = Vec::new();
        for &Threshold { mode, metric, least } in thresholds {
            let runs = self.runs.iter().filter(|run| mode.is_none_or(|it| it.as_str() == run.name));
            let means: Vec<_> =
                runs.filter_map(|run| Some((&run.name, run.metrics.get(&metric)?.mean))).collect();
            if let Some(mode) = mode.filter(|_| means.is_empty()) {
                return Err(Error::invalid(format!(
                    "the threshold on {metric} is for {mode}, which is not among the runs"
                )));
            }
            let under = means.iter().filter(|(_, mean)| *mean < least - ROUNDING);
            shortfalls.extend(
                under.map(|(name, mean)| format!("{metric} of {name} is {mean:.4}, under {least}")),
            );
        }
        if shortfalls.is_empty() { Ok(()) } else { Err(anyhow!(shortfalls.join("; ")).into()) }
    }
}
