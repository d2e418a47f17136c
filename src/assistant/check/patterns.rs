//! The wordings in `patterns.toml`, where each is explained.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

pub static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    toml::from_str(include_str!("patterns.toml")).expect("the shipped file is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patterns {
    pub civilian_code: Pattern,
    pub military_code: Pattern,
    pub citation: Pattern,
    pub bracketed_citations: Pattern,
    pub clause_break: Pattern,
    pub mapping: Pattern,
    pub denial: Pattern,
    pub suggestion: Pattern,
    pub evidence_heading: Pattern,
    pub confirmation: Pattern,
    pub person: Pattern,
    pub maybe_person: Pattern,
    pub deed: Pattern,
    pub conversation: Pattern,
    pub excuse: Pattern,
    pub prospect: Pattern,
    pub framing: String,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(Regex);

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(source: String) -> Result<Self, regex::Error> {
        Regex::new(&source).map(Self)
    }
}

impl std::ops::Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}
