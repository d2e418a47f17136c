//! What the trained model makes of one text, and how a duty's encoding is compared with a passage's.
//! `training/evidence/network.py` is the same comparison, as it was trained.

use bytemuck::cast_slice;
use simsimd::SpatialSimilarity;

use super::FITTED;
use crate::retrieval::{self, TextKey};

const GIST_WIDTH: usize = 384;
const TOKEN_WIDTH: usize = 96;
/// Unit vectors are kept as bytes, with this for 1.
const UNIT: f32 = 127.0;
/// How sharply a duty's token picks among a passage's.
const SHARPNESS: f32 = 10.0;

/// The places of a text's traits, and of each token's marks.
const AS_DUTY: usize = 0;
const AS_PASSAGE: usize = 1;
const DEED: usize = 2;

#[derive(Debug, Clone, PartialEq)]
pub struct Encoding {
    /// Stands for the model, and for the text as the glossary read it.
    pub key: TextKey,
    /// The gist, and then each token's vector.
    vectors: Vec<i8>,
    /// The text's traits, and then each token's marks, in threes.
    numbers: Vec<f32>,
}

/// Both are logits.
#[derive(Debug, Clone, Copy)]
pub struct Comparison {
    pub is_this_work: f32,
    pub did_it: f32,
}

impl Encoding {
    pub(super) fn new(key: TextKey, [gist, tokens, traits, marks]: [Vec<f32>; 4]) -> Self {
        let vectors = gist.iter().chain(&tokens).map(|value| (value * UNIT).round() as i8);
        Self { key, vectors: vectors.collect(), numbers: [traits, marks].concat() }
    }

    /// Reads what `to_bytes` wrote, and nothing else.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        const THREE_NUMBERS: usize = 3 * size_of::<f32>();
        let (key, rest) = bytes.split_first_chunk()?;
        let for_tokens = rest.len().checked_sub(GIST_WIDTH + THREE_NUMBERS)?;
        let each = TOKEN_WIDTH + THREE_NUMBERS;
        let (vectors, numbers) = rest.split_at(GIST_WIDTH + for_tokens / each * TOKEN_WIDTH);
        (for_tokens > 0 && for_tokens % each == 0).then(|| Self {
            key: *key,
            vectors: cast_slice(vectors).into(),
            numbers: retrieval::from_bytes(numbers),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.key[..], cast_slice(&self.vectors), &retrieval::to_bytes(&self.numbers)].concat()
    }

    /// Whether the text tells of something that the person did, whatever that is.
    pub fn is_deed(&self) -> bool {
        self.numbers[DEED] > FITTED.bars.deed
    }

    /// `None` where the two are too far apart to be worth comparing word by word.
    pub fn compare(&self, passage: &Self) -> Option<Comparison> {
        let gist = cosine(&self.vectors[..GIST_WIDTH], &passage.vectors[..GIST_WIDTH]);
        if gist < FITTED.bars.nearest_gist {
            return None;
        }
        let mut nearest_in_duty = vec![f32::MIN; passage.tokens().count()];
        let (mut covered, mut did_it) = (Mean::default(), Mean::default());
        for (wanted, marks) in self.tokens() {
            // A passage may deny one thing and tell of another, so its words count by how near they are to the duty.
            let (mut nearest, mut told) = (f32::MIN, Mean::default());
            for ((token, own), best) in passage.tokens().zip(&mut nearest_in_duty) {
                let alike = cosine(wanted, token);
                (nearest, *best) = (nearest.max(alike), best.max(alike));
                told.add(own[DEED], SHARPNESS * alike);
            }
            covered.add(nearest, marks[AS_DUTY]);
            did_it.add(told.value(), marks[AS_DUTY]);
        }
        let mut used = Mean::default();
        for ((_, marks), nearest) in passage.tokens().zip(nearest_in_duty) {
            used.add(nearest, marks[AS_PASSAGE]);
        }
        let weights = &FITTED.weights;
        let likeness = weights.gist * gist
            + weights.duty_covered * covered.value()
            + weights.passage_used * used.value();
        let bias = weights.intercept + self.numbers[AS_DUTY] + passage.numbers[AS_PASSAGE];
        let did_it = did_it.value() + passage.numbers[DEED];
        Some(Comparison { is_this_work: likeness + bias, did_it })
    }

    fn tokens(&self) -> impl Iterator<Item = (&[i8; TOKEN_WIDTH], &[f32; 3])> {
        self.vectors[GIST_WIDTH..].as_chunks().0.iter().zip(&self.numbers.as_chunks().0[1..])
    }
}

/// A mean whose weights are the softmax of logits.
#[derive(Default)]
struct Mean {
    sum: f32,
    weight: f32,
}

impl Mean {
    fn add(&mut self, value: f32, logit: f32) {
        let weight = logit.exp();
        self.sum += weight * value;
        self.weight += weight;
    }

    fn value(&self) -> f32 {
        self.sum / self.weight
    }
}

fn cosine(a: &[i8], b: &[i8]) -> f32 {
    i8::dot(a, b).unwrap_or(0.0) as f32 / (UNIT * UNIT)
}
