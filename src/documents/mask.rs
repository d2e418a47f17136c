//! Masking what identifies or could harm a person. The patterns are in `data/documents/masking.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

use crate::named::named_enum;

/// Stands where something was masked.
pub const MASK: &str = "[masked]";

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Private {
        SocialSecurityNumber = "social_security_number",
        DodId = "dod_id",
        BirthDate = "birth_date",
        Address = "address",
        Phone = "phone",
        Email = "email",
        CharacterOfService = "character_of_service",
        Separation = "separation",
    }
}

/// How many things of each kind were masked.
pub type MaskCounts = BTreeMap<Private, usize>;

#[derive(Deserialize)]
struct RulesFile {
    keep: Vec<String>,
    parts: BTreeMap<String, String>,
    rule: Vec<Rule<String>>,
}

#[derive(Deserialize)]
struct Rule<Pattern> {
    kind: Private,
    field: Pattern,
    labelled: Vec<Pattern>,
    shapes: Vec<Pattern>,
}

struct Rules {
    keep: Vec<Regex>,
    rules: Vec<Rule<Regex>>,
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let RulesFile { keep, parts, rule } =
        toml::from_str(include_str!("../../data/documents/masking.toml")).expect("valid rules");
    let compile = |pattern: &String| {
        let mut pattern = pattern.clone();
        while let Some((name, part)) =
            parts.iter().find(|(name, _)| pattern.contains(&format!("%{name}%")))
        {
            pattern = pattern.replace(&format!("%{name}%"), &format!("(?:{part})"));
        }
        // Without Unicode classes, every pattern runs in the library's fastest engine.
        let mut builder = RegexBuilder::new(&pattern);
        builder.unicode(false).case_insensitive(true).multi_line(true).ignore_whitespace(true);
        builder.build().expect("a valid pattern")
    };
    let compile_all = |patterns: &[String]| patterns.iter().map(compile).collect();
    let rules = rule.iter().map(|rule| Rule {
        kind: rule.kind,
        field: compile(&rule.field),
        labelled: compile_all(&rule.labelled),
        shapes: compile_all(&rule.shapes),
    });
    Rules { keep: compile_all(&keep), rules: rules.collect() }
});

pub fn mask(text: &str) -> String {
    counting(None, &super::plain(text), &mut MaskCounts::new())
}

/// Masks a text, or the value of a form's field, and adds to the counts.
pub(super) fn counting(field: Option<&str>, text: &str, counts: &mut MaskCounts) -> String {
    let whole_field = field.and_then(private_field).map(|kind| vec![(0..text.len(), kind)]);
    let (mut masked, mut end) = (String::with_capacity(text.len()), 0);
    for (span, kind) in whole_field.unwrap_or_else(|| private_spans(text)) {
        if span.start >= end {
            masked.push_str(&text[end..span.start]);
            masked.push_str(MASK);
            *counts.entry(kind).or_default() += 1;
        }
        end = end.max(span.end);
    }
    masked + &text[end..]
}

/// In the order of the text. Where two start together, a labelled one comes first.
fn private_spans(text: &str) -> Vec<(Range<usize>, Private)> {
    let mut kept = vec![false; text.len()];
    spans(&RULES.keep, text).for_each(|span| kept[span].fill(true));
    let labelled = RULES
        .rules
        .iter()
        .flat_map(|rule| spans(&rule.labelled, text).map(|span| (span, rule.kind)));
    let shaped =
        RULES.rules.iter().flat_map(|rule| spans(&rule.shapes, text).map(|span| (span, rule.kind)));
    let shaped = shaped.filter(|(span, _)| kept[span.clone()].contains(&false));
    let mut found: Vec<_> = labelled.chain(shaped).collect();
    found.sort_by_key(|(span, _)| span.start);
    found
}

/// What the patterns' groups capture.
fn spans<'a>(patterns: &'a [Regex], text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let matches = patterns.iter().flat_map(|pattern| pattern.captures_iter(text.as_bytes()));
    matches
        .flat_map(|groups| (1..groups.len()).filter_map(move |group| groups.get(group)))
        .map(|group| text.floor_char_boundary(group.start())..text.ceil_char_boundary(group.end()))
}

/// Field names are written like `form1[0].MemberSSN_2`.
fn private_field(name: &str) -> Option<Private> {
    let (mut words, mut previous) = (String::new(), ' ');
    for c in name.chars() {
        words.extend((previous.is_lowercase() && c.is_uppercase()).then_some(' '));
        words.push(if c.is_alphabetic() { c } else { ' ' });
        previous = c;
    }
    RULES.rules.iter().find(|rule| rule.field.is_match(words.as_bytes())).map(|rule| rule.kind)
}
