//! Finding any passage of a case that could be attached to a row, whatever the judge makes of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::app::Context;
use crate::base::text;
use crate::casework::cases::{self, Duty, Folder, Quote};
use crate::records::CaseScope;
use crate::retrieval::terms;
use crate::{Error, Result};

const MAX_WORDS_CHARS: usize = 2000;
const USUAL_LIMIT: usize = 10;
const MAX_LIMIT: usize = 100;
/// A typed word at least this long also finds the words that start with it.
const MIN_PREFIX_BYTES: usize = 4;

#[derive(Debug, clap::Args, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseSearch {
    /// Words that the passage holds, or what it means.
    pub words: String,
    /// From 1 to 100. 10 unless given.
    #[arg(long)]
    pub limit: Option<usize>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct FoundPassages {
    /// The best first. None is private, a form's wording or from a standard description.
    pub results: Vec<Quote>,
    /// How many there are in all.
    pub total: usize,
}

/// First the passages that hold every word, then those that the judge finds, then those that hold some.
pub fn search_case(
    context: &Context,
    case: &CaseScope,
    search: &CaseSearch,
) -> Result<FoundPassages> {
    let words = text::one_line("words", &search.words, MAX_WORDS_CHARS)?;
    let limit = search.limit.unwrap_or(USUAL_LIMIT);
    if !(1..=MAX_LIMIT).contains(&limit) {
        return Err(Error::invalid(format!("`limit`: it should be from 1 to {MAX_LIMIT}.")));
    }
    let mut by_words = shares(context, &words, Folder::read(context, case)?.attachable())?;
    by_words.retain(|(share, _)| *share > 0.0);
    by_words.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    let with_some = by_words.split_off(by_words.partition_point(|(share, _)| *share >= 1.0));
    let judged = cases::check(context, case, &Duty { text: words, task_id: None })?;
    let by_meaning =
        judged.quotes.into_iter().chain(judged.faint).filter(|quote| quote.passage.is_some());
    let quote = |(_, quote)| quote;
    let all =
        by_words.into_iter().map(quote).chain(by_meaning).chain(with_some.into_iter().map(quote));
    let mut seen = rustc_hash::FxHashSet::default();
    // The same words on another's authority are worth attaching too.
    let is_new = |quote: &Quote| seen.insert((text::squash(&quote.text), quote.basis.as_str()));
    let mut results: Vec<_> = all.filter(is_new).collect();
    let total = results.len();
    results.truncate(limit);
    Ok(FoundPassages { results, total })
}

/// Each passage with the share of the words that it or its glossary reading holds. A rarer word in the case counts more.
fn shares(context: &Context, words: &str, passages: Vec<Quote>) -> Result<Vec<(f32, Quote)>> {
    let (jargon, mut wanted) = (&context.release.indexes()?.jargon, terms(words));
    wanted.sort_unstable();
    wanted.dedup();
    let holds = |quote: &Quote| -> Vec<bool> {
        let reading = jargon.read(&quote.text, &context.library.terms).expanded;
        let own = terms(&format!("{} {reading}", quote.text));
        let is_held = |word: &String| {
            own.iter()
                .any(|own| own == word || (word.len() >= MIN_PREFIX_BYTES && own.starts_with(word)))
        };
        wanted.iter().map(is_held).collect()
    };
    let held: Vec<Vec<bool>> = passages.iter().map(holds).collect();
    let rarity = |word: usize| {
        let holding = held.iter().filter(|held| held[word]).count();
        (1.0 + held.len() as f32 / (1.0 + holding as f32)).ln()
    };
    let rarities: Vec<f32> = (0..wanted.len()).map(rarity).collect();
    let whole = rarities.iter().sum::<f32>().max(f32::EPSILON);
    let share = |held: &Vec<bool>| {
        let own = rarities.iter().zip(held).filter(|(_, is_held)| **is_held);
        own.map(|(rarity, _)| rarity).sum::<f32>() / whole
    };
    Ok(held.iter().map(share).zip(passages).collect())
}
