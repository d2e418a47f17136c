//! Splitting a paste into duties.

use crate::base::text;

/// A line up to this long is one duty, however it is punctuated: a bullet's action and its result belong together.
const LINE_WORDS: usize = 40;
/// Fewer words than this don't stand alone as a sentence or a clause.
const FRAGMENT_WORDS: usize = 4;
const BULLETS: [char; 10] = ['-', '*', '•', '·', '◦', '▪', '●', '–', '—', '\u{f0b7}'];

/// Every word of the paste is in exactly one duty, but for the bullet marks.
pub fn split(paste: &str) -> Vec<String> {
    let mut duties = Vec::new();
    for line in unwrapped_lines(paste) {
        if word_count(&line) <= LINE_WORDS {
            duties.push(line);
            continue;
        }
        for sentence in without_fragments(text::sentences(&line)) {
            let is_long = word_count(&sentence) > LINE_WORDS;
            let clauses = if is_long {
                without_fragments(sentence.split_inclusive(';'))
            } else {
                vec![sentence]
            };
            duties.extend(clauses.iter().flat_map(|clause| even_parts(clause)));
        }
    }
    duties
}

/// A line that starts with a small letter and no bullet continues one that was wrapped.
fn unwrapped_lines(paste: &str) -> Vec<String> {
    const WRAPPED_CHARS: usize = 60;
    let (mut lines, mut may_continue) = (Vec::<String>::new(), false);
    for typed in paste.lines().flat_map(|line| line.split(['\r', '•'])).map(str::trim) {
        let line = text::tidy(without_bullet(typed));
        match lines.last_mut() {
            _ if !line.contains(char::is_alphanumeric) => {}
            Some(last) if may_continue && typed.starts_with(char::is_lowercase) => {
                *last += &format!(" {line}")
            }
            _ => lines.push(line.into()),
        }
        may_continue = typed.len() >= WRAPPED_CHARS && !typed.ends_with('.');
    }
    lines
}

fn without_bullet(line: &str) -> &str {
    let numbered = line.split_once(' ').filter(|(mark, _)| text::is_list_number(mark));
    numbered.map_or(line, |(_, rest)| rest).trim_start_matches(BULLETS)
}

/// Joins each fragment to the part before it, or else to the one after.
fn without_fragments<'t>(parts: impl IntoIterator<Item = &'t str>) -> Vec<String> {
    let is_fragment = |part: &str| part.split_whitespace().nth(FRAGMENT_WORDS - 1).is_none();
    let mut whole: Vec<String> = Vec::new();
    for part in parts.into_iter().map(str::trim) {
        match whole.last_mut() {
            Some(last) if is_fragment(part) || is_fragment(last) => *last += &format!(" {part}"),
            _ => whole.push(part.into()),
        }
    }
    whole
}

/// Text with no punctuation to go by is cut into equal parts.
fn even_parts(clause: &str) -> Vec<String> {
    let words: Vec<&str> = clause.split_whitespace().collect();
    let parts = words.len().div_ceil(2 * LINE_WORDS).max(1);
    words.chunks(words.len().div_ceil(parts).max(1)).map(|part| part.join(" ")).collect()
}

fn word_count(text: &str) -> usize {
    text.split_whitespace().count()
}
