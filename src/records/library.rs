//! The library's tables. Its module gets these statements and no connection, so it can't reach a case.

use rusqlite::{Connection, Row, ToSql};

use super::audit::{self, Event};
use super::{Caller, Records, Time};
use crate::Result;
use crate::base::sql::Sql;

const SELECT: &str =
    "SELECT id, status, content, submitted_by, submitted_at, decided_by, decided_at
    FROM library_items";

/// One transaction on them.
#[derive(Clone, Copy)]
pub struct LibraryTables<'a>(&'a Connection);

/// Reads an item from the columns of `SELECT`.
type ReadItem<T> = fn(&Row) -> rusqlite::Result<T>;

impl Records {
    pub fn read_library<T>(&self, work: impl FnOnce(LibraryTables) -> Result<T>) -> Result<T> {
        self.read(|db| work(LibraryTables(db)))
    }

    /// A durable change, with its audit entry.
    pub fn change_library<T>(
        &self,
        caller: &Caller,
        event: Event,
        work: impl FnOnce(LibraryTables) -> Result<T>,
    ) -> Result<T> {
        self.write_as(caller, |db| {
            audit::record(db, caller, event).and_then(|()| work(LibraryTables(db)))
        })
    }

    /// A change after which no file holds the text that it removed.
    pub fn erase_from_library(
        &self,
        caller: &Caller,
        event: Event,
        work: impl FnOnce(LibraryTables) -> Result<()>,
    ) -> Result<()> {
        self.change_library(caller, event, work).and_then(|()| self.erased(()))
    }

    /// A vector for each of the item's passages. They can be made again, so a failure only goes to the log.
    pub fn cache_library_vectors(
        &self,
        id: &str,
        model: &str,
        vectors: impl Iterator<Item = impl ToSql>,
    ) {
        let sql =
            "UPDATE library_passages SET model = ?, vector = ? WHERE item_id = ? AND position = ?";
        self.cache(|db| {
            (1_u32..)
                .zip(vectors)
                .try_for_each(|(at, vector)| db.run(sql, (model, vector, id, at)).map(drop))
        });
    }
}

impl LibraryTables<'_> {
    /// Newest first.
    pub fn items<T>(self, status: Option<impl ToSql>, read: ReadItem<T>) -> Result<Vec<T>> {
        let sql = format!("{SELECT} WHERE ?1 IS NULL OR status = ?1 ORDER BY rowid DESC");
        self.0.rows(&sql, [status], read)
    }

    pub fn item<T>(self, id: &str, read: ReadItem<T>) -> Result<Option<T>> {
        self.0.row(&format!("{SELECT} WHERE id = ?"), [id], read)
    }

    pub fn texts(self, id: &str) -> Result<Vec<String>> {
        let sql = "SELECT text FROM library_passages WHERE item_id = ? ORDER BY position";
        self.0.rows(sql, [id], |row| row.get(0))
    }

    /// An item's vectors are written together, so a model has made all of them or none.
    pub fn vectors<T>(self, id: &str, model: &str, read: fn(&[u8]) -> T) -> Result<Vec<T>> {
        let sql =
            "SELECT vector FROM library_passages WHERE item_id = ? AND model = ? ORDER BY position";
        self.0.rows(sql, [id, model], |row| Ok(read(row.get_ref(0)?.as_blob()?)))
    }

    /// The library's revision, and the id of the item that made it.
    pub fn last_change(self) -> Result<Option<(u64, String)>> {
        let sql = "SELECT revision, item_id FROM library_revisions ORDER BY revision DESC LIMIT 1";
        self.0.row(sql, [], |row| Ok((row.get::<_, u32>(0)?.into(), row.get(1)?)))
    }

    pub fn insert(
        self,
        id: &str,
        status: impl ToSql,
        content: impl ToSql,
        by: &str,
        texts: &[String],
    ) -> Result<()> {
        let sql = "INSERT INTO library_items (id, status, content, submitted_by, submitted_at)
            VALUES (?, ?, ?, ?, ?)";
        self.0.run(sql, (id, status, content, by, Time::now()))?;
        let sql = "INSERT INTO library_passages (item_id, position, text) VALUES (?, ?, ?)";
        (1_u32..).zip(texts).try_for_each(|(at, text)| self.0.run(sql, (id, at, text)).map(drop))
    }

    pub fn set_status(self, id: &str, status: impl ToSql, by: Option<&str>) -> Result<()> {
        let sql =
            "UPDATE library_items SET status = ?, decided_by = ?, decided_at = ? WHERE id = ?";
        self.0.run(sql, (status, by, Time::now(), id)).map(drop)
    }

    pub fn delete(self, id: &str) -> Result<()> {
        self.0.run("DELETE FROM library_items WHERE id = ?", [id]).map(drop)
    }

    pub fn raise_revision(self, id: &str) -> Result<()> {
        self.0.run("INSERT INTO library_revisions (item_id) VALUES (?)", [id]).map(drop)
    }
}
