//! How a full disk is reported.

use dutyref::Error;
use rusqlite::{Connection, ffi};

use crate::support::assert_has;

#[test]
fn a_full_disk_is_named_whichever_library_met_it() {
    let db = Connection::open_in_memory().unwrap();
    let no_page = db.execute_batch("PRAGMA max_page_count = 1; CREATE TABLE t (a)").unwrap_err();
    let no_index = ffi::Error::new(ffi::SQLITE_IOERR_SHMSIZE);
    let no_index = rusqlite::Error::SqliteFailure(no_index, Some("disk I/O error".into()));
    for fault in [no_page, no_index].map(Error::from) {
        assert_has(fault.to_string(), "the disk is full");
        assert!(fault.is_disk_full());
    }
    let no_room = anyhow::Error::from(std::io::Error::from(std::io::ErrorKind::StorageFull));
    let no_room = Error::from(no_room.context("could not write /private"));
    assert_eq!(no_room.public_message(), "The server's disk is full.");
    assert!(!Error::from(db.execute_batch("nonsense").unwrap_err()).is_disk_full());
}
