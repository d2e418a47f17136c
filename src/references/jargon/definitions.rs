//! Abbreviations that the references define in brackets: "Material Handling Equipment (MHE)".

use std::collections::BTreeMap;

use regex::Regex;
use rustc_hash::FxHashMap;

use crate::retrieval::terms;

/// An abbreviation that the references spell out in several ways is kept only if one way has this share.
const MIN_AGREEMENT: f32 = 0.6;

/// Each abbreviation of three letters or more, with its usual meaning.
pub fn mine(texts: &[&str]) -> FxHashMap<String, String> {
    let bracketed = Regex::new(r"\(([A-Z][A-Z&]{2,7})s?\)").expect("valid");
    let mut found: BTreeMap<&str, BTreeMap<String, u32>> = BTreeMap::new();
    for text in texts {
        for (before, abbreviation) in bracketed
            .captures_iter(text)
            .filter_map(|found| found.get(1))
            .map(|at| (&text[..at.start()], at.as_str()))
        {
            if let Some(meaning) = spelled_out(before, abbreviation) {
                *found.entry(abbreviation).or_default().entry(meaning).or_default() += 1;
            }
        }
    }
    let usual = |(abbreviation, meanings): (&str, BTreeMap<String, u32>)| {
        let total: u32 = meanings.values().sum();
        let (meaning, _) = meanings
            .into_iter()
            .find(|&(_, count)| count as f32 >= MIN_AGREEMENT * total as f32)?;
        Some((abbreviation.into(), meaning))
    };
    found.into_iter().filter_map(usual).collect()
}

/// The last words of `before`, if their initials spell the abbreviation.
fn spelled_out(before: &str, abbreviation: &str) -> Option<String> {
    let initials: Vec<char> = abbreviation.to_lowercase().replace('&', "").chars().collect();
    let backwards = before.rsplit(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let mut words: Vec<String> =
        backwards.take(2 * initials.len()).map(str::to_lowercase).collect();
    words.reverse();
    let mut endings = (0..words.len()).rev().map(|start| &words[start..]);
    endings.find(|ending| spell(ending, &initials)).map(|ending| ending.join(" "))
}

/// A small word such as "and" may give its initial or not.
fn spell(words: &[String], initials: &[char]) -> bool {
    let [word, rest @ ..] = words else { return initials.is_empty() };
    let [initial, others @ ..] = initials else { return false };
    (word.starts_with(*initial) && spell(rest, others))
        || (terms(word).is_empty() && spell(rest, initials))
}
