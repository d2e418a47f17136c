//! Comparing a query with groups of texts along the directions in which such texts seldom vary.
//!
//! Most of the variance among job titles lies in a few directions, such as rank, that say little about the work.
//! Whitening shrinks those. It is folded into the groups' rows, so a query pays one dot product a group.

use super::algebra::{Cholesky, add_scaled, difference, dot};
use crate::retrieval::{self, Vectors};

/// Added to the covariance's diagonal, in units of its mean. It keeps rare directions from amplifying noise.
const SHRINKAGE: f32 = 2.0;

pub struct Whitening {
    pub mean: Vec<f32>,
    covariance: Cholesky,
}

impl Whitening {
    /// Each group is a list of rows. A group counts by the root of its size, so that large ones don't decide alone.
    pub fn of_groups(vectors: &Vectors, groups: &[Vec<usize>]) -> Option<Self> {
        let members = || {
            groups.iter().flat_map(|group| {
                group.iter().map(|&row| (vectors.row(row), (group.len() as f32).sqrt().recip()))
            })
        };
        let total: f32 = groups.iter().map(|group| (group.len() as f32).sqrt()).sum();
        let mean = weighted_sum(members().map(|(vector, weight)| (vector, weight / total)))?;
        let mut columns = vec![Vec::new(); mean.len()];
        for (vector, weight) in members() {
            let scale = (weight / total).sqrt();
            columns
                .iter_mut()
                .zip(difference(&vector, &mean))
                .for_each(|(column, value)| column.push(value * scale));
        }
        let mut covariance: Vec<Vec<f32>> = columns
            .iter()
            .zip(1..)
            .map(|(a, count)| columns[..count].iter().map(|b| retrieval::dot(a, b)).collect())
            .collect();
        // Scaled to a unit diagonal, so that scores are as large as cosines whatever the model and the references.
        let variance =
            covariance.iter().filter_map(|row| row.last()).sum::<f32>().max(f32::EPSILON)
                / mean.len() as f32;
        for (place, row) in covariance.iter_mut().enumerate() {
            row[place] += SHRINKAGE * variance;
            row.iter_mut().for_each(|value| *value /= (1.0 + SHRINKAGE) * variance);
        }
        Some(Self { mean, covariance: Cholesky::of(covariance) })
    }

    /// The row whose dot product with a centred query is the query's whitened projection on the
    /// group's mean. `None` for an empty group.
    pub fn towards(&self, vectors: &Vectors, group: &[usize]) -> Option<Vec<f32>> {
        let members = group.iter().map(|&row| (vectors.row(row), 1.0 / group.len() as f32));
        let centred = difference(&weighted_sum(members)?, &self.mean);
        let row = self.covariance.solve(&centred);
        let length = dot(&row, &centred).sqrt().max(f32::EPSILON);
        Some(row.into_iter().map(|value| value / length).collect())
    }
}

fn weighted_sum(vectors: impl Iterator<Item = (Vec<f32>, f32)>) -> Option<Vec<f32>> {
    vectors.fold(None, |sum: Option<Vec<f32>>, (vector, weight)| {
        let mut sum = sum.unwrap_or_else(|| vec![0.0; vector.len()]);
        add_scaled(&mut sum, &vector, weight);
        Some(sum)
    })
}
