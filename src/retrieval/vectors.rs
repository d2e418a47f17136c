//! Rows of 8-bit vectors, memory-mapped, with a one-bit sketch of each for finding near ones quickly.

use std::fs::File;
use std::path::Path;

use anyhow::Context;
use bytemuck::cast_slice;
use memmap2::{Mmap, MmapMut};
use simsimd::SpatialSimilarity;

use crate::Result;

/// The bytes are: rows and dimensions (u64), sketches (u64), the mean (f32), scales (f32), values (i8).
pub struct Vectors {
    bytes: Mmap,
    layout: Layout,
}

#[derive(Clone, Copy)]
struct Layout {
    rows: usize,
    dimensions: usize,
    sketch_words: usize,
    mean: usize,
    scales: usize,
    values: usize,
    end: usize,
}

const HEADER: usize = 16;

impl Layout {
    fn new(rows: usize, dimensions: usize) -> Self {
        let sketch_words = dimensions.div_ceil(64);
        let mean = HEADER + rows * sketch_words * 8;
        let scales = mean + dimensions * 4;
        let values = scales + rows * 4;
        Self {
            rows,
            dimensions,
            sketch_words,
            mean,
            scales,
            values,
            end: values + rows * dimensions,
        }
    }
}

/// A vector in both precisions, ready to be compared with rows.
#[derive(Debug, Clone)]
pub struct QueryVector {
    exact: Vec<f32>,
    values: Vec<i8>,
    scale: f32,
}

impl QueryVector {
    pub fn new(exact: Vec<f32>) -> Self {
        let (values, scale) = quantize(&exact);
        Self { exact, values, scale }
    }

    pub fn exact(&self) -> &[f32] {
        &self.exact
    }
}

impl Vectors {
    /// Rows need not have unit length.
    pub fn from_rows<R: AsRef<[f32]>>(rows: impl IntoIterator<Item = R>) -> Result<Self> {
        let rows: Vec<(Vec<i8>, f32)> =
            rows.into_iter().map(|row| quantize(row.as_ref())).collect();
        let layout = Layout::new(rows.len(), rows.first().map_or(0, |(values, _)| values.len()));
        let mut mean = vec![0.0; layout.dimensions];
        for (values, scale) in &rows {
            mean.iter_mut()
                .zip(restore(values, *scale))
                .for_each(|(sum, value)| *sum += value / rows.len() as f32);
        }
        let mut bytes = MmapMut::map_anon(layout.end)?;
        let mut rest = &mut bytes[..];
        let mut put = |part: &[u8]| std::io::Write::write_all(&mut rest, part);
        put(cast_slice(&[layout.rows as u64, layout.dimensions as u64]))?;
        rows.iter().try_for_each(|(values, scale)| {
            put(cast_slice(&sketch(restore(values, *scale), &mean)))
        })?;
        put(cast_slice(&mean))?;
        rows.iter().try_for_each(|(_, scale)| put(&scale.to_ne_bytes()))?;
        rows.iter().try_for_each(|(values, _)| put(cast_slice(values)))?;
        Ok(Self { bytes: bytes.make_read_only()?, layout })
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        Ok(std::fs::write(path, &self.bytes)?)
    }

    pub fn open(path: &Path) -> Result<Self> {
        let file =
            File::open(path).with_context(|| format!("could not open {}", path.display()))?;
        // SAFETY: a release's files are never written after it is built.
        let bytes = unsafe { Mmap::map(&file)? };
        let header = bytes.get(..HEADER).map(cast_slice::<u8, u64>);
        let layout =
            header.map(|header| Layout::new(header[0] as u32 as usize, header[1] as u16 as usize));
        let layout = layout
            .filter(|layout| layout.end == bytes.len())
            .with_context(|| format!("{} is damaged", path.display()))?;
        Ok(Self { bytes, layout })
    }

    pub fn row_count(&self) -> usize {
        self.layout.rows
    }

    pub fn row(&self, row: usize) -> Vec<f32> {
        restore(self.values(row), self.scale(row)).collect()
    }

