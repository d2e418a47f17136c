//! Masking what identifies or could harm a person. The patterns are in `data/documents/masking.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use super::patterns::{Parts, Pattern};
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
    parts: Parts,
    rule: Vec<Rule<String>>,
}

#[derive(Deserialize)]
struct Rule<P> {
    kind: Private,
    field: P,
    labelled: Vec<P>,
    shapes: Vec<P>,
}

struct Rules {
    keep: Vec<Pattern>,
    rules: Vec<Rule<Pattern>>,
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let RulesFile { keep, parts, rule } =
        toml::from_str(include_str!("../../data/documents/masking.toml")).expect("valid rules");
    let rules = rule.iter().map(|rule| Rule {
        kind: rule.kind,
        field: parts.compile(&rule.field),
        labelled: parts.compile_each(&rule.labelled),
        shapes: parts.compile_each(&rule.shapes),
    });
    Rules { keep: parts.compile_each(&keep), rules: rules.collect() }
});

pub fn mask(text: &str) -> String {
    counting(None, &super::plain(text), &mut MaskCounts::new())
}

/// Masks a text, or the value of a form's field, and adds to the counts.
pub(super) fn counting(field: Option<&str>, text: &str, counts: &mut MaskCounts) -> String {
    let private = match field.and_then(private_field) {
        Some(kind) => vec![(0..text.len(), kind)],
        None => private_spans(text),
    };
    let (mut masked, mut end) = (String::with_capacity(text.len()), 0);
    for (span, kind) in private {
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
    let mut found = Vec::new();
    for rule in &RULES.rules {
        found.extend(spans(&rule.labelled, text).map(|span| (span, rule.kind)));
    }
    for rule in &RULES.rules {
        let shaped = spans(&rule.shapes, text).filter(|span| kept[span.clone()].contains(&false));
        found.extend(shaped.map(|span| (span, rule.kind)));
    }
    found.sort_by_key(|(span, _)| span.start);
    found
}

fn spans<'a>(patterns: &'a [Pattern], text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    patterns.iter().flat_map(|pattern| pattern.spans(text))
}

/// Field names are written like `form1[0].MemberSSN_2`.
fn private_field(name: &str) -> Option<Private> {
    let (mut words, mut previous) = (String::new(), ' ');
    for c in name.chars() {
        if previous.is_lowercase() && c.is_uppercase() {
            words.push(' ');
        }
        words.push(if c.is_alphabetic() { c } else { ' ' });
        previous = c;
    }
    RULES.rules.iter().find(|rule| rule.field.is_in(&words)).map(|rule| rule.kind)
}
