//! The passages of the library's references, and their vectors.

use rusqlite::Connection;

use crate::Result;
use crate::base::sql::Sql;
use crate::records::Records;
use crate::retrieval::{self, Embedder};

pub(super) fn insert(db: &Connection, item_id: &str, texts: &[String]) -> Result<()> {
    let sql = "INSERT INTO library_passages (item_id, position, text) VALUES (?, ?, ?)";
    for (position, text) in (1_u32..).zip(texts) {
        db.run(sql, (item_id, position, text))?;
    }
    Ok(())
}

pub(super) fn texts(db: &Connection, item_id: &str) -> Result<Vec<String>> {
    let sql = "SELECT text FROM library_passages WHERE item_id = ? ORDER BY position";
    db.rows(sql, [item_id], |row| row.get(0))
}

/// A vector for each of the item's passages. If this model has made none yet, they are made and stored.
pub(super) fn vectors(
    records: &Records,
    embedder: &Embedder,
    item_id: &str,
) -> Result<Vec<Vec<f32>>> {
    let model = embedder.fingerprint();
    // An item's vectors are written together, so a model has made all of them or none.
    let select = "SELECT vector FROM library_passages
        WHERE item_id = ? AND model = ? ORDER BY position";
    let read = |row: &rusqlite::Row| Ok(retrieval::from_bytes(row.get_ref(0)?.as_blob()?));
    let stored = records.read(|db| db.rows(select, [item_id, model], read))?;
    if !stored.is_empty() {
        return Ok(stored);
    }
    let vectors = embedder.embed_each(&records.read(|db| texts(db, item_id))?)?;
    let update = "UPDATE library_passages SET model = ?, vector = ?
        WHERE item_id = ? AND position = ?";
    records.cache(|db| {
        for (position, vector) in (1_u32..).zip(&vectors) {
            db.run(update, (model, retrieval::to_bytes(vector), item_id, position))?;
        }
        Ok(())
    });
    Ok(vectors)
}
