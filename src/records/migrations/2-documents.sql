-- What format 2 changes in documents and the service history.

-- Salted hashes of the words of the names that are masked throughout the case.
ALTER TABLE cases ADD COLUMN names BLOB NOT NULL DEFAULT x'';

CREATE TABLE service_details (
    id TEXT PRIMARY KEY,
    case_id TEXT NOT NULL REFERENCES cases (id) ON DELETE CASCADE,
    added_at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(1024)),
    text TEXT NOT NULL
) STRICT;
CREATE INDEX service_details_by_case ON service_details (case_id);
