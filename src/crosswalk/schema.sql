-- Every row of DMDC's file. There is no natural key: services reuse their codes.
CREATE TABLE IF NOT EXISTS crosswalk (
    row_id             INTEGER PRIMARY KEY,
    svc                TEXT NOT NULL, -- DMDC's letter for the service and code system
    service            TEXT,          -- null for DoD-wide and civilian systems
    personnel_category TEXT NOT NULL,
    military_code      TEXT NOT NULL,
    military_title     TEXT NOT NULL,
    active             INTEGER NOT NULL,
    start_month        INTEGER,       -- YYYYMM; null where unknown
    end_month          INTEGER,       -- YYYYMM; null while open
    dod_code           TEXT,          -- the DoD occupation that groups like jobs across services
    dod_title          TEXT
);
CREATE INDEX IF NOT EXISTS crosswalk_by_code ON crosswalk (military_code COLLATE NOCASE);

CREATE TABLE IF NOT EXISTS crosswalk_links (
    row_id     INTEGER NOT NULL REFERENCES crosswalk,
    position   INTEGER NOT NULL,
    onet_code  TEXT NOT NULL,
    dmdc_title TEXT, -- O*NET's own title is shown where the release has one
    PRIMARY KEY (row_id, position),
    UNIQUE (onet_code, row_id)
) WITHOUT ROWID;

-- Derived at import: the words of each row's title, for finding a code by its title.
CREATE TABLE IF NOT EXISTS crosswalk_title_words (
    word        TEXT NOT NULL,
    title_words INTEGER NOT NULL, -- how many telling words the title has
    row_id      INTEGER NOT NULL,
    PRIMARY KEY (word, title_words, row_id)
) WITHOUT ROWID;

-- Derived at import: which code probably replaced which. DMDC records no such thing.
CREATE TABLE IF NOT EXISTS crosswalk_inferred_successions (
    earlier_row_id INTEGER NOT NULL,
    later_row_id   INTEGER NOT NULL,
    basis          TEXT NOT NULL,
    PRIMARY KEY (earlier_row_id, later_row_id),
    UNIQUE (later_row_id, earlier_row_id)
) WITHOUT ROWID;
