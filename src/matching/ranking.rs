//! Scoring every occupation for one text.

use super::algebra::dot;
use super::index::{Matcher, pairs};
use super::weights::{CONFIDENT, FITTED, Signal, Signals, Wording};
use crate::Result;
use crate::database::Database;
use crate::jargon::{Basis, Jargon, LocalTerm, Reading};
use crate::reference::search::PassageIndex;
use crate::retrieval::{
    Embedder, LexicalIndex, Query, QueryVector, WeightedTerms, best_first, terms,
};

/// How many occupations have each of their passages compared with the text. It does not depend on the limit,
/// so that a short list is a prefix of a long one.
const SHORTLIST: usize = 32;
/// The most that a reply may ask for, and one to tell whether there are more.
const RANKED: usize = 101;
/// In the soft maximum, a passage counts 1/e as much as one whose cosine is higher by this.
const SOFTNESS: f32 = 0.05;

/// All that matching needs of a release and a caller.
#[derive(Clone, Copy)]
pub struct Ranker<'a> {
    pub db: &'a Database,
    pub matcher: &'a Matcher,
    pub passages: &'a PassageIndex,
    pub jargon: &'a Jargon,
    pub local_terms: &'a [LocalTerm],
    /// Without one, occupations are ranked by words only.
    pub embedder: Option<&'a Embedder>,
}

/// A text, read and compared with every occupation.
pub(super) struct Measured {
    pub reading: Reading,
    pub query: Query,
    pub wording: Wording,
    /// By occupation. Until `look_closer`, the centre of its passages stands in for each of them.
    pub signals: Vec<Signals>,
}

pub(super) struct Ranking {
    pub reading: Reading,
    pub query: Query,
    /// Occupations with their scores, best first. Empty if the references hold none of the text's words.
    pub best: Vec<(usize, f32)>,
    pub confidence: f32,
}

