//! Reading a stored document's claims, and keeping their vectors up to date.

use super::{Document, Draft, document};
use crate::Result;
use crate::app::Context;
use crate::casework::evidence::{ClaimVectors, Claims, Judge};
use crate::records::CaseScope;
use crate::retrieval::Embedder;

/// The model that judges evidence, or a note on why there is none.
pub fn embedder(context: &Context) -> Result<&Embedder, &'static str> {
    // A case's vectors meet none of the release's, so it doesn't matter which model embedded that.
    if context.release.manifest.model.is_some()
        && let Ok(embedder) = context.app.embedder()
    {
        return Ok(embedder);
    }
    context.embedder()
}

pub(super) fn judge(context: &Context) -> Result<Judge<'_>> {
    Ok(Judge::new(context.release.indexes()?, &context.library.terms, embedder(context).ok()))
}

/// The vectors to store with a new document.
pub(super) fn embed(context: &Context, draft: &Draft) -> Result<ClaimVectors> {
    let mut vectors = ClaimVectors::default();
    judge(context)?.claims(draft.basis, &draft.evidence_texts(), &mut vectors)?;
    Ok(vectors)
}

/// What is missing from the document's vectors, as after a change of model, is embedded and stored.
pub(super) fn of_stored(
    context: &Context,
    case: &CaseScope,
    stored: &Document,
    mut vectors: ClaimVectors,
    revision: u32,
) -> Result<Claims> {
    let content = &stored.content;
    let claims = judge(context)?.claims(content.basis, &content.evidence_texts(), &mut vectors)?;
    if vectors.has_changed() {
        context
            .records()
            .cache_in_case(case, |db| document::replace_vectors(db, stored, &vectors, revision));
    }
    Ok(claims)
}

/// The passages that say that the veteran did something, in the order of the documents.
pub fn deed_quotes(
    context: &Context,
    case: &crate::records::CaseScope,
) -> Result<Vec<super::Quote>> {
    let mut quotes = super::Folder::read(context, case)?.attachable();
    quotes.retain(|quote| {
        crate::casework::evidence::deeds([quote.text.as_str()]).into_iter().next().is_some()
    });
    Ok(quotes)
}
