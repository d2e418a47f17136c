-- What format 2 changes in findings, and the stored suggestions.

-- Rises with each change, so that a decision can say which state of the case it was made on.
ALTER TABLE cases ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE finding_steps ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
-- Set on a rejection that only followed from ruling out the duty, and ends when that does.
ALTER TABLE finding_steps ADD COLUMN with_duty INTEGER NOT NULL DEFAULT 0;
-- JSON: the O*NET tasks that the duty stood for. NULL until they have been looked up.
ALTER TABLE findings ADD COLUMN tasks TEXT;

CREATE TABLE case_suggestions (
    case_id TEXT PRIMARY KEY REFERENCES cases (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(1024)),
    -- JSON.
    suggestions TEXT NOT NULL
) STRICT;

-- The rest mends findings of format 1, and deletes none.

CREATE TEMP TABLE latest AS
SELECT findings.id, case_id, findings.status, task_id, document_id, passage,
    lower(rtrim(duty, '.')) AS duty, steps.rowid AS step, user, at,
    -- Whether its last step overturned a confirmation or a proposal.
    ifnull((SELECT status IN ('confirmed', 'in_review') FROM finding_steps
        WHERE finding_id = findings.id AND rowid < steps.rowid ORDER BY rowid DESC), 0) AS overturned
FROM findings JOIN finding_steps AS steps
    ON steps.rowid = (SELECT max(rowid) FROM finding_steps WHERE finding_id = findings.id);
CREATE INDEX temp.latest_by_duty ON latest (case_id, duty);
CREATE INDEX temp.latest_by_task ON latest (case_id, task_id);

CREATE TEMP TABLE on_one_duty AS
SELECT own.id, other.id AS other_id FROM latest AS own JOIN latest AS other USING (case_id, duty)
WHERE own.id != other.id
UNION
SELECT own.id, other.id FROM latest AS own JOIN latest AS other USING (case_id, task_id)
WHERE own.id != other.id;

-- A finding that was rejected in the very second in which its duty was ruled out went with it.
CREATE TEMP TABLE rejected_with_duty AS
SELECT own.id, own.step, own.document_id, max(ruling.status = 'rejected') AS still_ruled_out
FROM on_one_duty
    JOIN latest AS own USING (id)
    JOIN latest AS ruling ON ruling.id = other_id
    JOIN finding_steps AS steps ON steps.finding_id = ruling.id
WHERE own.status = 'rejected' AND own.overturned
    AND ruling.document_id IS NULL AND NOT ruling.overturned
    AND (steps.status, steps.user, steps.at) = ('rejected', own.user, own.at)
GROUP BY own.id;
UPDATE finding_steps SET with_duty = 1
WHERE rowid IN (SELECT step FROM rejected_with_duty WHERE still_ruled_out OR document_id IS NULL);

CREATE TEMP VIEW quoted AS
SELECT latest.id, latest.status, (
    SELECT lower(CAST(substr(CAST(text AS BLOB), (value ->> 'start') + 1,
        (value ->> 'end') - (value ->> 'start')) AS TEXT))
    FROM documents, json_each(layout, '$.places')
    WHERE documents.id = document_id AND value ->> 'number' = passage
) AS words FROM latest;

CREATE TEMP TABLE ended AS
-- An answer that went on ruling out its duty after that was taken back.
SELECT id FROM rejected_with_duty WHERE document_id IS NULL AND NOT still_ruled_out
UNION
-- A proposal that repeats words which were decided already.
SELECT own.id FROM on_one_duty
    JOIN quoted AS own USING (id)
    JOIN quoted AS decided ON decided.id = other_id
WHERE own.status = 'in_review' AND decided.status IN ('confirmed', 'rejected')
    AND own.words = decided.words;
UPDATE findings SET status = 'withdrawn' WHERE id IN (SELECT id FROM ended);
INSERT INTO finding_steps (finding_id, status, user, actor, at)
SELECT id, 'withdrawn', 'the upgrade', 'operator', unixepoch() FROM ended;

DROP VIEW quoted;
DROP TABLE ended;
DROP TABLE rejected_with_duty;
DROP TABLE on_one_duty;
DROP TABLE latest;
