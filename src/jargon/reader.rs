//! Deciding what each word of a text means.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Context;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::glossary::{GLOSSARY, Sense};
use super::spelling::Vocabulary;
use super::words::{Word, are_one_phrase, base_forms, spaced, words};
use super::{Basis, LocalTerm, Reading, Rewording, definitions};
use crate::Result;
use crate::crosswalk::links;
use crate::database::Database;
use crate::reference::passages::Document;
use crate::reference::titles;
use crate::retrieval::{Embedder, terms};

const FILE: &str = "jargon.json";
/// A text of this many words with no small letter is written in capitals, as Navy evaluations often are.
const SHOUTED_WORDS: usize = 4;

/// The glossary, with what one release's references teach.
#[derive(Serialize, Deserialize)]
pub struct Jargon {
    abbreviations: BTreeMap<String, String>,
    vocabulary: Vocabulary,
}

/// What the whole text says about any one of its words.
struct Surroundings<'a> {
    holds: &'a dyn Fn(&String) -> bool,
    shouted: bool,
}

impl Jargon {
    pub fn write(
        folder: &Path,
        db: &Database,
        documents: &[Document],
        embedder: Option<&Embedder>,
    ) -> Result<Self> {
        let (job_titles, links) = (titles::all(db)?, links::all(db)?);
        let titles: BTreeSet<&str> = job_titles
            .iter()
            .map(|(_, title)| title)
            .chain(links.iter().map(|link| &link.military_title))
            .map(String::as_str)
            .collect();
        let references: Vec<&str> =
            documents.iter().map(|document| document.text.as_str()).chain(titles).collect();
        let common_words = embedder.map(Embedder::common_words).transpose()?.unwrap_or_default();
        let vocabulary = Vocabulary::learn(
            &[references.as_slice(), &GLOSSARY.meanings()].concat(),
            &common_words,
        );
        let mut abbreviations = definitions::mine(&references);
        abbreviations.retain(|abbreviation, _| !vocabulary.knows(abbreviation));
        let jargon = Self { abbreviations, vocabulary };
        std::fs::write(folder.join(FILE), serde_json::to_vec(&jargon)?)?;
        Ok(jargon)
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let bytes =
            std::fs::read(&path).with_context(|| format!("could not read {}", path.display()))?;
        Ok(serde_json::from_slice(&bytes)
            .with_context(|| format!("{} is damaged", path.display()))?)
    }

    pub fn read(&self, text: &str, local_terms: &[LocalTerm]) -> Reading {
        let words = words(text);
        let stems = LazyCell::new(|| terms(text).into_iter().collect::<FxHashSet<_>>());
        let shouted = words.len() >= SHOUTED_WORDS && !text.contains(char::is_lowercase);
        let around = Surroundings { holds: &|stem| stems.contains(stem), shouted };
        let (mut rest, mut changes) = (&words[..], Vec::new());
        while let Some(first) = rest.first() {
            let local = local_terms.iter().filter_map(|term| {
                Some((term.length_at(text, rest)?, term.meaning.as_str(), Basis::Library))
            });
            let found = local.max_by_key(|&(length, ..)| length);
            let found = found.or_else(|| {
                self.glossary_term(text, rest, &around)
                    .map(|(length, meaning)| (length, meaning, Basis::Glossary))
            });
            let found = found.or_else(|| {
                self.other_word(first.as_str(), shouted).map(|(meaning, basis)| (1, meaning, basis))
            });
            if let Some((length, meaning, basis)) = found {
                let place = first.start()..rest[length - 1].end();
                changes.push((
                    place.clone(),
                    Rewording { written: text[place].into(), meaning: meaning.into(), basis },
                ));
            }
            rest = &rest[found.map_or(1, |(length, ..)| length)..];
        }
        Reading::new(text, changes)
    }

    /// The longest term that the words start with: how many words it has, and its best supported meaning.
    fn glossary_term(
        &self,
        text: &str,
        words: &[Word],
        around: &Surroundings,
    ) -> Option<(usize, &'static str)> {
        let longest = GLOSSARY.longest_term_from(words[0].as_str()).min(words.len());
        (1..=longest).rev().filter(|&length| are_one_phrase(text, &words[..length])).find_map(
            |length| {
                let phrase = spaced(&words[..length]);
                let mut senses = base_forms(&phrase).filter_map(|form| {
                    let written_so = GLOSSARY
                        .senses(form)
                        .iter()
                        .filter(|sense| self.is_written_as(sense, form, around.shouted));
                    written_so
                        .filter_map(|sense| Some((sense, sense.support(around.holds)?)))
                        .max_by_key(|&(_, cues)| cues)
                });
                senses.next().map(|(sense, _)| (length, sense.meaning))
            },
        )
    }

    /// Capitals tell a term from an ordinary word, except in a text that has nothing but capitals.
    fn is_written_as(&self, sense: &Sense, written: &str, shouted: bool) -> bool {
        sense.capitals.as_ref().is_none_or(|capitals| {
            (capitals == written && !shouted) || !self.vocabulary.knows(written)
        })
    }

    fn other_word(&self, word: &str, shouted: bool) -> Option<(&str, Basis)> {
        let defined = base_forms(word)
            .find_map(|form| self.abbreviations.get(form))
            .map(|meaning| (meaning.as_str(), Basis::References));
        defined.or_else(|| {
            // A short word in capitals is more likely an acronym than a typo.
            let repaired = if shouted && word.len() > 6 {
                self.vocabulary.repair(&word.to_lowercase())
            } else {
                self.vocabulary.repair(word)
            };
            repaired.map(|meaning| (meaning, Basis::Spelling))
        })
    }
}
