-- A lane of the inbox is now one person's in one conversation. A recall names nobody, and follows its message.
UPDATE jobs SET lane = lane || '@' || COALESCE(CASE WHEN json_valid(payload) THEN payload ->> 'sender' END, '')
WHERE queue = 'inbox' AND state <> 'done';
UPDATE jobs SET lane = said.lane FROM jobs AS said
WHERE jobs.queue = 'inbox' AND jobs.state = 'waiting' AND jobs.key LIKE '%.recalled'
	AND said.queue = 'inbox' AND said.state = 'waiting' AND said.key = replace(jobs.key, '.recalled', '');

CREATE INDEX seats_person ON seats (person);
