-- What format 2 changes in the library: an item can be deleted without a trace.
--
-- The text moves behind a `padding` column, for the reason that 1-cases.sql gives. Dropping
-- the old tables clears their pages whole, with any stale copies in them.

ALTER TABLE library_passages RENAME TO unpadded_passages;
ALTER TABLE library_items RENAME TO unpadded_items;
DROP INDEX library_items_by_status;

CREATE TABLE library_items (
    id           TEXT PRIMARY KEY,
    status       TEXT NOT NULL,    -- in_review, approved, rejected or retired
    submitted_by TEXT NOT NULL,
    submitted_at INTEGER NOT NULL,
    decided_by   TEXT,
    decided_at   INTEGER,
    padding      BLOB NOT NULL DEFAULT (zeroblob(1024)),
    content      TEXT NOT NULL     -- JSON, tagged with its kind
);
CREATE INDEX library_items_by_status ON library_items (status);

CREATE TABLE library_passages (
    item_id  TEXT NOT NULL REFERENCES library_items ON DELETE CASCADE,
    position INTEGER NOT NULL,
    model    TEXT,                 -- the fingerprint of the model that made the vector
    padding  BLOB NOT NULL DEFAULT (zeroblob(1024)),
    text     TEXT NOT NULL,
    vector   BLOB,                 -- little-endian f32
    PRIMARY KEY (item_id, position)
);

-- Each time that an item entered or left the approved library. It outlives the item.
CREATE TABLE library_revisions (
    revision INTEGER PRIMARY KEY,
    item_id  TEXT NOT NULL
);

INSERT INTO library_items (id, status, submitted_by, submitted_at, decided_by, decided_at, content)
SELECT id, status, submitted_by, submitted_at, decided_by, decided_at, content
FROM unpadded_items ORDER BY rowid;
INSERT INTO library_passages (item_id, position, model, text, vector)
SELECT item_id, position, model, text, vector FROM unpadded_passages ORDER BY rowid;
INSERT INTO library_revisions SELECT revision, id FROM unpadded_items WHERE revision NOT NULL;

DROP TABLE unpadded_passages;
DROP TABLE unpadded_items;
