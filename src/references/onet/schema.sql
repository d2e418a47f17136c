CREATE TABLE IF NOT EXISTS occupations (
    onet_code   TEXT PRIMARY KEY,
    title       TEXT NOT NULL,
    title_key   TEXT NOT NULL, -- lower-case singular words, for matching typed titles
    description TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS occupations_by_key ON occupations (title_key);

CREATE TABLE IF NOT EXISTS tasks (
    task_id   INTEGER PRIMARY KEY,
    onet_code TEXT NOT NULL,
    position  INTEGER NOT NULL, -- O*NET lists an occupation's most important tasks first
    task_type TEXT,             -- Core or Supplemental
    text      TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS tasks_by_occupation ON tasks (onet_code, position);

CREATE TABLE IF NOT EXISTS work_activities (
    activity_id TEXT PRIMARY KEY,
    text        TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS task_activities (
    task_id     INTEGER NOT NULL,
    activity_id TEXT NOT NULL,
    PRIMARY KEY (task_id, activity_id)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS job_titles (
    onet_code TEXT NOT NULL,
    title     TEXT NOT NULL,
    title_key TEXT NOT NULL,
    other_key TEXT,             -- of the title's other form, which follows it in brackets
    reported  INTEGER NOT NULL, -- 1 where people in the occupation commonly use it
    PRIMARY KEY (onet_code, title)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS job_titles_by_key ON job_titles (title_key, reported);
CREATE INDEX IF NOT EXISTS job_titles_by_other_key ON job_titles (other_key) WHERE other_key IS NOT NULL;

CREATE TABLE IF NOT EXISTS job_zones (
    onet_code TEXT PRIMARY KEY,
    job_zone  INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS job_zone_descriptions (
    job_zone   INTEGER PRIMARY KEY,
    name       TEXT NOT NULL,
    experience TEXT,
    education  TEXT,
    training   TEXT
);

CREATE TABLE IF NOT EXISTS ratings (
    onet_code  TEXT NOT NULL,
    kind       TEXT NOT NULL, -- skill or knowledge
    name       TEXT NOT NULL,
    importance REAL NOT NULL, -- 1 to 5
    PRIMARY KEY (onet_code, kind, name)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS education (
    onet_code TEXT NOT NULL,
    level     INTEGER NOT NULL,
    percent   REAL NOT NULL, -- of those surveyed, who said that a new hire needs this level
    PRIMARY KEY (onet_code, level)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS education_levels (
    level INTEGER PRIMARY KEY,
    name  TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS software (
    onet_code TEXT NOT NULL,
    name      TEXT NOT NULL,
    category  TEXT,
    hot       INTEGER NOT NULL, -- often in job postings of any occupation
    in_demand INTEGER NOT NULL, -- often in this occupation's job postings
    PRIMARY KEY (onet_code, name)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS related_occupations (
    onet_code    TEXT NOT NULL,
    position     INTEGER NOT NULL, -- 1 is the most closely related
    related_code TEXT NOT NULL,
    PRIMARY KEY (onet_code, position)
) WITHOUT ROWID;
