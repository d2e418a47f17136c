//! Regular expressions as the data files write them: built from named parts, with case and blanks ignored.

use std::collections::BTreeMap;
use std::ops::Range;

use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

/// In a pattern, `%name%` stands for the part of that name, and `_` for a blank.
#[derive(Deserialize)]
pub struct Parts(BTreeMap<String, String>);

/// Matches bytes, since without Unicode classes every pattern runs in the library's fastest engine.
pub struct Pattern(Regex);

impl Parts {
    pub fn compile(&self, pattern: &str) -> Pattern {
        let mut builder = RegexBuilder::new(&self.expand(pattern));
        builder.unicode(false).case_insensitive(true).multi_line(true).ignore_whitespace(true);
        Pattern(builder.build().expect("a built-in pattern is valid"))
    }

    pub fn compile_each(&self, patterns: &[String]) -> Vec<Pattern> {
        patterns.iter().map(|pattern| self.compile(pattern)).collect()
    }

    pub fn compile_any(&self, patterns: &[String]) -> Pattern {
        self.compile(&patterns.join("|"))
    }

    fn expand(&self, pattern: &str) -> String {
        let pieces = pattern.split('%').enumerate().map(|(place, piece)| match place % 2 {
            0 => piece.replace('_', r"\x20"),
            _ => format!("(?:{})", self.expand(&self.0[piece])),
        });
        pieces.collect()
    }
}

impl Pattern {
    pub fn is_in(&self, text: &str) -> bool {
        self.0.is_match(text.as_bytes())
    }

    /// What the pattern's groups capture in each match, or the whole match where they capture nothing.
    pub fn spans<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let spans = self.0.captures_iter(text.as_bytes()).flat_map(|found| {
            let groups: Vec<_> = found.iter().flatten().map(|group| group.range()).collect();
            let whole_match = usize::from(groups.len() > 1);
            groups.into_iter().skip(whole_match)
        });
        spans.map(|span| text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end))
    }
}
