CREATE TABLE intakes (
	source TEXT PRIMARY KEY,
	secret TEXT UNIQUE,
	body   TEXT NOT NULL
);

CREATE TABLE signals (
	seq        {serial},
	project_id BIGINT NOT NULL,
	source     TEXT NOT NULL,
	key        TEXT NOT NULL,
	received   BIGINT NOT NULL,
	body       TEXT NOT NULL,
	UNIQUE (source, key)
);
CREATE INDEX signals_of_project ON signals (project_id, received);
CREATE INDEX signals_of_source ON signals (source, received);

CREATE TABLE runs (
	id          BIGINT PRIMARY KEY,
	turn        TEXT NOT NULL,
	project_id  BIGINT NOT NULL,
	asker       TEXT NOT NULL,
	at          BIGINT NOT NULL,
	-- Empty until the run has ended.
	stop_reason TEXT NOT NULL,
	body        TEXT NOT NULL
);
CREATE INDEX runs_of_turn ON runs (turn);
CREATE INDEX runs_at ON runs (at);
CREATE INDEX runs_live ON runs (asker) WHERE stop_reason = '';

CREATE TABLE model_calls (
	seq               {serial},
	turn              TEXT NOT NULL,
	run               BIGINT NOT NULL,
	component         TEXT NOT NULL,
	round             INTEGER NOT NULL,
	at                BIGINT NOT NULL,
	prompt_tokens     BIGINT NOT NULL,
	completion_tokens BIGINT NOT NULL,
	-- 1 if the provider gave no usage.
	missing           INTEGER NOT NULL
);
CREATE INDEX model_calls_of_turn ON model_calls (turn);
CREATE INDEX model_calls_at ON model_calls (at);
