-- Accounts, credentials, who may see which case, and the audit log. Times are seconds since 1970.

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name in lower case, since SQLite folds only ASCII.
    handle TEXT NOT NULL UNIQUE,
    -- A JSON array.
    roles TEXT NOT NULL,
    -- Argon2id, as a PHC string. An account without one has tokens only.
    password_hash TEXT,
    disabled INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE case_access (
    case_id TEXT NOT NULL REFERENCES cases (id) ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users (id),
    is_owner INTEGER NOT NULL,
    PRIMARY KEY (case_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX case_access_by_user ON case_access (user_id);
CREATE UNIQUE INDEX one_owner ON case_access (case_id) WHERE is_owner;

CREATE TABLE tokens (
    -- SHA-256. A token is 256 random bits, so a slow hash would add nothing.
    hash BLOB PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    user_id INTEGER NOT NULL REFERENCES users (id),
    -- Set for a case token, which lasts only while its issuer may see the case.
    case_id TEXT,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    FOREIGN KEY (case_id, user_id) REFERENCES case_access (case_id, user_id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_case ON tokens (case_id, user_id);
CREATE INDEX tokens_by_user ON tokens (user_id);

CREATE TABLE sessions (
    hash BLOB PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users (id),
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Names and ids only. It outlives the cases that it names.
CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    user TEXT,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    case_id TEXT,
    subject TEXT,
    release TEXT
) STRICT;
CREATE INDEX audit_by_case ON audit (case_id) WHERE case_id IS NOT NULL;
CREATE INDEX audit_by_user ON audit (user);
