//! A case's stored documents.

use rayon::prelude::*;
use rusqlite::{Connection, Row, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Draft, Passage, Place, findings, storage};
use crate::Result;
use crate::app::Context;
use crate::documents::{Basis, MaskCounts};
use crate::evidence::Judge;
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

#[derive(Serialize, Deserialize)]
struct Layout {
    places: Vec<Place>,
    masked: MaskCounts,
    notes: Vec<String>,
}

/// Prepares each passage for checking, on every core, and stores the document.
pub fn add_document(context: &Context, case: &CaseControl, draft: &Draft) -> Result<Document> {
    let judge = judge(context)?;
    let prepared = draft.passages.par_iter().map(|passage| judge.prepare(&passage.text));
    let prepared = pack(&prepared.collect::<Result<Vec<_>>>()?);
    let (id, count) = (new_id(), draft.passages.len());
    storage::change(context, case, Event::new("document.add").about(&id), |db| {
        let sql = "SELECT passage_count FROM documents WHERE case_id = ?";
        let counts = db.rows(sql, [case.id()], |row| Ok(row.get::<_, u32>(0)? as usize))?;
        storage::within_limit(counts.len() + 1, MAX_DOCUMENTS, "documents")?;
        storage::within_limit(counts.iter().sum::<usize>() + count, MAX_PASSAGES, "passages")?;
        let Draft { name, basis, text, .. } = draft;
        let (by, at, layout) = (case.counselor(), Time::now(), Layout::of(draft));
        db.run(
            "INSERT INTO documents
                (id, case_id, basis, added_by, added_at, passage_count, name, text, layout, prepared)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, case.id(), basis, by, at, count as u32, name, text, layout, prepared],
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
        let before = one(db, case, id)?.content;
        let after = before.clone().without(numbers)?;
        let prepared: Vec<Vec<u8>> = (before.passages.iter().zip(prepared(db, id)?))
            .filter_map(|(passage, bytes)| after.passage(passage.place.number).map(|_| bytes))
            .collect();
        db.run(
            "UPDATE documents SET passage_count = ?, text = ?, layout = ?, prepared = ? WHERE id = ?",
            params![prepared.len() as u32, after.text, Layout::of(&after), pack(&prepared), id],
        )?;
        findings::delete_quoting(db, id, numbers.iter().copied())?;
        one(db, case, id)
    })
}

/// Deletes a document for good, with the findings that quote it.
pub fn delete_document(context: &Context, case: &CaseControl, id: &str) -> Result<()> {
    storage::erase(context, case, Event::new("document.delete").about(id), |db| {
        storage::delete_part(db, case, "documents", id)
    })
}

pub(super) fn judge(context: &Context) -> Result<Judge<'_>> {
    Ok(Judge::new(context.release.indexes()?, &context.library.terms, context.embedder().ok()))
}

/// In the order in which they were added.
pub(super) fn all(db: &Connection, case: &CaseScope) -> Result<Vec<Document>> {
    db.rows(&format!("{SELECT} ORDER BY rowid"), [case.id()], Document::from_row)
}

/// What the judge prepared for each of a document's passages.
pub(super) fn prepared(db: &Connection, id: &str) -> Result<Vec<Vec<u8>>> {
    let sql = "SELECT prepared FROM documents WHERE id = ?";
    Ok(db.query_row(sql, [id], |row| Ok(unpack(row.get_ref(0)?.as_blob()?)))?)
}

fn one(db: &Connection, case: &CaseScope, id: &str) -> Result<Document> {
    let document = db.row(&format!("{SELECT} AND id = ?"), [case.id(), id], Document::from_row)?;
    document.ok_or_else(|| storage::missing("document"))
}

impl Document {
    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let (id, basis, added_by, added_at, name, text, Json(layout)): (
            _,
            _,
            _,
            Time,
            String,
            String,
            _,
        ) = row.try_into()?;
        let Layout { places, masked, notes } = layout;
        let (layer, source) = (EvidenceLayer::default(), Source::new(&name, &added_at.date()));
        let content =
            Draft { name, basis, passages: Passage::cut(&text, places), text, masked, notes };
        Ok(Self { layer, source, id, added_by, added_at, content })
    }
}

impl Layout {
    fn of(draft: &Draft) -> Json<Self> {
        let places = draft.passages.iter().map(|passage| passage.place).collect();
        Json(Self { places, masked: draft.masked.clone(), notes: draft.notes.clone() })
    }
}

/// Each part after its length.
fn pack(parts: &[Vec<u8>]) -> Vec<u8> {
    let mut packed = Vec::new();
    for part in parts {
        packed.extend((part.len() as u32).to_le_bytes());
        packed.extend(part);
    }
    packed
}

fn unpack(mut packed: &[u8]) -> Vec<Vec<u8>> {
    let next = || {
        let (length, rest) = packed.split_first_chunk()?;
        let (part, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        packed = rest;
        Some(part.to_vec())
    };
    std::iter::from_fn(next).collect()
}
