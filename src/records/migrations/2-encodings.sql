-- What the trained judge makes of each passage. A check makes those that are missing.
-- A row for each, so that a long case is never read all at once.
CREATE TABLE encodings (
    document_id TEXT NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    passage INTEGER NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(1024)),
    encoding BLOB NOT NULL,
    PRIMARY KEY (document_id, passage)
) STRICT;

ALTER TABLE documents DROP COLUMN vectors;
