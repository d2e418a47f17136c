-- What format 2 adds for job postings. 1-cases.sql says why there is a `padding` column.

CREATE TABLE postings (
    id TEXT PRIMARY KEY,
    case_id TEXT NOT NULL REFERENCES cases (id) ON DELETE CASCADE,
    added_by TEXT NOT NULL,
    added_at INTEGER NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(1024)),
    title TEXT NOT NULL,
    -- JSON: each line, masked, with its number and kind.
    lines TEXT NOT NULL
) STRICT;
CREATE INDEX postings_by_case ON postings (case_id);

-- Set where the duty's words came from a posting, so that they go when it does.
ALTER TABLE findings ADD COLUMN on_posting INTEGER NOT NULL DEFAULT 0;