impl Ranker<'_> {
    pub(super) fn rank(&self, text: &str) -> Result<Ranking> {
        let mut measured = self.measure(text)?;
        if measured.signals.iter().all(|signals| signals[Signal::Words as usize] == 0.0) {
            return Ok(Ranking {
                reading: measured.reading,
                query: measured.query,
                best: Vec::new(),
                confidence: 0.0,
            });
        }
        let blended = FITTED.for_wording(measured.wording);
        let mut best = measured.best(&blended, RANKED);
        let shortlisted = SHORTLIST.min(best.len());
        let (shortlist, rest) = best.split_at_mut(shortlisted);
        let last_estimate = shortlist[shortlisted - 1].1;
        for (occupation, score) in shortlist.iter_mut() {
            self.look_closer(&mut measured, *occupation);
            *score = dot(&blended, &measured.signals[*occupation]);
        }
        shortlist.sort_unstable_by(best_first);
        // The rest keep their estimated order, below the shortlist.
        let overlap = (last_estimate - shortlist[shortlisted - 1].1).max(0.0);
        rest.iter_mut().for_each(|(_, score)| *score -= overlap);
        let (first, score) = best[0];
        // The confidence was fitted with the model. Words alone are never more than a weak match.
        let confidence = if measured.query.vector.is_some() {
            FITTED.confidence(score, &measured.signals[first])
        } else {
            CONFIDENT / 2.0
        };
        Ok(Ranking { reading: measured.reading, query: measured.query, best, confidence })
    }

    pub(super) fn rank_each(&self, texts: Vec<String>) -> Result<Vec<(String, Ranking)>> {
        texts.into_iter().map(|text| self.rank(&text).map(|ranking| (text, ranking))).collect()
    }

    pub(super) fn measure(&self, text: &str) -> Result<Measured> {
        let reading = self.jargon.read(text, self.local_terms);
        let mut signals = vec![Signals::default(); self.matcher.occupations.len()];
        let mut set = |signal: Signal, values: &[f32]| {
            signals
                .iter_mut()
                .zip(values)
                .for_each(|(signals, &value)| signals[signal as usize] = value)
        };
        set(
            Signal::EnlistedCodes,
            &self
                .matcher
                .occupations
                .iter()
                .map(|occupation| occupation.enlisted_codes)
                .collect::<Vec<_>>(),
        );

        let words = terms(&reading.text);
        set(
            Signal::WordPairs,
            &word_scores(&self.matcher.word_pairs, &counted(pairs(&words).collect()))?,
        );
        let words = counted(words);
        set(Signal::Words, &word_scores(&self.matcher.words, &words)?);

        let (mut vector, mut lean) = (None, 0.0);
        if let Some((embedder, meanings)) = self.embedder.zip(self.matcher.meanings.as_ref()) {
            let vector = vector.insert(QueryVector::new(embedder.embed(&reading.text)?));
            set(Signal::JobTitles, &meanings.job_titles.nearness(vector));
            set(Signal::MilitaryTitles, &meanings.military_titles.nearness(vector));
            let tasks = meanings.tasks.dots(vector);
            [Signal::Tasks, Signal::NearestTasks, Signal::Description]
                .into_iter()
                .for_each(|signal| set(signal, &tasks));
            lean = dot(&meanings.military_lean, vector.exact());
        }
        let jargon =
            reading.terms.iter().filter(|term| term.basis != Basis::Spelling).count() as f32;
        let wording = Wording {
            jargon: jargon / (jargon + 1.0),
            is_personal: is_personal(&reading.text),
            lean,
        };
        Ok(Measured { reading, query: Query { terms: words, vector }, wording, signals })
    }

    /// Compares the text with each of one occupation's passages.
    pub(super) fn look_closer(&self, measured: &mut Measured, occupation: usize) {
        let Some(cosines) = self.passage_cosines(&measured.query, occupation) else { return };
        let mean_odds = cosines.iter().map(|cosine| (cosine / SOFTNESS).exp()).sum::<f32>()
            / cosines.len() as f32;
        let signals = &mut measured.signals[occupation];
        signals[Signal::NearestTasks as usize] = SOFTNESS * mean_odds.ln();
        signals[Signal::Description as usize] = cosines[0];
    }

    pub(super) fn passage_cosines(&self, query: &Query, occupation: usize) -> Option<Vec<f32>> {
        let (vectors, vector) = self.passages.index.vectors.as_ref().zip(query.vector.as_ref())?;
        Some(
            self.matcher.occupations[occupation]
                .passages
                .iter()
                .map(|&document| vectors.dot(document as usize, vector))
                .collect(),
        )
    }
}

impl Measured {
    /// The `count` occupations with the best scores, in order.
    pub fn best(&self, weights: &Signals, count: usize) -> Vec<(usize, f32)> {
        let mut scored: Vec<(usize, f32)> =
            self.signals.iter().map(|signals| dot(weights, signals)).enumerate().collect();
        if scored.len() > count {
            scored.select_nth_unstable_by(count, best_first);
            scored.truncate(count);
        }
        scored.sort_unstable_by(best_first);
        scored
    }
}

/// Distinct terms, each weighted by the root of how often it occurs.
fn counted(mut terms: Vec<String>) -> WeightedTerms {
    terms.sort_unstable();
    terms.chunk_by(String::eq).map(|same| (same[0].clone(), (same.len() as f32).sqrt())).collect()
}

/// The root of BM25, so that long texts don't drown the other signals. It is measured in units of
/// the rarest possible word, so that one set of weights suits releases of any size.
fn word_scores(index: &LexicalIndex, terms: &WeightedTerms) -> Result<Vec<f32>> {
    let rarest = (index.document_count() as f32).ln_1p();
    Ok(index.scores(terms)?.into_iter().map(|score| (score / rarest).sqrt()).collect())
}

/// Whether the text is in the first person, or opens in the past tense as a bullet does.
fn is_personal(text: &str) -> bool {
    let mut words = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .peekable();
    words.peek().is_some_and(|first| first.ends_with("ed"))
        || words.any(|word| ["i", "me", "my", "we", "our"].contains(&word.as_str()))
}
