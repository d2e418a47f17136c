//! What running text gives away by its wording or its shape. The patterns are in `data/documents/masking.toml`.

use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::base::patterns::{Parts, Pattern};
use crate::documents::secret::{Private, Secret};

#[derive(Deserialize)]
struct RulesFile {
    keep: Vec<String>,
    parts: Parts,
    rule: Vec<Rule<String>>,
}

#[derive(Deserialize)]
struct Rule<P> {
    kind: Private,
    labelled: Vec<P>,
    shapes: Vec<P>,
}

pub(super) struct Rules {
    keep: Vec<Pattern>,
    rules: Vec<Rule<Pattern>>,
    pub date: Pattern,
    pub number: Pattern,
    pub locality: Pattern,
    pub street_end: Pattern,
    pub rank: Pattern,
}

pub(super) static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let RulesFile { keep, parts, rule } =
        toml::from_str(include_str!("../../../data/documents/masking.toml")).expect("valid rules");
    let rules = rule.iter().map(|rule| Rule {
        kind: rule.kind,
        labelled: parts.compile_each(&rule.labelled),
        shapes: parts.compile_each(&rule.shapes),
    });
    Rules {
        keep: parts.compile_each(&keep),
        rules: rules.collect(),
        date: parts.compile(r"\b%date%"),
        number: parts.compile("%number%"),
        locality: parts.compile("%locality%"),
        street_end: parts.compile("%street_end%"),
        rank: parts.compile("%ranks%"),
    }
});

pub(super) fn labelled(text: &str) -> Vec<Secret> {
    let of_rule =
        |rule: &'static Rule<Pattern>| spans(&rule.labelled, text).map(|span| (span, rule.kind));
    RULES.rules.iter().flat_map(of_rule).collect()
}

pub(super) fn shaped(text: &str) -> Vec<Secret> {
    let mut kept = vec![false; text.len()];
    spans(&RULES.keep, text).for_each(|span| kept[span].fill(true));
    let of_rule =
        |rule: &'static Rule<Pattern>| spans(&rule.shapes, text).map(|span| (span, rule.kind));
    let shaped = RULES.rules.iter().flat_map(of_rule);
    shaped.filter(|(span, _)| kept[span.clone()].contains(&false)).collect()
}

fn spans<'a>(patterns: &'a [Pattern], text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    patterns.iter().flat_map(|pattern| pattern.spans(text))
}
