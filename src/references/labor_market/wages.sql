-- A wage is a number of dollars a year, or the word suppressed or top_coded.
CREATE TABLE IF NOT EXISTS wages (
    soc_code      TEXT PRIMARY KEY,
    title         TEXT NOT NULL,
    percentile_10 NOT NULL,
    median        NOT NULL,
    percentile_90 NOT NULL
) WITHOUT ROWID;
