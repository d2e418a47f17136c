//! Telling a line end that the writer typed from one that the margin forced.

use crate::documents::lexicon::{self, marker_length};

/// A shorter line did not reach any margin, in text whose margin is not known.
const NARROW_COLUMN: usize = 45;
/// A shorter line that fills its column may as well be an item of a list.
const WIDE_COLUMN: usize = 58;

const LONGEST_WORD: usize = 40;

/// What the layout shows of the break between two lines.
#[derive(Debug, Clone, Copy, Default)]
pub struct Break {
    /// The next line's first word would not have fitted.
    pub is_at_margin: bool,
    /// There is more space between them than between a paragraph's lines.
    pub is_spaced: bool,
    /// The next line is indented further.
    pub hangs: bool,
}

pub fn is_marker(word: &str) -> bool {
    matches!(word, "☐" | "☒")
        || (word.len() <= 4 && marker_length(&format!("{word} ")) > word.len())
}

impl Break {
    /// Whether `next` goes on with the sentence that `line` left open.
    pub fn joins(self, line: &str, next: &str) -> bool {
        let (open, rest) = (line.trim(), next.trim());
        let Some(first) = rest.split(' ').next().filter(|first| !first.is_empty()) else {
            return false;
        };
        let is_closed = open.is_empty() || open.ends_with(['.', '!', '?', ':', ';']);
        let is_label =
            first.ends_with(':') && !(first.starts_with(char::is_lowercase) && dangles(open));
        if is_closed || marker_length(rest) > 0 || is_label {
            return false;
        }
        let is_bullet = marker_length(open) > 0;
        if dangles(open) || (is_bullet && self.hangs) || rest.starts_with(['@', '-']) {
            return true;
        }
        let is_prose = rest.ends_with('.') || rest.contains(". ");
        if first.starts_with(char::is_lowercase) && !first.contains(['@', '/']) {
            // In notes typed without capitals, a new line starts in lower case too.
            let is_cased = is_bullet || open.contains(char::is_uppercase);
            let is_sentence = open.split(' ').nth(3).is_some() && !lexicon::is_past_tense(first);
            let is_full = self.is_at_margin && open.contains(' ');
            return (is_cased && is_sentence)
                || (is_full && (is_cased || is_prose || open.len() >= WIDE_COLUMN));
        }
        let is_shouted = !open.contains(char::is_lowercase) && !rest.contains(char::is_lowercase);
        let starts_anew = lexicon::is_past_tense(first) || self.is_spaced;
        let is_wide = open.len() >= if is_shouted { 30 } else { WIDE_COLUMN };
        let is_figure = first.starts_with(|c: char| c.is_numeric() || c == '$');
        let runs_on = (is_wide && (is_prose || is_bullet || is_shouted)) || (is_figure && is_prose);
        self.is_at_margin && runs_on && !starts_anew
    }
}

/// Whether a line ends where no sentence can.
pub fn dangles(line: &str) -> bool {
    let Some((_, last)) = line.rsplit_once(' ') else { return line.len() > 3 && is_cut(line) };
    let is_shouted = !line.contains(char::is_lowercase) && last != "A" && last != "OR";
    let last = if is_shouted { last.to_lowercase() } else { last.to_owned() };
    let binding = [
        "a", "an", "the", "and", "or", "nor", "of", "to", "with", "for", "from", "by", "at", "as",
        "never", "not", "has", "have", "had", "was", "were", "his", "my", "their",
    ];
    // "Operated cranes: never" is whole.
    let is_answer = line.rsplit(' ').nth(1).is_some_and(|word| word.ends_with([':', '-']));
    let is_binding = binding.contains(&last.as_str()) || last.ends_with("n't");
    last.ends_with([',', '&']) || is_cut(&last) || (is_binding && !is_answer)
}

/// Whether a line ends inside a word, a number or an address.
fn is_cut(line: &str) -> bool {
    line.strip_suffix(['-', '@', '/']).is_some_and(|rest| rest.ends_with(char::is_alphanumeric))
}

/// Adds a line to its paragraph, and mends what the margin cut in two.
pub fn append(paragraph: &mut String, line: &str) {
    let end =
        &paragraph[paragraph.floor_char_boundary(paragraph.len().saturating_sub(LONGEST_WORD))..];
    let head = end.rsplit(' ').next().unwrap_or_default();
    let tail = line.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    if let Some(stem) = head.strip_suffix('-').filter(|stem| stem.ends_with(char::is_alphabetic)) {
        let is_compound = lexicon::is_ordinary(stem) && lexicon::is_ordinary(tail);
        let is_syllable = tail.starts_with(char::is_lowercase) && !is_compound;
        if !tail.is_empty() && (is_syllable || lexicon::is_ordinary(&format!("{stem}{tail}"))) {
            paragraph.pop();
        }
    } else if !is_cut(head) && !line.starts_with(['@', '-']) {
        paragraph.push(' ');
    }
    paragraph.push_str(line);
}

/// A text whose margin is not known, with each paragraph or bullet on one line.
pub fn rejoin(text: &str) -> String {
    let (mut joined, mut previous) = (String::new(), "");
    let indent = |line: &str| line.len() - line.trim_start().len();
    for line in text.lines() {
        let line_break = Break {
            is_at_margin: previous.len() >= NARROW_COLUMN && previous.len() * 4 >= line.len() * 3,
            is_spaced: false,
            hangs: indent(line) > indent(previous),
        };
        if line_break.joins(previous, line) {
            append(&mut joined, line.trim());
        } else if !line.trim().is_empty() {
            joined.extend([if joined.is_empty() { "" } else { "\n" }, line.trim()]);
        }
        previous = line;
    }
    joined
}
