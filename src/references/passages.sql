-- Each place where a text stands. Derived from the other tables whenever a release is built.
DROP TABLE IF EXISTS passages;
CREATE TABLE passages (
    place         INTEGER PRIMARY KEY, -- document * 2^32, plus a count of its earlier places
    document      INTEGER NOT NULL,    -- the text's number in the search index
    id            TEXT NOT NULL,
    kind          TEXT NOT NULL,
    title         TEXT NOT NULL,       -- of the occupation or the military code
    onet_code     TEXT,
    military_code TEXT,
    service       TEXT,
    text          TEXT,                -- in a document's first place only
    places        INTEGER              -- how many the document has; in its first only
);
CREATE INDEX passages_by_occupation ON passages (onet_code, document, kind);
