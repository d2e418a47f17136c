//! How sure a mean over queries is. Every result depends only on the values and the seed.

use fastrand::Rng;
use serde::Serialize;

const CONFIDENCE: f64 = 0.95;
const RESAMPLES: usize = 2_000;
const PERMUTATIONS: u64 = 1 << 14;
/// Sums that differ by less differ only by rounding.
pub(super) const ROUNDING: f64 = 1e-9;

/// The methods' settings, as a report names them.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Statistics {
    pub seed: u64,
    pub confidence: f64,
    pub resamples: usize,
    pub permutations: u64,
}

/// A mean with its confidence interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Statistics {
    pub fn seeded(seed: u64) -> Self {
        Self { seed, confidence: CONFIDENCE, resamples: RESAMPLES, permutations: PERMUTATIONS }
    }

    /// The percentile bootstrap, over at least one value.
    pub fn estimate(&self, values: &[f64]) -> Estimate {
        let (mut random, count) = (Rng::with_seed(self.seed), values.len() as u32);
        let mut resample = || {
            let drawn = (0..count).map(|_| values[random.u32(..count) as usize]);
            drawn.sum::<f64>() / f64::from(count)
        };
        let mut means: Vec<f64> = (0..self.resamples).map(|_| resample()).collect();
        means.sort_unstable_by(f64::total_cmp);
        let tail = (self.resamples as f64 * (1.0 - self.confidence) / 2.0).round() as usize;
        let mean = values.iter().sum::<f64>() / f64::from(count);
        Estimate { mean, low: means[tail], high: means[self.resamples - 1 - tail] }
    }

    /// Fisher's paired randomization test, two-sided: how often differences with random signs sum to as much as these.
    /// Where few differ, it tries every choice of signs, and is exact.
    pub fn p_value(&self, differences: &[f64]) -> f64 {
        let moved: Vec<f64> =
            differences.iter().copied().filter(|it| it.abs() > ROUNDING).collect();
        let observed = moved.iter().sum::<f64>().abs();
        let is_as_extreme = |flips: &mut dyn FnMut(usize) -> bool| {
            let signed = moved.iter().enumerate().map(|(at, it)| if flips(at) { -it } else { *it });
            signed.sum::<f64>().abs() >= observed - ROUNDING
        };
        if moved.len() <= self.permutations.ilog2() as usize {
            let choices = 1u32 << moved.len();
            let extreme =
                (0..choices).filter(|signs| is_as_extreme(&mut |at| signs >> at & 1 == 1));
            return extreme.count() as f64 / f64::from(choices);
        }
        let mut random = Rng::with_seed(self.seed);
        let extreme = (0..self.permutations).filter(|_| is_as_extreme(&mut |_| random.bool()));
        // The observed signs are one of the choices, so a sampled p is never zero.
        (extreme.count() + 1) as f64 / (self.permutations + 1) as f64
    }
}
