//! A small network that scores how private a passage is. `training/privacy/` makes its weights and describes it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

const WIDTH: usize = 12;
const DETECTORS: usize = 32;
/// An unknown word is read as the longest known word that it starts with, within these lengths.
const PREFIX_LENGTHS: std::ops::RangeInclusive<usize> = 5..=20;

type Word = [f32; WIDTH];
type Responses = [f32; DETECTORS];

struct Network {
    /// For each number of the four words that a detector sees, its weight in every detector.
    detectors: [Responses; 4 * WIDTH],
    detector_biases: Responses,
    weights: Responses,
    bias: f32,
    words: FxHashMap<&'static [u8], &'static [u8; WIDTH]>,
}

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::read(include_bytes!("../../../data/documents/privacy.bin")).expect("valid weights")
});

/// The log odds that a passage is private.
pub fn score(passage: &str) -> f32 {
    let network = &*NETWORK;
    let text = passage.to_ascii_lowercase();
    let edge = network.word(b"<edge>");
    let mut words = vec![edge];
    words.extend(tokens(text.as_bytes()).map(|token| network.word(token)));
    words.push(edge);

    let (mut sum, mut strongest) = ([0.0; WIDTH], [0.0; DETECTORS]);
    for (place, window) in words.windows(3).enumerate() {
        add(&mut sum, &window[0], 1.0);
        let earlier = sum.map(|total| total / (place + 1) as f32);
        let seen = [earlier, window[0], window[1], window[2]];
        let mut responses = network.detector_biases;
        for (&number, weights) in seen.as_flattened().iter().zip(&network.detectors) {
            add(&mut responses, weights, number);
        }
        strongest = std::array::from_fn(|detector| responses[detector].max(strongest[detector]));
    }
    let weighed = strongest.iter().zip(network.weights).map(|(response, weight)| response * weight);
    network.bias + weighed.sum::<f32>()
}

/// Runs of letters, "0" for each run of digits, and the signs $, % and :.
fn tokens(lower_case: &[u8]) -> impl Iterator<Item = &[u8]> {
    let runs = lower_case
        .chunk_by(|a, b| matches!((a, b), (b'a'..=b'z', b'a'..=b'z') | (b'0'..=b'9', b'0'..=b'9')));
    runs.filter_map(|run| match run[0] {
        b'a'..=b'z' | b'$' | b'%' | b':' => Some(run),
        b'0'..=b'9' => Some(b"0".as_slice()),
        _ => None,
    })
}

fn add<const N: usize>(sums: &mut [f32; N], numbers: &[f32; N], factor: f32) {
    for (sum, number) in sums.iter_mut().zip(numbers) {
        *sum += number * factor;
    }
}

impl Network {
    fn read(file: &'static [u8]) -> Option<Self> {
        let (layers, mut rest) = file.split_at_checked(4 * ((4 * WIDTH + 2) * DETECTORS + 1))?;
        let numbers: Vec<_> =
            layers.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let ([detectors @ .., detector_biases, weights], &[bias]) =
            numbers.as_chunks::<DETECTORS>()
        else {
            return None;
        };
        let mut words = FxHashMap::default();
        while let Some((vector, after)) = rest.split_first_chunk() {
            let end = after.iter().position(|&byte| byte == b'\n')?;
            words.insert(&after[..end], vector);
            rest = &after[end + 1..];
        }
        Some(Self {
            detectors: detectors.try_into().ok()?,
            detector_biases: *detector_biases,
            weights: *weights,
            bias,
            words,
        })
    }

    fn word(&self, token: &[u8]) -> Word {
        let prefixes = PREFIX_LENGTHS.rev().filter_map(|length| token.get(..length));
        let known = std::iter::once(token).chain(prefixes).find_map(|word| self.words.get(word));
        let vector = known.unwrap_or_else(|| &self.words[b"<unknown>".as_slice()]);
        vector.map(|byte| f32::from(byte.cast_signed()) / 127.0)
    }
}