    /// The unit vector in the middle of some rows.
    pub fn centre(&self, rows: &[usize]) -> Vec<f32> {
        let mut sum = vec![0.0; self.layout.dimensions];
        for &row in rows {
            sum.iter_mut()
                .zip(restore(self.values(row), self.scale(row)))
                .for_each(|(sum, value)| *sum += value);
        }
        normalize(sum)
    }

    /// The dot product with one row: its cosine, where both have unit length.
    pub fn dot(&self, row: usize, query: &QueryVector) -> f32 {
        i8::dot(self.values(row), &query.values).unwrap_or(0.0) as f32
            * self.scale(row)
            * query.scale
    }

    pub fn dots(&self, query: &QueryVector) -> Vec<f32> {
        (0..self.layout.rows).map(|row| self.dot(row, query)).collect()
    }

    /// The allowed rows whose sketches are nearest: at least `count` of them, with all that tie for last.
    pub(super) fn shortlist(
        &self,
        query: &QueryVector,
        count: usize,
        allowed: impl Fn(u32) -> bool,
    ) -> Vec<u32> {
        let Layout { rows, dimensions, mean, scales, .. } = self.layout;
        if rows <= count {
            return (0..rows as u32).filter(|&row| allowed(row)).collect();
        }
        let probe = sketch(query.exact.iter().copied(), cast_slice(&self.bytes[mean..scales]));
        let distances = differing_bits(
            cast_slice(&self.bytes[HEADER..mean]),
            &probe[..self.layout.sketch_words],
        );
        let mut histogram = vec![0; dimensions + 1];
        for (row, &distance) in (0..).zip(&distances) {
            histogram[usize::from(distance)] += usize::from(allowed(row));
        }
        let mut seen = 0;
        let farthest = histogram.iter().position(|at_distance| {
            seen += at_distance;
            seen >= count
        });
        let farthest = farthest.unwrap_or(dimensions) as u16;
        let near = (0..).zip(&distances).filter(|&(_, &distance)| distance <= farthest);
        near.map(|(row, _)| row).filter(|&row| allowed(row)).collect()
    }

    fn values(&self, row: usize) -> &[i8] {
        let Layout { values, dimensions, .. } = self.layout;
        cast_slice(&self.bytes[values + row * dimensions..][..dimensions])
    }

    fn scale(&self, row: usize) -> f32 {
        bytemuck::pod_read_unaligned(&self.bytes[self.layout.scales + row * 4..][..4])
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt"))]
fn differing_bits(sketches: &[u64], probe: &[u64]) -> Vec<u16> {
    let mut distances = vec![0; sketches.len() / probe.len()];
    for (distance, sketch) in distances.iter_mut().zip(sketches.chunks_exact(probe.len())) {
        *distance = sketch.iter().zip(probe).map(|(a, b)| (a ^ b).count_ones()).sum::<u32>() as u16;
    }
    distances
}

/// One bit a dimension: whether the value lies above the collection's mean.
fn sketch(values: impl Iterator<Item = f32>, mean: &[f32]) -> Vec<u64> {
    let mut words = vec![0; mean.len().div_ceil(64)];
    for (place, (value, mean)) in values.zip(mean).enumerate() {
        words[place / 64] |= u64::from(value > *mean) << (place % 64);
    }
    words
}

fn quantize(vector: &[f32]) -> (Vec<i8>, f32) {
    let scale =
        vector.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs())) / 127.0;
    (vector.iter().map(|value| (value / scale).round() as i8).collect(), scale)
}

fn restore(values: &[i8], scale: f32) -> impl Iterator<Item = f32> {
    values.iter().map(move |&value| f32::from(value) * scale)
}

/// The dot product of two long vectors: their cosine, where both have unit length.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    f32::dot(a, b).unwrap_or(0.0) as f32
}

pub fn normalize(mut vector: Vec<f32>) -> Vec<f32> {
    let length = dot(&vector, &vector).sqrt().max(f32::MIN_POSITIVE);
    vector.iter_mut().for_each(|value| *value /= length);
    vector
}

/// A vector as a database stores it, the same on any machine.
pub fn to_bytes(vector: &[f32]) -> Vec<u8> {
    vector.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn from_bytes(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}
