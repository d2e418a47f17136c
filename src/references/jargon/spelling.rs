//! Repairing typos and vowel-dropped shorthand against the words of the references.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::words::words;
use crate::retrieval::terms;

/// A rarer word of the references may itself be a typo, unless it is common English.
const MIN_USES: u32 = 3;
const LENGTHS: std::ops::RangeInclusive<usize> = 4..=24;
const MAX_DROPPED_LETTERS: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct Vocabulary {
    /// The words that need no repair, and their stems.
    known: FxHashSet<Box<str>>,
    /// The words that a repair may choose, sorted, with how often the references use each.
    choices: Vec<(String, u32)>,
}

impl Vocabulary {
    /// With no list of common English, every word that the references lack would look like a typo, so nothing is repaired.
    pub fn learn(texts: &[&str], common_words: &[String]) -> Self {
        let mut uses: BTreeMap<String, u32> = BTreeMap::new();
        for word in texts
            .iter()
            .copied()
            .flat_map(words)
            .map(|word| word.as_str())
            .filter(|word| is_plain(word))
        {
            *uses.entry(word.to_lowercase()).or_default() += 1;
        }
        let spellings = |word: &String| terms(word).into_iter().chain([word.clone()]);
        let known = uses.keys().chain(common_words).flat_map(spellings);
        let known = known.map(String::into_boxed_str).collect();
        uses.retain(|word, uses| {
            !common_words.is_empty()
                && (*uses >= MIN_USES || common_words.binary_search(word).is_ok())
        });
        Self { known, choices: uses.into_iter().collect() }
    }

    pub fn knows(&self, word: &str) -> bool {
        self.known.contains(word)
            || terms(word).iter().all(|stem| self.known.contains(stem.as_str()))
    }

    /// The likeliest word that was meant, if the typed one is unknown. First letters are seldom mistyped, so it starts alike.
    pub fn repair(&self, typed: &str) -> Option<&str> {
        if !LENGTHS.contains(&typed.len()) || !is_plain(typed) || self.knows(typed) {
            return None;
        }
        let typed = typed.to_lowercase();
        let (first, typed_letters) = (&typed[..1], letters(&typed));
        let start = self.choices.partition_point(|(word, _)| word.as_str() < first);
        let alike = self.choices[start..].iter().take_while(|(word, _)| word.starts_with(first));
        let near = alike.filter(|(word, _)| {
            (typed.len() - 2..=typed.len() + MAX_DROPPED_LETTERS).contains(&word.len())
                && (letters(word) ^ typed_letters).count_ones() <= 2
        });
        let scored = near.filter_map(|(word, uses)| {
            Some((word.as_str(), (*uses as f32).ln() - slip_cost(&typed, word)?))
        });
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(word, _)| word)
    }
}

/// Letters only, and no capital after the first: not an acronym or a designation.
fn is_plain(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
}

/// How unlikely it is that `typed` was written for `word`, in units of log frequency. `None` is too unlikely.
/// A short word has many real neighbours, so it is allowed fewer kinds of slip.
fn slip_cost(typed: &str, word: &str) -> Option<f32> {
    let edits = strsim::osa_distance(typed, word);
    let sounds_alike = consonants(typed) == consonants(word);
    let mut rest = word.bytes();
    let only_dropped = typed.bytes().all(|letter| rest.any(|other| other == letter));
    let swaps_a_letter = typed.len() == word.len() && letters(typed) != letters(word);
    let plausible = match edits {
        1 => sounds_alike || typed.len() >= if swaps_a_letter { 8 } else { 5 },
        2 => sounds_alike && (only_dropped || typed.len() >= 7),
        _ => sounds_alike && only_dropped,
    };
    plausible.then(|| {
        3.0 * edits.min(3) as f32 - 2.0 * (f32::from(sounds_alike) + f32::from(only_dropped))
    })
}

/// A word's consonants, with those that sound alike made one.
fn consonants(word: &str) -> Vec<u8> {
    let mut consonants = word.replace("ph", "f").replace('z', "s").replace('k', "c").into_bytes();
    consonants.retain(|letter| !b"aeiouy".contains(letter));
    consonants.dedup();
    consonants
}

/// The set of a word's letters other than vowels, as bits.
fn letters(word: &str) -> u32 {
    const VOWELS: u32 = 1 | 1 << 4 | 1 << 8 | 1 << 14 | 1 << 20;
    word.bytes().fold(0, |set, letter| set | 1 << (letter - b'a')) & !VOWELS
}
