//! A case's stored documents.

use rusqlite::{Connection, Row, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Draft, Passage, Place, claims, findings, storage};
use crate::Result;
use crate::app::Context;
use crate::documents::{Basis, MaskCounts};
use crate::evidence::ClaimVectors;
use crate::records::audit::Event;
use crate::records::{CaseControl, CaseScope, Time, new_id};
use crate::reply::{EvidenceLayer, Source};
use crate::sql::{Json, Sql};

const MAX_DOCUMENTS: usize = 200;
const MAX_PASSAGES: usize = 20_000;
const SELECT: &str =
    "SELECT id, basis, added_by, added_at, name, text, layout FROM documents WHERE case_id = ?";

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Document {
    pub layer: EvidenceLayer,
    /// The document's name, and the day that it was added.
    pub source: Source,
    pub id: String,
    pub added_by: String,
    pub added_at: Time,
    #[serde(flatten)]
    pub content: Draft,
}

/// What a row keeps of a draft besides its name, basis and text.
#[derive(Serialize, Deserialize)]
struct Layout {
    places: Vec<Place>,
    masked: MaskCounts,
    notes: Vec<String>,
}

/// Embeds the document's claims, on every core, and stores it.
pub fn add_document(context: &Context, case: &CaseControl, draft: &Draft) -> Result<Document> {
    storage::read(context, case, |db| require_room(db, case, draft))?;
    let vectors = claims::embed(context, draft)?.to_bytes();
    let (id, count) = (new_id(), draft.passages.len());
    storage::change(context, case, Event::new("document.add").about(&id), |db| {
        require_room(db, case, draft)?;
        let Draft { name, basis, text, .. } = draft;
        let (by, at, layout) = (case.counselor(), Time::now(), Layout::of(draft));
        db.run(
            "INSERT INTO documents
                (id, case_id, basis, added_by, added_at, passage_count, name, text, layout, vectors)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, case.id(), basis, by, at, count as u32, name, text, layout, vectors],
        )?;
        one(db, case, &id)
    })
}

pub fn read_document(context: &Context, case: &CaseScope, id: &str) -> Result<Document> {
    storage::read(context, case, |db| one(db, case, id))
}

/// Corrects whose word a document is. A standard description supports no finding, so those that quote it go.
pub fn set_basis(
    context: &Context,
    case: &CaseControl,
    id: &str,
    basis: Basis,
) -> Result<Document> {
    storage::erase(context, case, Event::new("document.set_basis").about(id), |db| {
        let passages = one(db, case, id)?.content.passages;
        db.run("UPDATE documents SET basis = ? WHERE id = ?", params![basis, id])?;
        if !basis.describes_the_person() {
            findings::move_rejections(db, case, id, |_| true)?;
            findings::delete_quoting(db, id, passages.iter().map(|passage| passage.place.number))?;
        }
        one(db, case, id)
    })
}

/// Cuts passages out of a document for good, with the findings that quote them.
pub fn drop_passages(
    context: &Context,
    case: &CaseControl,
    id: &str,
    numbers: &[u32],
) -> Result<Document> {
    storage::erase(context, case, Event::new("document.drop_passages").about(id), |db| {
        let kept = one(db, case, id)?.content.without(numbers)?;
        findings::move_rejections(db, case, id, |number| kept.passage(number).is_none())?;
        // A vector tells of its text. The next check makes those of the kept passages again.
        db.run(
            "UPDATE documents SET passage_count = ?, text = ?, layout = ?, vectors = x''
             WHERE id = ?",
            params![kept.passages.len() as u32, kept.text, Layout::of(&kept), id],
        )?;
        findings::delete_quoting(db, id, numbers.iter().copied())?;
        one(db, case, id)
    })
}

/// Deletes a document for good, with the findings that quote it.
pub fn delete_document(context: &Context, case: &CaseControl, id: &str) -> Result<()> {
    storage::erase(context, case, Event::new("document.delete").about(id), |db| {
        findings::move_rejections(db, case, id, |_| true)?;
        storage::delete_part(db, case, "documents", id)
    })
}

/// In the order in which they were added.
pub(super) fn all(db: &Connection, case: &CaseScope) -> Result<Vec<Document>> {
    db.rows(&format!("{SELECT} ORDER BY rowid"), [case.id()], Document::from_row)
}

pub(super) fn vectors(db: &Connection, document: &Document) -> Result<ClaimVectors> {
    let read = |row: &Row| Ok(ClaimVectors::from_bytes(row.get_ref(0)?.as_blob()?));
    Ok(db.query_row("SELECT vectors FROM documents WHERE id = ?", [&document.id], read)?)
}

/// Does nothing if a passage has been dropped since the document was read, so that its vector stays gone.
pub(super) fn replace_vectors(
    db: &Connection,
    document: &Document,
    vectors: &ClaimVectors,
) -> Result<()> {
    db.run(
        "UPDATE documents SET vectors = ? WHERE id = ? AND passage_count = ?",
        params![vectors.to_bytes(), document.id, document.content.passages.len() as u32],
    )
    .map(drop)
}

fn require_room(db: &Connection, case: &CaseScope, draft: &Draft) -> Result<()> {
    let sql = "SELECT passage_count FROM documents WHERE case_id = ?";
    let counts = db.rows(sql, [case.id()], |row| Ok(row.get::<_, u32>(0)? as usize))?;
    storage::within_limit(counts.len() + 1, MAX_DOCUMENTS, "documents")?;
    let passages = counts.iter().sum::<usize>() + draft.passages.len();
    storage::within_limit(passages, MAX_PASSAGES, "passages")
}

fn one(db: &Connection, case: &CaseScope, id: &str) -> Result<Document> {
    let document = db.row(&format!("{SELECT} AND id = ?"), [case.id(), id], Document::from_row)?;
    document.ok_or_else(|| storage::missing("document"))
}

impl Document {
    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let (id, basis, added_by, added_at, name, text, Json(layout)) = row.try_into()?;
        Ok(Self::new(id, added_by, added_at, Layout::into_draft(layout, name, basis, text)))
    }

    fn new(id: String, added_by: String, added_at: Time, content: Draft) -> Self {
        let source = Source::new(&content.name, &added_at.date());
        Self { layer: EvidenceLayer::default(), source, id, added_by, added_at, content }
    }
}

impl Layout {
    fn of(draft: &Draft) -> Json<Self> {
        let places = draft.passages.iter().map(|passage| passage.place).collect();
        Json(Self { places, masked: draft.masked.clone(), notes: draft.notes.clone() })
    }

    fn into_draft(self, name: String, basis: Basis, text: String) -> Draft {
        let Self { places, masked, notes } = self;
        Draft { name, basis, passages: Passage::cut(&text, places), text, masked, notes }
    }
}
