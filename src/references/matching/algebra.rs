//! The little linear algebra that whitening and fitting share.

/// For a few values, where it is quicker than the SIMD call in `retrieval::dot`.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn difference(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

pub fn add_scaled(sum: &mut [f32], vector: &[f32], scale: f32) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += scale * value);
}

pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Turns scores into shares that add up to one.
pub fn softmax(scores: &[f32]) -> Vec<f32> {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = scores.iter().map(|score| (score - best).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

/// A symmetric, positive definite matrix, factored for solving.
pub struct Cholesky(Vec<Vec<f32>>);

impl Cholesky {
    /// Takes the lower triangle: row `i` has `i + 1` values.
    pub fn of(mut rows: Vec<Vec<f32>>) -> Self {
        for i in 0..rows.len() {
            for j in 0..=i {
                let rest = rows[i][j] - dot(&rows[i][..j], &rows[j][..j]);
                rows[i][j] = if i == j { rest.max(f32::EPSILON).sqrt() } else { rest / rows[j][j] };
            }
        }
        Self(rows)
    }

    /// The vector that the matrix maps to `target`.
    pub fn solve(&self, target: &[f32]) -> Vec<f32> {
        let mut solution = target.to_vec();
        for (i, row) in self.0.iter().enumerate() {
            solution[i] = (solution[i] - dot(&row[..i], &solution[..i])) / row[i];
        }
        for (i, row) in self.0.iter().enumerate().rev() {
            solution[i] /= row[i];
            let solved = solution[i];
            add_scaled(&mut solution[..i], row, -solved);
        }
        solution
    }
}
