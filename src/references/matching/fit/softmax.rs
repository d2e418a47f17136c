//! Fitting a linear score so that the right candidates win: softmax loss, minimised by Newton's method.

use crate::references::matching::algebra::{Cholesky, add_scaled, difference, dot, softmax};

const STEPS: usize = 25;
const SETTLED: f32 = 1e-5;
/// Keeps the weights finite where the examples can be told apart perfectly.
const RIDGE: f32 = 1e-4;
/// A less likely candidate adds nothing to the curvature that is worth its time.
const NEGLIGIBLE: f32 = 1e-3;

/// A choice among candidates, of which at least one is right.
pub struct Choice {
    pub candidates: Vec<Vec<f32>>,
    pub right: Vec<bool>,
    pub importance: f32,
}

impl Choice {
    /// A yes or a no. Fitted on these, the score is the log odds of a yes.
    pub fn binary(features: &[f32], answer: bool, importance: f32) -> Self {
        Self {
            candidates: vec![features.to_vec(), vec![0.0; features.len()]],
            right: vec![answer, !answer],
            importance,
        }
    }

    /// Each candidate's chance, and that of all the right ones.
    fn chances(&self, weights: &[f32]) -> (Vec<f32>, f32) {
        let chances = softmax(
            &self.candidates.iter().map(|features| dot(features, weights)).collect::<Vec<_>>(),
        );
        let right: f32 = chances
            .iter()
            .zip(&self.right)
            .filter(|(_, right)| **right)
            .map(|(chance, _)| chance)
            .sum();
        (chances, right.max(1e-20))
    }
}

pub fn fit<const N: usize>(choices: &[Choice]) -> [f32; N] {
    let total: f32 = choices.iter().map(|choice| choice.importance).sum();
    let loss = |weights: &[f32; N]| {
        let surprise: f32 =
            choices.iter().map(|choice| -choice.importance * choice.chances(weights).1.ln()).sum();
        surprise / total + RIDGE * dot(weights, weights) / 2.0
    };
    let mut weights = [0.0; N];
    let mut least = loss(&weights);
    for _ in 0..STEPS {
        let step = newton_step(choices, total, &weights);
        let shortened = (0..8)
            .map(|halvings| std::array::from_fn(|i| weights[i] - step[i] / (1 << halvings) as f32));
        let Some((better_loss, better)) =
            shortened.map(|tried| (loss(&tried), tried)).find(|(loss, _)| *loss < least - SETTLED)
        else {
            break;
        };
        (least, weights) = (better_loss, better);
    }
    weights
}

fn newton_step(choices: &[Choice], total: f32, weights: &[f32]) -> Vec<f32> {
    let mut gradient: Vec<f32> = weights.iter().map(|weight| RIDGE * weight).collect();
    let mut curvature: Vec<Vec<f32>> = (0..weights.len())
        .map(|i| (0..=i).map(|j| if i == j { RIDGE } else { 0.0 }).collect())
        .collect();
    for choice in choices {
        let ((chances, right_chance), importance) =
            (choice.chances(weights), choice.importance / total);
        let mut expected = vec![0.0; weights.len()];
        for ((features, &chance), &right) in
            choice.candidates.iter().zip(&chances).zip(&choice.right)
        {
            add_scaled(&mut expected, features, chance);
            add_scaled(
                &mut gradient,
                features,
                importance * chance * (1.0 - f32::from(right) / right_chance),
            );
        }
        for (features, &chance) in
            choice.candidates.iter().zip(&chances).filter(|(_, chance)| **chance > NEGLIGIBLE)
        {
            let spread = difference(features, &expected);
            curvature
                .iter_mut()
                .zip(&spread)
                .for_each(|(row, value)| add_scaled(row, &spread, importance * chance * value));
        }
    }
    Cholesky::of(curvature).solve(&gradient)
}
