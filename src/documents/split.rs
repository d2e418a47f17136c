//! Splitting text as it was written: by bullets, sentences, and the semicolons of an evaluation.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use super::lexicon::marker_length;

/// A shorter part between semicolons says too little alone, and stays with its neighbour.
const MIN_CLAUSE_WORDS: usize = 3;
/// Longer text with no punctuation is cut between words.
const MAX_PASSAGE_BYTES: usize = 600;

/// Words after which a full stop ends no sentence.
static TITLES: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| include_str!("../../data/documents/titles.txt").lines().collect());

/// Table cells, a DD-214's entries, and bullets that lost their line ends in a paste.
static CELL_BREAK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\t|[•▪●◦■\p{Co}]| \| |:?//| o [a-z]+ed "));
static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r#"[.!?]+["'”’)]*\s+"#));
static CLAUSE_BREAK: LazyLock<Regex> = LazyLock::new(|| pattern(";|--+"));

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// The byte ranges of the passages of a text that has each paragraph on one line. Bullets are left out.
pub fn split(text: &str) -> Vec<Range<usize>> {
    let passages = text
        .lines()
        .flat_map(cells)
        .flat_map(sentences)
        .flat_map(clauses)
        .flat_map(bounded)
        .map(str::trim)
        .filter(|passage| passage.contains(char::is_alphanumeric));
    let range = |passage: &str| {
        let start = passage.as_ptr().addr() - text.as_ptr().addr();
        start..start + passage.len()
    };
    passages.map(range).collect()
}

fn cells(paragraph: &str) -> Vec<&str> {
    let (mut cells, mut start) = (Vec::new(), 0);
    for gap in CELL_BREAK.find_iter(paragraph).filter(|gap| gap.as_str() != "://") {
        cells.push(&paragraph[start..gap.start()]);
        start = if gap.as_str().starts_with(" o ") { gap.start() } else { gap.end() };
    }
    cells.push(&paragraph[start..]);
    cells.into_iter().map(without_marker).collect()
}

fn without_marker(text: &str) -> &str {
    &text[marker_length(text)..]
}

fn sentences(text: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    for stop in SENTENCE_END.find_iter(text) {
        let (before, after) = (&text[start..stop.start()], &text[stop.end()..]);
        if !stop.as_str().starts_with('.') || ends_sentence(before, after) {
            sentences.push(without_marker(&text[start..stop.end()]));
            start = stop.end();
        }
    }
    sentences.push(without_marker(&text[start..]));
    sentences
}

/// Whether the full stop between two texts ends a sentence, and not a shortened word.
fn ends_sentence(before: &str, after: &str) -> bool {
    let word = before
        .rsplit(|c: char| c.is_whitespace() || c == '(' || c == '/')
        .next()
        .unwrap_or_default();
    let is_initial = word.len() == 1 && word.starts_with(char::is_uppercase);
    let is_dotted = word.split('.').count() > 1
        && word.split('.').all(|part| part.len() == 1)
        && word.starts_with(char::is_alphabetic);
    let starts_anew =
        matches!(after.split_whitespace().next(), Some("He" | "She" | "I" | "They" | "The"));
    if is_initial || is_dotted || TITLES.contains(&*word.to_lowercase()) {
        return starts_anew;
    }
    // Before a small letter or a figure, a short word is most likely a clipped one: "cap. charts", "No. 2".
    let is_clipped = (1..=5).contains(&word.len()) && word.starts_with(char::is_alphabetic);
    let is_uncased = before.starts_with(char::is_lowercase) && word.len() > 3;
    let runs_on = after.starts_with(|c: char| c.is_lowercase() || c.is_numeric() || c == '&');
    is_uncased || !(runs_on && is_clipped)
}

fn clauses(sentence: &str) -> Vec<&str> {
    let stands_alone = |part: &str| part.split_whitespace().nth(MIN_CLAUSE_WORDS - 1).is_some();
    let (mut clauses, mut start, mut words, mut counted) = (Vec::new(), 0, 0, 0);
    let mut gaps = CLAUSE_BREAK.find_iter(sentence).peekable();
    while let Some(gap) = gaps.next() {
        words += sentence[counted..gap.start()].split_whitespace().count();
        counted = gap.end();
        let next = &sentence[gap.end()..gaps.peek().map_or(sentence.len(), regex::Match::start)];
        if words >= MIN_CLAUSE_WORDS && stands_alone(next) {
            clauses.push(&sentence[start..gap.start()]);
            (start, words) = (gap.end(), 0);
        }
    }
    clauses.push(&sentence[start..]);
    clauses
}

fn bounded(mut text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while text.len() > MAX_PASSAGE_BYTES {
        let window = &text[..text.floor_char_boundary(MAX_PASSAGE_BYTES)];
        let gaps = [window.rfind(", "), window.rfind([' ', '\n'])];
        let late_gap = gaps.into_iter().flatten().find(|&gap| gap > MAX_PASSAGE_BYTES / 2);
        let (part, rest) = text.split_at(late_gap.map_or(window.len(), |gap| gap + 1));
        parts.push(part);
        text = rest;
    }
    parts.push(text);
    parts
}
