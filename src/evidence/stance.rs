//! Which words of a passage say that the person did something.

use std::ops::Range;

use super::cues::{Cue, WORDING};
use crate::documents::MASK;
use crate::documents::patterns::Pattern;
use crate::text;

/// What a passage says, read by itself.
#[derive(Debug, Default)]
pub(super) struct Stance {
    /// The words that tell of the person's own deeds.
    pub done: String,
    /// Whether other words were set aside.
    pub is_qualified: bool,
    /// Whether watching is the only reason for that.
    pub only_watches: bool,
    /// Whether the deeds are no more than holding a post.
    pub names_a_post: bool,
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
        for clause in clauses(&cued) {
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
            is_qualified: done.len() < text.len(),
            only_watches: !cues.is_empty() && cues.iter().all(|cue| cue.watching),
            names_a_post: WORDING.post.is_in(&done)
                && !WORDING.work.is_in(&hide(&done, std::slice::from_ref(&WORDING.posting))),
            retracts: done.is_empty() && WORDING.retraction.is_in(&cued),
            asks,
            affirms: WORDING.affirmation.is_in(&cued),
            heads_plans: WORDING.heading_of_plans.is_in(&cued),
            is_heading: text.ends_with(':'),
            has_deed: WORDING.deed.is_in(&done),
            done,
        }
    }
}

/// For each passage of one document, whether those around it let its claim stand.
pub(super) fn standing(stances: &[Stance]) -> Vec<bool> {
    let mut under_plans = false;
    let stands = |(place, stance): (usize, &Stance)| {
        under_plans = stance.heads_plans || under_plans && !stance.is_heading && !stance.has_deed;
        let next = stances.get(place + 1);
        !under_plans
            && !next.is_some_and(|next| next.retracts)
            && (!stance.asks || next.is_some_and(|next| next.affirms))
    };
    stances.iter().enumerate().map(stands).collect()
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
        let found: Vec<_> = WORDING
            .cues
            .iter()
            .filter_map(|cue| Some((cue.patterns.spans(words).next()?, cue)))
            .collect();
        let Some((span, _)) = found.iter().min_by_key(|(span, _)| span.start) else {
            return kept.push(clause);
        };
        met.extend(found.iter().map(|(_, cue)| cue));
        if found.iter().any(|(_, cue)| cue.whole_clause) {
            return;
        }
        if WORDING.deed.is_in(&words[..span.start]) {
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
