-- What the organisation adds to the public references. Only an approved item is ever searched.
CREATE TABLE library_items (
    id           TEXT PRIMARY KEY,
    status       TEXT NOT NULL,    -- in_review, approved, rejected or retired
    content      TEXT NOT NULL,    -- JSON, tagged with its kind
    submitted_by TEXT NOT NULL,
    submitted_at INTEGER NOT NULL,
    decided_by   TEXT,
    decided_at   INTEGER,
    revision     INTEGER UNIQUE    -- of the library, when this item last entered or left it
);
CREATE INDEX library_items_by_status ON library_items (status);

CREATE TABLE library_passages (
    item_id  TEXT NOT NULL REFERENCES library_items,
    position INTEGER NOT NULL,
    text     TEXT NOT NULL,
    model    TEXT,                 -- the fingerprint of the model that made the vector
    vector   BLOB,                 -- little-endian f32
    PRIMARY KEY (item_id, position)
);
