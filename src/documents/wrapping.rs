//! Telling a line end that the writer typed from one that the margin forced.

use std::sync::LazyLock;

use regex::Regex;

use crate::text;

/// A shorter line did not reach any margin.
const NARROW_COLUMN: usize = 45;
const WIDE_COLUMN: usize = 65;

/// A bullet, or an item's number. The Army's bullet is the letter o, and Word's is in the private use area.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^\s*(?:(?:[-–—*+>#]+|o|\(?(?:\d{1,2}[a-z]?|[a-z])[.)])\s+|[•◦▪▫■□●○‣⁃·➢➤►✓\p{Co}]\s*|[-*]+\b)";
    Regex::new(pattern).expect("a valid pattern")
});

/// How many bytes at the start of a line are its bullet.
pub(super) fn marker_length(line: &str) -> usize {
    MARKER.find(line).map_or(0, |marker| marker.end())
}

/// Whether `next` goes on with the sentence that `line` left open.
pub(super) fn continues(line: &str, next: &str) -> bool {
    let (open, rest) = (line.trim(), next.trim());
    let (Some(last), Some(first)) = (open.rsplit(' ').next(), rest.split_whitespace().next())
    else {
        return false;
    };
    if open.is_empty() || open.ends_with(['.', '!', '?', ':', ';']) || marker_length(next) > 0 {
        return false;
    }
    let is_label = first.ends_with(':') || open.contains('\t');
    let dangles = last.ends_with([',', '&', '/'])
        || matches!(
            last,
            "a" | "an" | "the" | "and" | "or" | "of" | "to" | "with" | "never" | "not"
        );
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_bullet = marker_length(line) > 0;
    let hangs = is_bullet && indent(next) > indent(line);
    let is_full = |column| open.len() >= column && (open.len() + first.len()) * 4 >= rest.len() * 3;
    let is_prose = rest.ends_with('.') || rest.contains(". ");
    let starts_lower = first.starts_with(char::is_lowercase);
    // In notes typed without capitals, a new line starts in lower case too.
    let is_cased = is_bullet || open.contains(char::is_uppercase);
    let fills_narrow = starts_lower && (is_cased || is_prose) && is_full(NARROW_COLUMN);
    let fills_wide = (starts_lower || is_prose || is_bullet) && is_full(WIDE_COLUMN);
    !is_label && (dangles || hangs || fills_narrow || fills_wide)
}

/// A printed page with each paragraph or bullet on one line.
pub(super) fn rejoin(page: &str) -> String {
    let (mut joined, mut previous, mut gap) = (String::new(), "", false);
    for line in page.lines() {
        let words = text::tidy(line);
        if words.is_empty() {
            gap = true;
            continue;
        }
        // Wide line spacing looks like a gap between paragraphs.
        let may_join = !gap || words.starts_with(char::is_lowercase);
        if may_join && continues(previous, line) {
            let is_hyphenated = joined.strip_suffix('-').is_some_and(|word| !word.ends_with(' '));
            joined.push_str(if is_hyphenated { "" } else { " " });
        } else if !joined.is_empty() {
            joined.push_str(if gap { "\n\n" } else { "\n" });
        }
        joined.push_str(&words);
        (previous, gap) = (line, false);
    }
    joined
}
