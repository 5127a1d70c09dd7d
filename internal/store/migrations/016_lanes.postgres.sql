-- A lane of the inbox is now one person's in one conversation. A recall names nobody, and follows its message.
-- Whoever still works on an old lane loses it, so that no job is done twice.
UPDATE lanes SET fence = fence + 1, leased = FALSE, due_at = NULL WHERE queue = 'inbox' AND due_at IS NOT NULL;
-- PostgreSQL cannot read JSON that holds a NUL, so the sender is found as text.
UPDATE jobs SET lane = lane || '@' || COALESCE(substring(payload FROM '"sender":"([^"]*)"'), '')
WHERE queue = 'inbox' AND state <> 'done';
UPDATE jobs SET lane = said.lane FROM jobs AS said
WHERE jobs.queue = 'inbox' AND jobs.state = 'waiting' AND jobs.key LIKE '%.recalled'
	AND said.queue = 'inbox' AND said.state = 'waiting' AND said.key = replace(jobs.key, '.recalled', '');
INSERT INTO lanes (queue, lane, due_at, touched_at)
SELECT DISTINCT queue, lane, {now}, {now} FROM jobs WHERE queue = 'inbox' AND state = 'waiting'
ON CONFLICT (queue, lane) DO UPDATE SET due_at = excluded.due_at;

CREATE INDEX seats_person ON seats (person);
