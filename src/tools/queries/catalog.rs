//! The tables of the reference database, and their columns.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Rows, select};
use crate::base::database::Database;
use crate::base::named::named_enum;
use crate::{Error, Result};

named_enum! {
    /// There is one schema. Clients written for other databases know it by other names.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Schema {
        Main = "main" | "public" | "reference" | "default",
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Table {
    pub name: String,
    pub row_count: i64,
    pub columns: Vec<Column>,
    /// The statement that created it, whose comments explain the columns.
    pub definition: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Column {
    pub name: String,
    /// Empty where the column holds values of several types.
    pub r#type: String,
    pub nullable: bool,
    pub primary_key: bool,
}

impl Table {
    pub fn all(db: &Database) -> Result<Vec<Self>> {
        definitions(db)?.into_iter().map(|(name, sql)| Self::read(db, name, sql)).collect()
    }

    pub fn named(db: &Database, typed: &str) -> Result<Self> {
        let mut tables = definitions(db)?;
        let Some(place) =
            tables.iter().position(|(name, _)| name.eq_ignore_ascii_case(typed.trim()))
        else {
            let names: Vec<&str> = tables.iter().map(|(name, _)| name.as_str()).collect();
            return Err(Error::invalid(format!(
                "`table_name`: it should be one of {}.",
                names.join(", ")
            )));
        };
        let (name, definition) = tables.swap_remove(place);
        Self::read(db, name, definition)
    }

    /// One page of rows, in the order of the table's key.
    pub fn page(&self, db: &Database, offset: u32, limit: usize) -> Result<Rows> {
        let sql =
            format!("SELECT * FROM {} NOT INDEXED LIMIT -1 OFFSET {offset}", quoted(&self.name));
        select(db, &sql, limit)
    }

    fn read(db: &Database, name: String, definition: String) -> Result<Self> {
        let sql = "SELECT name, type, NOT \"notnull\" AND pk = 0, pk > 0 FROM pragma_table_info(?)";
        let columns = db.rows(sql, [&name], |row| {
            let (name, r#type, nullable, primary_key) = row.try_into()?;
            Ok(Column { name, r#type, nullable, primary_key })
        })?;
        let count = format!("SELECT count(*) FROM {}", quoted(&name));
        let row_count = db.row(&count, [], |row| row.get(0))?.unwrap_or(0);
        Ok(Self { name, row_count, columns, definition })
    }
}

fn definitions(db: &Database) -> Result<Vec<(String, String)>> {
    let sql = "SELECT name, sql FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name";
    db.rows(sql, [], |row| row.try_into())
}

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
