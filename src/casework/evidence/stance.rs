//! Which words of a passage say that the person did something.

use std::ops::Range;

use super::cues::{Cue, WORDING};
use crate::base::patterns::Pattern;
use crate::base::text;
use crate::documents::MASK;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ClaimKind {
    Deed,
    /// Holding a post, which says less than doing its work.
    Post,
    /// It counts only for a duty that is itself to watch.
    Watching,
    /// Denied, planned, studied or done by another. It supports nothing.
    Disowned,
}

/// What a passage says, read by itself.
#[derive(Debug)]
pub(super) struct Stance {
    /// The words that tell of the person's own deeds.
    done: String,
    whole: String,
    /// Whether some words were set aside, and only because they tell of watching.
    only_watches: bool,
    names_a_post: bool,
    retracts: bool,
    asks: bool,
    affirms: bool,
    heads_plans: bool,
    is_heading: bool,
    has_deed: bool,
}

impl Stance {
    pub fn of(passage: &str) -> Self {
        let text = text::tidy(&passage.replace('’', "'").replace(MASK, " ")).into_owned();
        let cued = hide(&text, &WORDING.harmless);
        let (mut kept, mut cues) = (Vec::<Range<usize>>::new(), Vec::new());
        let asks = WORDING.question.is_in(&cued);
        let is_refused = WORDING.refused.is_in(&cued);
        for clause in clauses(&cued).into_iter().filter(|_| !is_refused) {
            let before = kept.len();
            if WORDING.retraction.is_in(&cued[clause.clone()]) {
                kept.clear();
                continue;
            }
            read_clause(&cued, clause, &mut kept, &mut cues);
            if kept.len() == before {
                kept.pop_if(|previous| WORDING.scene.is_in(&cued[previous.clone()]));
            }
        }
        let done: String = kept.into_iter().map(|part| &text[part]).collect();
        Self {
            only_watches: !cues.is_empty() && cues.iter().all(|cue| cue.watching),
            names_a_post: WORDING.post.is_in(&done)
                && !WORDING.work.is_in(&hide(&done, std::slice::from_ref(&WORDING.posting))),
            retracts: done.is_empty() && WORDING.retraction.is_in(&cued) && !is_refused,
            asks,
            affirms: WORDING.affirmation.is_in(&cued),
            heads_plans: WORDING.heading_of_plans.is_in(&cued),
            is_heading: text.ends_with(':'),
            has_deed: WORDING.deed.is_in(&done),
            done,
            whole: text,
        }
    }

    pub fn claims(&self) -> impl Iterator<Item = (&str, ClaimKind)> {
        let kind = if self.names_a_post { ClaimKind::Post } else { ClaimKind::Deed };
        let done = (!self.done.is_empty()).then_some((self.done.as_str(), kind));
        let kind = if self.only_watches { ClaimKind::Watching } else { ClaimKind::Disowned };
        let whole = (self.only_watches || done.is_none()).then_some((self.whole.as_str(), kind));
        done.into_iter().chain(whole)
    }
}

/// What one document's passages say that the person did, without what was denied, planned or watched.
pub fn deeds<'a>(passages: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let stances: Vec<Stance> = passages.into_iter().map(Stance::of).collect();
    let done = standing(&stances).filter(|&(_, stands)| stands).map(|(stance, _)| &stance.done);
    done.filter(|done| !done.is_empty()).cloned().collect()
}

/// Each passage of one document, and whether those around it let it stand.
pub(super) fn standing(stances: &[Stance]) -> impl Iterator<Item = (&Stance, bool)> {
    let mut under_plans = false;
    stances.iter().enumerate().map(move |(place, stance)| {
        let ends_plans = stance.is_heading || stance.has_deed;
        under_plans = stance.heads_plans || (under_plans && !ends_plans);
        let next = stances.get(place + 1);
        let is_retracted = next.is_some_and(|next| next.retracts);
        let is_unanswered = stance.asks && !next.is_some_and(|next| next.affirms);
        (stance, !(under_plans || is_retracted || is_unanswered))
    })
}

/// The text with what the patterns find overwritten, so that every place in it stays the same.
fn hide(text: &str, patterns: &[Pattern]) -> String {
    let mut hidden = text.to_owned();
    for span in patterns.iter().flat_map(|pattern| pattern.spans(text)) {
        hidden.replace_range(span.clone(), &"~".repeat(span.len()));
    }
    hidden
}

fn clauses(text: &str) -> Vec<Range<usize>> {
    let breaks = WORDING.breaks.iter().flat_map(|pattern| pattern.spans(text));
    let mut edges: Vec<usize> = breaks.map(|span| span.start).chain([0, text.len()]).collect();
    edges.sort_unstable();
    edges.dedup();
    edges.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Adds the parts of a clause that no cue reaches, and the cues that it met.
fn read_clause(
    text: &str,
    mut clause: Range<usize>,
    kept: &mut Vec<Range<usize>>,
    met: &mut Vec<&'static Cue<Pattern>>,
) {
    loop {
        let words = &text[clause.clone()];
        let found: Vec<_> =
            WORDING.cues.iter().filter_map(|cue| Some((cue.find(words)?, cue))).collect();
        let Some((span, _)) = found.iter().min_by_key(|(span, _)| span.start) else {
            return kept.push(clause);
        };
        met.extend(found.iter().map(|(_, cue)| cue));
        if found.iter().any(|(_, cue)| cue.whole_clause) {
            return;
        }
        let before = &words[..span.start];
        if WORDING.deed.is_in(before) && !WORDING.scene.is_in(before) {
            kept.push(clause.start..clause.start + span.start);
        }
        match WORDING.resumes.spans(&words[span.end..]).next() {
            Some(next) if found.iter().all(|(_, other)| other.resumable) => {
                clause.start += span.end + next.start;
            }
            _ => return,
        }
    }
}
