//! What kind of word is this? The lists are in `data/documents/`.

use std::sync::LazyLock;

use regex::regex;
use rustc_hash::FxHashSet;

static ORDINARY: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| words(include_str!("../../data/documents/ordinary-words.txt")));
static ALSO_NAMES: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| words(include_str!("../../data/documents/words-as-names.txt")));
static IRREGULAR_PAST: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let verbs = include_str!("../../data/evidence/irregular-verbs.tsv").lines().skip(1);
    verbs.filter_map(|pair| pair.split('\t').next()).collect()
});

fn words(list: &'static str) -> FxHashSet<&'static str> {
    list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
}

/// Whether it is a word of everyday or military English, in any inflection.
pub fn is_ordinary(word: &str) -> bool {
    let word = word.to_lowercase();
    let endings = [
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ed", ""),
        ("ed", "e"),
        ("ied", "y"),
        ("ing", ""),
        ("ing", "e"),
        ("ly", ""),
    ];
    let has_stem = |(ending, restored): (&str, &str)| {
        let stem = word.strip_suffix(ending).filter(|stem| stem.len() > 2);
        stem.is_some_and(|stem| ORDINARY.contains(&*format!("{stem}{restored}")))
    };
    ORDINARY.contains(&*word) || endings.into_iter().any(has_stem)
}

/// Whether a word could be a person's name: it is no ordinary word, or is one such as Cook or Mark.
pub fn may_be_name(word: &str) -> bool {
    let is_name = |part: &str| {
        part.chars().nth(1).is_some()
            && (!is_ordinary(part) || ALSO_NAMES.contains(&*part.to_lowercase()))
    };
    !word.contains(char::is_numeric) && word.split('-').any(is_name)
}

pub fn is_past_tense(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_regular =
        word.len() > 4 && (word.ends_with("'d") || (word.ends_with("ed") && is_ordinary(&word)));
    is_regular || IRREGULAR_PAST.contains(&*word)
}

/// How many bytes at the start of a line are its bullet.
pub fn marker_length(line: &str) -> usize {
    // A bullet, or an item's number. The Army's bullet is the letter o, and Word's is in the private use area.
    let marker = regex!(
        r"^\s*(?:(?:[-—*+>#]+|o|\(?(?:[0-9]{1,2}[a-z]?|[a-z])[.)])\s+|[•◦▪▫■□●○‣⁃·➢➤►✓\p{Co}]\s*|[-*]+\b)"
    );
    let length = marker.find(line).map_or(0, |marker| marker.end());
    // The dash of a wrapped number is no bullet.
    let is_number = line[..length].ends_with('-') && line[length..].starts_with(char::is_numeric);
    if is_number { 0 } else { length }
}

/// Whether a text starts as a bullet about someone's work does.
pub fn tells_a_deed(text: &str) -> bool {
    let mut words = text[marker_length(text)..].split(' ');
    let is_subject =
        |word: &&str| ["i", "he", "she"].iter().any(|subject| word.eq_ignore_ascii_case(subject));
    let verb = words.find(|word| !is_subject(word)).unwrap_or_default();
    is_past_tense(verb.trim_end_matches(',')) && words.nth(1).is_some()
}
