-- Derived from the other tables whenever a release is built.
DROP TABLE IF EXISTS passage_texts;
DROP TABLE IF EXISTS passages;

-- One row for each document of the search index.
CREATE TABLE passage_texts (
    document INTEGER PRIMARY KEY,
    text     TEXT NOT NULL,
    places   INTEGER NOT NULL -- how many passages have this text
);

-- Each place where a text stands.
CREATE TABLE passages (
    document      INTEGER NOT NULL,
    position      INTEGER NOT NULL, -- the first stands for the rest
    id            TEXT NOT NULL,
    kind          TEXT NOT NULL,
    title         TEXT NOT NULL,    -- of the occupation or the military code
    onet_code     TEXT,
    military_code TEXT,
    service       TEXT,
    PRIMARY KEY (document, position)
) WITHOUT ROWID;
CREATE INDEX passages_by_occupation ON passages (onet_code, kind) WHERE onet_code NOT NULL;
