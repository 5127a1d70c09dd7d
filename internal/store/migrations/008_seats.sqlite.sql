ALTER TABLE seats ADD COLUMN expectation TEXT NOT NULL DEFAULT '';
UPDATE seats SET expectation = COALESCE(body ->> 'expectation', ''), body = json_remove(body, '$.expectation');

-- The lanes are in memory, so the waiting jobs are only ever listed whole.
DELETE FROM lanes;
DROP INDEX jobs_waiting;
CREATE INDEX jobs_waiting ON jobs (id) WHERE state = 'waiting';
