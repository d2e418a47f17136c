-- Cases and what they hold.
--
-- secure_delete clears a deleted row, but not the stale copies that SQLite leaves in a page when
-- it moves rows to balance a tree. It never moves a row's overflow pages. So in each table, a
-- `padding` column one page long pushes all that people typed onto overflow pages. Keep such
-- columns after it, and out of every index.

CREATE TABLE cases (
    id TEXT PRIMARY KEY,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(1024)),
    label TEXT NOT NULL
) STRICT;

CREATE TABLE service_history (
    id TEXT PRIMARY KEY,
    case_id TEXT NOT NULL REFERENCES cases (id) ON DELETE CASCADE,
    added_at INTEGER NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(1024)),
    -- JSON: the code, the service and the dates.
    assignment TEXT NOT NULL
) STRICT;
CREATE INDEX service_history_by_case ON service_history (case_id);

CREATE TABLE documents (
    id TEXT PRIMARY KEY,
    case_id TEXT NOT NULL REFERENCES cases (id) ON DELETE CASCADE,
    basis TEXT NOT NULL,
    added_by TEXT NOT NULL,
    added_at INTEGER NOT NULL,
    passage_count INTEGER NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(1024)),
    name TEXT NOT NULL,
    -- Masked.
    text TEXT NOT NULL,
    -- JSON: where each passage stands in the text, what was masked, and what was left unread.
    layout TEXT NOT NULL,
    -- Of its claims. A check makes those that are missing. Last, so that nothing else reads it.
    vectors BLOB NOT NULL
) STRICT;
CREATE INDEX documents_by_case ON documents (case_id);

-- A finding names its quote and holds no copy, so it goes when its passage does.
CREATE TABLE findings (
    id TEXT PRIMARY KEY,
    case_id TEXT NOT NULL REFERENCES cases (id) ON DELETE CASCADE,
    status TEXT NOT NULL,
    task_id INTEGER,
    document_id TEXT REFERENCES documents (id) ON DELETE CASCADE,
    passage INTEGER,
    padding BLOB NOT NULL DEFAULT (zeroblob(1024)),
    duty TEXT NOT NULL,
    -- The veteran's own words, in place of a quote.
    answer TEXT
) STRICT;
CREATE INDEX findings_by_case ON findings (case_id, status);
CREATE INDEX findings_by_passage ON findings (document_id, passage);

CREATE TABLE finding_steps (
    finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
    status TEXT NOT NULL,
    user TEXT NOT NULL,
    actor TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX finding_steps_by_finding ON finding_steps (finding_id);
