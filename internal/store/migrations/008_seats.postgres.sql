ALTER TABLE seats ADD COLUMN expectation TEXT NOT NULL DEFAULT '';
-- PostgreSQL cannot read JSON that holds a NUL. Such a seat only loses its open question.
UPDATE seats SET expectation = COALESCE(body::jsonb ->> 'expectation', ''), body = (body::jsonb - 'expectation')::text
WHERE strpos(body, '\u0000') = 0;
