//! Abbreviations that the references define in brackets: "Material Handling Equipment (MHE)".

use std::collections::BTreeMap;

use regex::Regex;

use crate::retrieval::terms;

/// An abbreviation that the references spell out in several ways is kept only if one way has this share.
const MIN_AGREEMENT: f32 = 0.6;

/// Each abbreviation of three letters or more, with its usual meaning.
pub fn mine(texts: &[&str]) -> BTreeMap<String, String> {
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

/// The last words of `before`, if their initials spell the abbreviation. Words such as "and" may stand between them.
fn spelled_out(before: &str, abbreviation: &str) -> Option<String> {
    let mut initials = abbreviation.to_lowercase().replace('&', "");
    let mut meaning = Vec::new();
    for word in before
        .rsplit(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
    {
        if word.starts_with(initials.chars().last()?) {
            initials.pop();
        } else if meaning.is_empty() || !terms(&word).is_empty() {
            return None;
        }
        meaning.insert(0, word);
        if initials.is_empty() {
            return Some(meaning.join(" "));
        }
    }
    None
}
