-- The services' own descriptions of their codes. They have no dates, and codes get reused.
CREATE TABLE IF NOT EXISTS duty_descriptions (
    service            TEXT NOT NULL,
    personnel_category TEXT NOT NULL,
    military_code      TEXT NOT NULL,
    military_title     TEXT NOT NULL,
    code_type          TEXT,             -- as the report names it: MOS, AFSC, NEC, RATING...
    active             INTEGER NOT NULL, -- on the date in as_of
    onet_2010_1        TEXT,
    onet_2010_2        TEXT,
    as_of              TEXT NOT NULL,    -- the report's month
    text_id            INTEGER REFERENCES duty_texts
);
CREATE INDEX IF NOT EXISTS duty_descriptions_by_code ON duty_descriptions (military_code);

-- Skill levels and categories repeat one text.
CREATE TABLE IF NOT EXISTS duty_texts (
    text_id INTEGER PRIMARY KEY,
    text    TEXT NOT NULL
);
