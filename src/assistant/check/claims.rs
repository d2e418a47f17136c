//! A statement about the veteran must cite case evidence, and keep to its words.

use std::collections::BTreeSet;

use super::patterns::{FRAMING, PATTERNS};
use super::sentences::Sentence;
use super::{Evidence, leaves};
use crate::assistant::{Call, Reason, Withheld};
use crate::retrieval::terms;

/// The share of a claim's words that its evidence must hold.
const ENOUGH_WORDS: f32 = 0.5;

pub struct Claims<'a> {
    evidence: &'a Evidence,
    /// The capitalized words of the question that no reference holds. One may be the veteran's name.
    names: BTreeSet<&'a str>,
    framing: Vec<String>,
    /// Whether a counselor has confirmed any duty that the run met.
    any_confirmed: bool,
}

impl<'a> Claims<'a> {
    pub fn new(typed: &'a str, calls: &[Call], evidence: &'a Evidence) -> Self {
        let replies = || calls.iter().flat_map(|call| &call.result);
        let results = replies().flat_map(|reply| leaves(&reply["results"]));
        let titles: String =
            results.filter(|(field, _)| field.ends_with("title")).map(|(_, title)| title).collect();
        let is_name = |word: &&str| {
            word.starts_with(char::is_uppercase)
                && word.ends_with(char::is_lowercase)
                && !terms(word).is_empty()
                && !titles.contains(word)
        };
        let names = typed.split(|c: char| !c.is_alphabetic()).filter(is_name).collect();
        let any_confirmed = replies()
            .flat_map(leaves)
            .any(|(field, value)| matches!(field, "outcome" | "status") && value == "confirmed");
        Self { evidence, names, framing: terms(FRAMING), any_confirmed }
    }

    pub fn fault_in(&self, sentence: &Sentence) -> Option<Withheld> {
        let detail = match self.evidence.cited_in(sentence.text).count() {
            0 if PATTERNS["bracketed_citations"].is_match(sentence.text) => {
                "A sentence cited case evidence that no tool returned."
            }
            0 if self.is_claim(sentence) => "A sentence about the veteran cited no case evidence.",
            1.. if !self.keeps_to_its_evidence(sentence.text) => {
                "A sentence about the veteran said more than the evidence that it cited."
            }
            1.. if !self.any_confirmed && calls_confirmed(sentence) => {
                "A sentence called a duty confirmed, which no counselor has confirmed."
            }
            _ => return None,
        };
        Some(Withheld { reason: Reason::UnsupportedClaim, detail: detail.into() })
    }

    fn is_claim(&self, sentence: &Sentence) -> bool {
        // A bare lead-in, such as "His records show:", is judged by its items.
        let is_bare = sentence.introduces && self.substance(sentence.text).is_empty();
        if is_bare || sentence.text.trim_end_matches(['"', '”', ')']).ends_with('?') {
            return false;
        }
        let is_introduced = self.speaks_of_veteran(sentence.lead_in)
            || PATTERNS["evidence_heading"].is_match(sentence.heading);
        let is_aside = || {
            PATTERNS["excuse"].is_match(sentence.text) || self.substance(sentence.text).is_empty()
        };
        (is_introduced && !is_aside())
            || sentence.clauses().into_iter().any(|clause| self.speaks_of_veteran(clause))
    }

    fn speaks_of_veteran(&self, clause: &str) -> bool {
        let names = self
            .names
            .iter()
            .flat_map(|name| clause.match_indices(name))
            .map(|(start, name)| start..start + name.len());
        let others =
            PATTERNS["maybe_person"].find_iter(clause).map(|found| found.range()).chain(names);
        let doers = others.filter(|who| {
            PATTERNS["deed"].is_match(&clause[who.end..])
                && !PATTERNS["conversation"].is_match(&clause[who.end..])
        });
        let mentions = PATTERNS["person"].find_iter(clause).map(|found| found.range()).chain(doers);
        // What covers the first mention covers the rest of its clause.
        mentions.min_by_key(|who| who.start).is_some_and(|who| {
            !PATTERNS["excuse"].is_match(&clause[..who.start])
                && !PATTERNS["prospect"].is_match(&clause[who.end..])
        })
    }

    fn keeps_to_its_evidence(&self, claim: &str) -> bool {
        let cited = self.evidence.cited_in(claim).flat_map(|piece| leaves(&piece.evidence));
        // The occupations that a history's code maps to are no part of what the veteran did.
        let cited = cited.filter(|(field, _)| !matches!(*field, "civilian_title" | "onet_code"));
        let held: BTreeSet<String> = cited.flat_map(|(_, text)| terms(&text)).collect();
        let claimed = self.substance(&PATTERNS["bracketed_citations"].replace_all(claim, ""));
        let (found, missing): (Vec<_>, Vec<_>) =
            claimed.iter().partition(|term| held.contains(*term));
        let invents_a_number =
            missing.iter().any(|term| term.starts_with(|c: char| c.is_ascii_digit()));
        !invents_a_number && found.len() as f32 >= claimed.len() as f32 * ENOUGH_WORDS
    }

    /// The terms of a text that say what was done.
    fn substance(&self, text: &str) -> Vec<String> {
        terms(text)
            .into_iter()
            .filter(|term| {
                term.len() > 1 && !self.framing.contains(term) || term.parse::<u8>().is_ok()
            })
            .collect()
    }
}

fn calls_confirmed(sentence: &Sentence) -> bool {
    let affirms = |clause: &str| {
        PATTERNS["confirmation"].is_match(clause) && !PATTERNS["denial"].is_match(clause)
    };
    sentence.clauses().into_iter().any(affirms)
}
