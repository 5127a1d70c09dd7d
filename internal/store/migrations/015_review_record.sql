-- Each save of a review takes a new number, so that a later one can tell what it would replace.
ALTER TABLE reviews ADD COLUMN revision BIGINT NOT NULL DEFAULT -1;

-- Set while a turn has a rating that came after its review.
ALTER TABLE listing ADD COLUMN reopened BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE listing SET reopened = TRUE WHERE rating <> 0 AND rating < 0 AND seq IN (
	SELECT seq FROM turns JOIN reviews ON reviews.turn = turns.id WHERE reviews.body NOT LIKE '%"feedback":{"rating":-1%');

-- The turn that the queue last gave to each session.
CREATE TABLE review_claims (
	holder     TEXT PRIMARY KEY,
	turn       TEXT NOT NULL UNIQUE,
	expires_at BIGINT NOT NULL
);

-- A result outlasts its review, so it keeps the one that was played, and who may see it.
CREATE TEMPORARY TABLE played AS SELECT run, turn, finding, body FROM baseline_results;
DROP TABLE baseline_results;
CREATE TABLE baseline_results (
	run        BIGINT NOT NULL REFERENCES baseline_runs (id) ON DELETE CASCADE,
	turn       TEXT NOT NULL,
	finding    TEXT NOT NULL,
	project_id BIGINT NOT NULL,
	projects   TEXT NOT NULL,
	private    BOOLEAN NOT NULL,
	person     TEXT NOT NULL,
	revision   BIGINT NOT NULL,
	-- Who made it the baseline, and when.
	accepted   TEXT NOT NULL DEFAULT 'null',
	body       TEXT NOT NULL,
	review     TEXT NOT NULL,
	PRIMARY KEY (run, turn)
);
CREATE INDEX baseline_results_turn ON baseline_results (turn);
INSERT INTO baseline_results (run, turn, finding, project_id, projects, private, person, revision, body, review)
	SELECT run, played.turn, finding, project_id, projects, private, person, revision, played.body, reviews.body FROM played JOIN reviews ON reviews.turn = played.turn;
DROP TABLE played;
