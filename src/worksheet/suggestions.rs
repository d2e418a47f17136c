//! The occupations that a case's evidence points to.

use serde_json::json;

use crate::app::Context;
use crate::cases::{Folder, Status};
use crate::matching::{Explanation, Matches};
use crate::records::CaseScope;
use crate::reply::{Outcome, Reply};
use crate::tools::match_occupations::MatchOccupations;
use crate::{Result, evidence, text, tools};

/// A longer case is sampled evenly, since each deed is embedded again.
const MAX_DEEDS: usize = 150;
const MAX_DEED_CHARS: usize = 300;

/// Ranks occupations by what the veteran is said to have done. The results say nothing about the veteran.
pub fn suggest_occupations(context: &Context, case: &CaseScope, limit: usize) -> Result<Matches> {
    let deeds = deeds(&Folder::read(context, case)?);
    if deeds.is_empty() {
        return Ok(Reply::new(Outcome::NotFound, Vec::new(), Explanation::default()).with_note(
            "No document of this case tells of the veteran's own work yet. Add an evaluation, or paste notes.",
        ));
    }
    let sample = deeds.iter().step_by(deeds.len().div_ceil(MAX_DEEDS));
    let bullets: Vec<_> =
        sample.map(|deed| format!("- {}", text::shorten(deed, MAX_DEED_CHARS))).collect();
    tools::call::<MatchOccupations>(context, json!({"duty": bullets.join("\n"), "limit": limit}))
}

fn deeds(folder: &Folder) -> Vec<String> {
    let own = folder.documents.iter().map(|document| &document.content);
    let written = own.filter(|content| content.basis.describes_the_person()).flat_map(|content| {
        evidence::deeds(content.passages.iter().map(|passage| passage.text.as_str()))
    });
    let confirmed = folder.findings.iter().filter(|finding| finding.status == Status::Confirmed);
    let answers = confirmed.filter(|finding| !finding.quotes_a_passage()).flat_map(|f| &f.quote);
    let mut seen = rustc_hash::FxHashSet::default();
    let deeds = written.chain(answers.flat_map(|answer| evidence::deeds([answer.text.as_str()])));
    deeds.filter(|deed| seen.insert(deed.clone())).collect()
}
