//! Regular expressions as the data files write them.
//!
//! The syntax is that of the regex crate, with case and white space ignored. `_` stands for a blank, and `%name%` for
//! the part of that name.

use std::collections::BTreeMap;
use std::ops::{Index, Range};
use std::sync::OnceLock;

use regex::{Regex, RegexBuilder, bytes};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Parts(BTreeMap<String, String>);

/// For whole documents, where `^` and `$` match at each line. It matches bytes, since without Unicode classes every
/// pattern runs in the library's fastest engine.
pub struct Pattern(bytes::Regex);

/// A file of parts alone, each a pattern for short texts. Indexing by a name compiles that one on first use.
pub struct Named(BTreeMap<String, (String, OnceLock<Regex>)>);

impl Parts {
    pub fn compile(&self, pattern: &str) -> Pattern {
        let mut builder = bytes::RegexBuilder::new(&self.expand(pattern));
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

    /// Where each whole match stands.
    pub fn spans_whole<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.0.find_iter(text.as_bytes()).map(|found| found.range())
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

impl Named {
    pub fn read(file: &str) -> Self {
        let parts: Parts = toml::from_str(file).expect("a built-in file is valid");
        let expanded = |(name, part): (&String, &String)| {
            (name.clone(), (parts.expand(part), OnceLock::new()))
        };
        Self(parts.0.iter().map(expanded).collect())
    }

    /// With ASCII letters and digits for Unicode's, whose classes make a long pattern many times larger and slower.
    pub fn in_ascii(mut self) -> Self {
        let classes =
            [(r"\b", r"(?-u:\b)"), (r"\d", "[0-9]"), (r"\w", "[a-z0-9]"), (r"\W", "[^a-z0-9]")];
        for (source, _) in self.0.values_mut() {
            classes.iter().for_each(|(class, ascii)| *source = source.replace(class, ascii));
        }
        self
    }
}

impl Index<&str> for Named {
    type Output = Regex;

    fn index(&self, name: &str) -> &Regex {
        let (source, compiled) = &self.0[name];
        compiled.get_or_init(|| {
            let mut builder = RegexBuilder::new(source);
            builder.case_insensitive(true).ignore_whitespace(true);
            builder.build().expect("a built-in pattern is valid")
        })
    }
}
