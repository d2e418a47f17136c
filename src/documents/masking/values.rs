//! Which part of a labelled value is masked, and street addresses of any wording.

use std::ops::Range;

use super::names;
use super::rules::{self, RULES};
use crate::documents::labels::Label;
use crate::documents::lexicon;
use crate::documents::secret::{Private, Secret};

/// A longer text under a label is something else than its value.
const MAX_VALUE_BYTES: usize = 200;
/// How far before its town a street's number may stand.
const MAX_STREET_WORDS: usize = 9;

/// What to mask of a text that stands under or beside a label. Nothing, if it can't be that label's value.
pub fn in_value(label: &Label, value: &str) -> Vec<Secret> {
    let value = &value[..value.floor_char_boundary(MAX_VALUE_BYTES)];
    let is_shared = label.topics.len() > 1;
    let of_kind = |kind| {
        let spans = match kind {
            Private::Name => names::leading(value).into_iter().collect(),
            Private::BirthDate => birth_date(value, is_shared).into_iter().collect(),
            Private::SocialSecurityNumber
            | Private::DodId
            | Private::ClaimNumber
            | Private::Phone => {
                let numbers =
                    RULES.number.spans(value).filter(|span| digits(&value[span.clone()]) >= 4);
                numbers.filter(|span| is_shared || span.start < 12).collect()
            }
            Private::Email if !value.contains('@') => Vec::new(),
            Private::Email => {
                vec![sentence(value)].into_iter().filter(|_| !value.trim().contains(' ')).collect()
            }
            Private::Address => address(value),
            Private::Relative if lexicon::tells_a_deed(value) => Vec::new(),
            _ => vec![sentence(value)],
        };
        spans.into_iter().filter(|span| !span.is_empty()).map(move |span| (span, kind))
    };
    label.secrets().flat_map(of_kind).collect()
}

/// Whether it is an address's town and state alone, of which nothing is masked.
fn is_place(label: &Label, value: &str) -> bool {
    label.secrets().any(|kind| kind == Private::Address) && RULES.locality.is_in(value)
}

fn is_address_line(line: &str) -> bool {
    RULES.locality.is_in(line)
        || RULES.street_end.is_in(line)
        || line.starts_with(|c: char| c.is_numeric() || c == '#')
}

/// What is known by its shape, with the addresses that no pattern describes.
pub(super) fn shaped(text: &str) -> Vec<Secret> {
    let mut found = rules::shaped(text);
    found.retain(|(span, kind)| *kind != Private::Address || !is_work(text, span));
    found.extend(before_localities(text));
    found
}

/// Whatever stands between a house number and a town with its state, on that line or the one above.
fn before_localities(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    for locality in RULES.locality.spans(text) {
        let has_zip = text[locality.clone()].ends_with(char::is_numeric);
        let window = text.floor_char_boundary(locality.start.saturating_sub(110));
        let before = &text[window..locality.start];
        let words = before.split_inclusive([' ', '\n']).rev().take(MAX_STREET_WORDS + 3);
        let (mut start, mut house, mut lines) = (locality.start, None, 0);
        for word in words {
            lines += usize::from(word.ends_with('\n'));
            let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
            let is_small = bare.starts_with(char::is_lowercase)
                && text[locality.clone()].contains(char::is_uppercase);
            let is_prose = is_small
                && !["de", "del", "la", "los", "las", "of", "the", "el", "du"].contains(&bare);
            if lines > 2 || is_prose || word.contains([':', ';', ']', '@', ')']) || bare == "at" {
                break;
            }
            start -= word.len();
            if is_house_number(bare) && !word.starts_with('$') {
                house = Some(start);
            }
            if house == Some(start) && text[..start].ends_with('\n') {
                break;
            }
        }
        // Without a ZIP code, "2019 Fort Hood, TX" is as likely a year and a post.
        let is_sure = |&house: &usize| {
            has_zip
                || (starts_clause(&text[window..house]) && is_street(&text[house..locality.end]))
        };
        let span = house.filter(is_sure).or(has_zip.then_some(locality.start));
        let Some(start) = span else { continue };
        let parts = address(&text[start..locality.end]).into_iter();
        found.extend(parts.map(|part| (start + part.start..start + part.end, Private::Address)));
    }
    found
}

/// Whether a number and a street's word are a count of things, as in "Supervised 12 Military Police Road Patrols".
fn is_work(text: &str, span: &Range<usize>) -> bool {
    let near = text.floor_char_boundary(span.start.saturating_sub(40));
    let mut before = text[near..span.start]
        .rsplit(['\n', '.', ';'])
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .rev();
    let next = text[span.end..]
        .strip_prefix([' ', '-'])
        .and_then(|rest| rest.split([' ', '\n', '.', ',']).next());
    let runs_on = next.is_some_and(|next| {
        next.len() > 3
            && lexicon::is_ordinary(next)
            && (next.to_lowercase().ends_with('s') || next.starts_with(char::is_uppercase))
    });
    let is_object = before.next().is_some_and(lexicon::is_past_tense);
    let is_plain = text[span.clone()].split(' ').skip(1).all(lexicon::is_ordinary);
    is_object
        || (runs_on
            && is_plain
            && !RULES.locality.is_in(&text[span.end..text.floor_char_boundary(span.end + 40)]))
}

fn is_house_number(word: &str) -> bool {
    let is_ordinal =
        ["st", "nd", "rd", "th"].iter().any(|ending| word.to_lowercase().ends_with(ending));
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    (1..=9).contains(&digits(word)) && letters <= 2 && !is_ordinal && word.len() <= 10
}

