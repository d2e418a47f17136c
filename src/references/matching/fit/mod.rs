//! Fitting the weights to duties whose occupations are known, and measuring them by cross-validation.

mod softmax;
mod training;

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;

use self::training::{Example, train};
use super::Ranker;
use super::weights::{FITTED, Signal, Weights};
use crate::base::onet_code::OnetCode;
use crate::base::progress::Progress;
use crate::{Error, Result};

const FOLDS: usize = 5;
/// How many occupations each duty is fitted against: the best by the weights in use. The rest are too unlikely to matter.
const CANDIDATES: usize = 100;

/// What a set of texts is an example of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Military,
    Civilian,
    OffTopic,
}

pub struct LabelledSet {
    pub name: String,
    pub style: Style,
    /// Each text with its right occupations. An off-topic text has none.
    pub texts: Vec<(String, BTreeSet<OnetCode>)>,
}

#[derive(Serialize)]
pub struct Fitted {
    /// Fitted on all the texts.
    pub weights: Weights,
    /// The names of the sets, in the order of each trial's figures.
    pub sets: Vec<String>,
    /// With every signal, and then the ablation if it was asked for.
    pub trials: Vec<Trial>,
}

#[derive(Serialize)]
pub struct Trial {
    pub without: Option<Signal>,
    pub figures: Vec<Figures>,
}

/// Each text is scored by weights that were fitted without it.
#[derive(Serialize)]
pub struct Figures {
    /// `None` for off-topic texts.
    pub mrr_at_10: Option<f32>,
    pub matched: f32,
}

/// `left_out` names the signals to try without, one at a time.
pub fn fit(
    ranker: Ranker,
    sets: &[LabelledSet],
    left_out: &[Signal],
    progress: &dyn Progress,
) -> Result<Fitted> {
    progress.begin("Measuring duties", sets.iter().map(|set| set.texts.len() as u64).sum());
    let mut examples = Vec::new();
    for (number, set) in sets.iter().enumerate() {
        let measured =
            set.texts.par_iter().map(|(text, right)| example(ranker, set, number, text, right));
        let measured: Vec<Example> =
            measured.inspect(|_| progress.advance(1)).collect::<Result<_>>()?;
        if measured.len() < FOLDS {
            return Err(Error::invalid(format!(
                "{} has fewer than {FOLDS} texts, which is too few to cross-validate",
                set.name
            )));
        }
        if set.style != Style::OffTopic
            && !measured.iter().any(|example| example.right.contains(&true))
        {
            return Err(Error::invalid(format!(
                "none of the occupations that {} names is in this release",
                set.name
            )));
        }
        examples.extend(measured);
    }

    progress.begin("Cross-validating", 1 + left_out.len() as u64);
    let trial =
        |without| Trial { without, figures: cross_validate(&examples, sets.len(), without) };
    let trials = std::iter::once(None)
        .chain(left_out.iter().copied().map(Some))
        .map(trial)
        .inspect(|_| progress.advance(1))
        .collect();
    let weights = train(&examples.iter().collect::<Vec<_>>(), None);
    Ok(Fitted { weights, sets: sets.iter().map(|set| set.name.clone()).collect(), trials })
}

fn example(
    ranker: Ranker,
    set: &LabelledSet,
    number: usize,
    text: &str,
    right: &BTreeSet<OnetCode>,
) -> Result<Example> {
    let mut measured = ranker.measure(text)?;
    let candidates = measured.best(&FITTED.for_wording(measured.wording), CANDIDATES);
    if candidates.is_empty() {
        return Err(Error::invalid(
            "this release has no occupations to fit to. Import O*NET first.",
        ));
    }
    candidates.iter().for_each(|&(occupation, _)| ranker.look_closer(&mut measured, occupation));
    Ok(Example {
        set: number,
        style: set.style,
        // Between counting each text alike and each set alike.
        importance: (set.texts.len() as f32).sqrt().recip(),
        wording: measured.wording,
        candidates: candidates
            .iter()
            .map(|&(occupation, _)| measured.signals[occupation])
            .collect(),
        right: candidates
            .iter()
            .map(|&(occupation, _)| {
                right.contains(&ranker.matcher.occupations[occupation].onet_code)
            })
            .collect(),
    })
}

fn cross_validate(examples: &[Example], sets: usize, without: Option<Signal>) -> Vec<Figures> {
    let others = |fold| {
        examples
            .iter()
            .enumerate()
            .filter(|(place, _)| place % FOLDS != fold)
            .map(|(_, example)| example)
            .collect::<Vec<_>>()
    };
    let weights: Vec<Weights> =
        (0..FOLDS).into_par_iter().map(|fold| train(&others(fold), without)).collect();
    let figures = |set| {
        let own: Vec<_> = examples
            .iter()
            .zip(weights.iter().cycle())
            .filter(|(example, _)| example.set == set)
            .collect();
        let mean = |of: fn(&Example, &Weights) -> f32| {
            own.iter().map(|(example, weights)| of(example, weights)).sum::<f32>()
                / own.len() as f32
        };
        Figures {
            mrr_at_10: (own[0].0.style != Style::OffTopic).then(|| mean(Example::reciprocal_rank)),
            matched: mean(|example, weights| f32::from(example.is_matched(weights))),
        }
    };
    (0..sets).map(figures).collect()
}
