//! A case's stored documents.

use rusqlite::{Connection, Row, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CasePassage, Draft, Place, storage};
use crate::Result;
use crate::base::reply::{EvidenceLayer, Source};
use crate::base::sql::{Json, Sql};
use crate::documents::{Basis, MaskCounts, Names};
use crate::records::{CaseScope, Time};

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
    /// Whether an upload found it there already.
    #[serde(skip)]
    pub is_repeat: bool,
}

/// What a row keeps of a draft besides its name, basis and text.
#[derive(Serialize, Deserialize)]
pub(super) struct Layout {
    places: Vec<Place>,
    masked: MaskCounts,
    notes: Vec<String>,
    /// Format 1 has neither: its passages are marked as they are read, and it awaits masking.
    #[serde(default)]
    has_private_marks: bool,
    #[serde(default)]
    has_names_masked: bool,
}

/// Stores a document's changed text.
pub(super) fn rewrite(db: &Connection, case: &CaseScope, document: &Document) -> Result<()> {
    let Document { id, content, .. } = document;
    // An encoding tells of its passage, so it goes when the passage goes or changes.
    for passage in one(db, case, id)?.content.passages.iter().filter(|old| !content.holds(old)) {
        let sql = "DELETE FROM encodings WHERE document_id = ? AND passage = ?";
        db.run(sql, params![id, passage.place.number])?;
    }
    let (count, layout) = (content.passages.len() as u32, Layout::of(content));
    db.run(
        "UPDATE documents SET passage_count = ?, name = ?, text = ?, layout = ? WHERE id = ?",
        params![count, content.name, content.text, layout, id],
    )
    .map(drop)
}

/// In the order in which they were added.
pub(super) fn all(db: &Connection, case: &CaseScope) -> Result<Vec<Document>> {
    db.rows(&format!("{SELECT} ORDER BY rowid"), [case.id()], Document::from_row)
}

pub(super) fn one(db: &Connection, case: &CaseScope, id: &str) -> Result<Document> {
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
        Self {
            layer: EvidenceLayer::default(),
            source,
            id,
            added_by,
            added_at,
            content,
            is_repeat: false,
        }
    }
}

impl Layout {
    pub(super) fn of(draft: &Draft) -> Json<Self> {
        let places = draft.passages.iter().map(|passage| passage.place).collect();
        let (masked, notes) = (draft.masked.clone(), draft.notes.clone());
        Json(Self {
            places,
            masked,
            notes,
            has_private_marks: true,
            has_names_masked: !draft.needs_masking,
        })
    }

    fn into_draft(self, name: String, basis: Basis, text: String) -> Draft {
        let Self { places, masked, notes, has_private_marks, has_names_masked } = self;
        let (passages, names) = (CasePassage::cut(&text, places), Names::default());
        let mut draft = Draft {
            name,
            basis,
            passages,
            text,
            masked,
            notes,
            needs_masking: !has_names_masked,
            names,
        };
        if !has_private_marks {
            draft.mark_private_matters();
        }
        draft
    }
}