fn starts_clause(before: &str) -> bool {
    let before = before.trim_end_matches(' ').to_lowercase();
    before.is_empty()
        || before.ends_with(['\n', ':', '|', '•', ',', '-'])
        || [" at", " to", " is"].iter().any(|word| before.ends_with(word))
}

/// Whether a number, some words and a town are set apart as an address is, and are no date and employer.
fn is_street(text: &str) -> bool {
    let mut words = text.split([' ', '\n']);
    let (number, next) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let is_year = number
        .get(..4)
        .and_then(|year| year.parse().ok())
        .is_some_and(|year: u32| (1960..2050).contains(&year));
    let is_unit = [
        "company",
        "co",
        "battalion",
        "bn",
        "squadron",
        "wing",
        "group",
        "brigade",
        "division",
        "fort",
        "camp",
        "afb",
    ]
    .iter()
    .any(|unit| text.to_lowercase().split([' ', ',', '\n']).take(4).any(|word| word == *unit));
    let is_dated = RULES.date.spans(text).next().is_some();
    let is_acronym = next.len() <= 5
        && next.len() > 2
        && !next.contains(char::is_lowercase)
        && text.contains(char::is_lowercase);
    text.matches([',', '\n']).count() >= 2
        && !number.ends_with(',')
        && !is_year
        && !is_unit
        && !is_dated
        && !is_acronym
}

/// All of an address but its town and state.
fn address(value: &str) -> Vec<Range<usize>> {
    let whole = sentence(value);
    let text = &value[..whole.end];
    let Some(locality) = RULES.locality.spans(text).last() else {
        let is_address = text.contains(char::is_numeric) || RULES.street_end.is_in(text);
        let is_named = text.split_whitespace().nth(1).is_some()
            && !text.split_whitespace().any(|word| word.starts_with(char::is_lowercase));
        return vec![whole]
            .into_iter()
            .filter(|_| (is_address || is_named) && !lexicon::tells_a_deed(text.trim()))
            .collect();
    };
    let place = &text[locality.clone()];
    let state_end = locality.start + place.trim_end_matches(|c: char| !c.is_alphabetic()).len();
    let zip = text[state_end..].find(char::is_numeric).map_or(0..0, |at| state_end + at..whole.end);
    let before = text[..locality.start].trim_end_matches(' ');
    // With no comma before it, the town starts after the street's last word, if that can be told.
    let town = if before.is_empty()
        || before.ends_with([',', '\n', '|'])
            && !RULES
                .street_end
                .is_in(place.split(',').next().unwrap_or_default().trim_start_matches("St"))
    {
        locality.start
    } else {
        let street_end =
            RULES.street_end.spans(&text[..state_end]).filter(|end| end.end + 4 < state_end).last();
        let last_word =
            place.split(',').next().unwrap_or_default().rfind(' ').filter(|_| place.contains(','));
        street_end
            .map(|end| end.end)
            .or(last_word.map(|at| locality.start + at))
            .unwrap_or(state_end)
    };
    let street = text[..town].trim_end_matches([' ', ',', '\n', '|']).len();
    vec![whole.start..street.max(whole.start), zip]
}

/// In a row of several values, the birth date is the earliest.
fn birth_date(value: &str, is_shared: bool) -> Option<Range<usize>> {
    let year = |span: &Range<usize>| {
        let runs = value[span.clone()].split(|c: char| !c.is_ascii_digit());
        let years = runs.filter_map(|run| run.get(..4)?.parse::<u32>().ok());
        years.filter(|year| *year > 1900).min().unwrap_or(u32::MAX)
    };
    let mut dates = RULES.date.spans(value);
    let date = if is_shared {
        dates.min_by_key(year)
    } else {
        dates.next().filter(|date| date.start < 40)
    };
    // A date that is misread or oddly written still has its figures.
    let whole = sentence(value);
    let is_bare = whole.len() <= 22 && digits(&value[whole.clone()]) >= 4;
    if is_bare && !is_shared { Some(whole) } else { date }
}

/// A value without the blanks around it, up to the end of its sentence.
fn sentence(value: &str) -> Range<usize> {
    let start = value.len() - value.trim_start().len();
    let is_end = |&(at, _): &(usize, &str)| {
        let word = value[..at].rsplit([' ', '.']).next().unwrap_or_default();
        let next = &value[at + 1..];
        let next_word = next.split_whitespace().next().unwrap_or_default();
        let is_clipped = word.len() <= 4 && word.contains(char::is_alphabetic);
        next.is_empty()
            || (next.starts_with(' ') && (!is_clipped || lexicon::is_past_tense(next_word)))
    };
    let end = value.match_indices('.').find(is_end).map_or(value.trim_end().len(), |(at, _)| at);
    start..end.max(start)
}

fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

impl Label {
    /// Whether a text could be its value.
    pub fn fits(&self, text: &str) -> bool {
        !self.is_secret() || !in_value(self, text).is_empty() || is_place(self, text)
    }

    /// Whether `next` could be a further line of its value.
    pub fn goes_on(&self, line: &str, next: &str) -> bool {
        let is_shouted = !line.contains(char::is_lowercase) && !next.contains(char::is_lowercase);
        let continues = |kind| match kind {
            Private::Address | Private::Relative => next.len() < 70 && is_address_line(next),
            Private::CharacterOfService | Private::Separation | Private::TimeLost => is_shouted,
            _ => false,
        };
        let is_list = !self.is_secret() && (self.is_numbered || is_shouted);
        is_list || (self.secrets().any(continues) && !lexicon::tells_a_deed(next))
    }
}
