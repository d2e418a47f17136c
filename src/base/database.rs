//! Read-only access to a release's reference database.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, Params, Row};

use crate::Result;
use crate::base::importer::Importer;
use crate::base::pool::{Lease, Pool};
use crate::base::reply::Source;
use crate::base::sql::Sql;

pub struct Database {
    path: PathBuf,
    connections: Pool<Connection>,
    sources: BTreeMap<String, Source>,
}

impl Database {
    /// `sources` are those that the database holds, by importer id.
    pub fn open(path: &Path, sources: BTreeMap<String, Source>) -> Self {
        let file = path.to_owned();
        // Unbounded, so that a thread that holds one connection never waits for a second.
        let connections = Pool::with_capacity(usize::MAX, move |_| connect_read_only(&file));
        Self { path: path.to_owned(), connections, sources }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// `None` until that source has been imported.
    pub fn source(&self, importer: &Importer) -> Option<&Source> {
        self.source_by_id(importer.id)
    }

    pub fn source_by_id(&self, id: &str) -> Option<&Source> {
        self.sources.get(id)
    }

    pub fn connection(&self) -> Result<Lease<'_, Connection>> {
        self.connections.lease()
    }

    /// Every row of a parameterized query.
    pub fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.connection()?.rows(sql, params, read)
    }

    /// The first row of a parameterized query.
    pub fn row<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        self.connection()?.row(sql, params, read)
    }
}

pub fn connect_read_only(path: &Path) -> Result<Connection> {
    let connection = Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    // Nothing writes to a release, so keeping the shared lock saves each query its system calls.
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    // Otherwise SQLite plans some statements again for each new value that is bound.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}
