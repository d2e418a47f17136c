CREATE TABLE IF NOT EXISTS renumbered_occupations (
    old_code  TEXT NOT NULL, -- O*NET-SOC 2010
    old_title TEXT,
    onet_code TEXT NOT NULL,
    PRIMARY KEY (old_code, onet_code)
) WITHOUT ROWID;
