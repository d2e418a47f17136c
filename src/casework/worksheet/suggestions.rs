//! The occupations that a case's evidence points to.

use std::collections::BTreeSet;

use parking_lot::{Condvar, Mutex};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::app::Context;
use crate::base::onet_code::OnetCode;
use crate::base::reply::{Outcome, Source};
use crate::base::text;
use crate::casework::cases::{self, StoredSuggestions};
use crate::records::CaseScope;
use crate::references::matching::OccupationMatch;
use crate::references::onet;
use crate::retrieval::{Embedder, TextKey, TrainedJudge, text_key};

/// A longer case is sampled evenly, since each deed is embedded.
const MAX_DEEDS: usize = 150;
const MAX_DEED_CHARS: usize = 300;

/// They say nothing about the veteran, and hold none of the case's words.
#[derive(Debug, Serialize, Deserialize)]
pub struct Suggestions {
    pub outcome: Outcome,
    pub results: Vec<Suggestion>,
    pub notes: Vec<String>,
    /// Stands for all that they depend on besides the case.
    ranker: TextKey,
    /// Stands for the deeds that they were made from.
    deeds: TextKey,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Suggestion {
    pub onet_code: OnetCode,
    pub title: String,
    /// The occupation's task or description that is nearest to the deeds.
    pub passage: Option<String>,
}

/// Ranks occupations by what the veteran is said to have done, or reads the ranking that was stored.
pub fn suggest_occupations(
    context: &Context,
    case: &CaseScope,
    limit: usize,
) -> Result<Suggestions> {
    let _turn = Turn::wait_for(case);
    let mut stored = StoredSuggestions::<Suggestions>::read(context, case)?;
    let ranker = ranker_key(context, limit);
    let mut last = stored.last.take().filter(|last| last.ranker == ranker);
    if let Some(current) = last.take_if(|_| stored.is_current) {
        return Ok(current);
    }
    let bullets = bullets(&cases::deeds(context, case, MAX_DEEDS)?);
    // Most changes, such as a decision on a passage, leave the deeds as they were.
    let suggestions = match last.filter(|last| last.deeds == text_key(&bullets)) {
        Some(unchanged) => unchanged,
        None => Suggestions::rank(context, &bullets, limit)?,
    };
    stored.replace(context, case, &suggestions);
    Ok(suggestions)
}

impl Suggestions {
    /// Of every result.
    pub fn source(context: &Context) -> Option<&Source> {
        context.release.db.source(&onet::IMPORTER)
    }

    fn rank(context: &Context, bullets: &str, limit: usize) -> Result<Self> {
        let (ranker, deeds) = (ranker_key(context, limit), text_key(bullets));
        if bullets.is_empty() {
            let note = "No document of this case tells of the veteran's own work yet. Add an evaluation, or paste notes.";
            let (outcome, notes) = (Outcome::NotFound, vec![note.into()]);
            return Ok(Self { outcome, results: Vec::new(), notes, ranker, deeds });
        }
        let mut found = context.ranker()?.match_duty(bullets, None, limit)?;
        found.notes.extend(context.embedder().err().map(Into::into));
        let suggestion = |OccupationMatch { onet_code, title, passages, .. }| Suggestion {
            onet_code,
            title,
            passage: passages.into_iter().next().map(|passage| passage.text),
        };
        let results = found.results.into_iter().map(suggestion).collect();
        let notes = found.notes.into_iter().map(|note| note.text).collect();
        Ok(Self { outcome: found.outcome, results, notes, ranker, deeds })
    }
}

/// Of the library, only the glossary terms bear on a ranking.
fn ranker_key(context: &Context, limit: usize) -> TextKey {
    let model = context.embedder().map_or_else(|why_not| why_not, Embedder::fingerprint);
    let judge = cases::trained_judge(context).map_or("", TrainedJudge::fingerprint);
    let limit = limit.to_string();
    let mut parts = vec![env!("CARGO_PKG_VERSION"), &context.release.id, model, judge, &limit];
    parts.extend(context.library.terms.iter().flat_map(|local| [&*local.term, &*local.meaning]));
    text_key(&parts.join("\n"))
}

fn bullets(deeds: &[String]) -> String {
    let bullet = |deed: &String| format!("- {}", text::shorten(deed, MAX_DEED_CHARS));
    deeds.iter().map(bullet).collect::<Vec<_>>().join("\n")
}

/// One view of a case at a time, so that those that arrive together read what the first has stored.
struct Turn<'a>(&'a CaseScope);

static CASES_IN_HAND: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
static TURN_ENDED: Condvar = Condvar::new();

impl<'a> Turn<'a> {
    fn wait_for(case: &'a CaseScope) -> Self {
        TURN_ENDED.wait_while(&mut CASES_IN_HAND.lock(), |cases| !cases.insert(case.id().into()));
        Self(case)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        CASES_IN_HAND.lock().remove(self.0.id());
        TURN_ENDED.notify_all();
    }
}
