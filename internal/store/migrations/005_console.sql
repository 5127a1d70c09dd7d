-- What lists and charts need of each turn. It is narrow so that it can be
-- scanned whole, and so a turn's commit pays for no index.
CREATE TABLE listing (
	seq        {serial},
	at         BIGINT NOT NULL,
	-- Set for a turn that only leads to or rates another.
	aside      BOOLEAN NOT NULL,
	-- The one project that the turn touched: 0 for none, -1 for several.
	project_id BIGINT NOT NULL,
	-- Set for a direct chat's turn until its author shares it.
	private    BOOLEAN NOT NULL,
	rating     INTEGER NOT NULL DEFAULT 0,
	-- Tenths of a point, or -1 until it is reviewed.
	score      INTEGER NOT NULL DEFAULT -1,
	downgraded BOOLEAN NOT NULL,
	person     TEXT NOT NULL,
	level      TEXT NOT NULL,
	outcome    TEXT NOT NULL,
	-- All the projects that it touched, such as ",1,2,".
	projects   TEXT NOT NULL,
	words      TEXT NOT NULL
);
CREATE INDEX listing_rated ON listing (seq) WHERE rating <> 0;

CREATE TABLE replies (
	seq  {serial},
	turn TEXT NOT NULL,
	at   BIGINT NOT NULL,
	body TEXT NOT NULL
);
CREATE INDEX replies_turn ON replies (turn);

CREATE TABLE measures (
	key        TEXT PRIMARY KEY,
	at         BIGINT NOT NULL,
	project_id BIGINT NOT NULL,
	name       TEXT NOT NULL,
	amount     BIGINT NOT NULL
);
CREATE INDEX measures_at ON measures (at);

-- A review outlasts its turn, so it repeats who may see it.
CREATE TABLE reviews (
	turn       TEXT PRIMARY KEY,
	at         BIGINT NOT NULL,
	project_id BIGINT NOT NULL,
	projects   TEXT NOT NULL,
	private    BOOLEAN NOT NULL,
	person     TEXT NOT NULL,
	verdict    TEXT NOT NULL,
	snapshot   TEXT NOT NULL,
	body       TEXT NOT NULL
);
CREATE INDEX reviews_at ON reviews (at);

-- Everyone whose words a review holds.
CREATE TABLE review_speakers (
	turn   TEXT NOT NULL REFERENCES reviews (turn) ON DELETE CASCADE,
	person TEXT NOT NULL,
	PRIMARY KEY (turn, person)
);

-- The workspaces that cases start from, by their hash.
CREATE TABLE snapshots (
	hash TEXT PRIMARY KEY,
	body TEXT NOT NULL
);

CREATE TABLE baseline_runs (
	id         BIGINT PRIMARY KEY,
	touched_at BIGINT NOT NULL,
	body       TEXT NOT NULL
);

CREATE TABLE baseline_results (
	run     BIGINT NOT NULL REFERENCES baseline_runs (id) ON DELETE CASCADE,
	turn    TEXT NOT NULL REFERENCES reviews (turn) ON DELETE CASCADE,
	finding TEXT NOT NULL,
	body    TEXT NOT NULL,
	PRIMARY KEY (run, turn)
);
CREATE INDEX baseline_results_turn ON baseline_results (turn);

CREATE TABLE wording (
	lang TEXT NOT NULL,
	key  TEXT NOT NULL,
	body TEXT NOT NULL,
	PRIMARY KEY (lang, key)
);

CREATE TABLE passes (
	hash       TEXT PRIMARY KEY,
	expires_at BIGINT NOT NULL,
	body       TEXT NOT NULL
);

-- Each project and item as it was before a change, so that the library can be
-- wound back to any turn. The body is NULL where the change made it.
CREATE TABLE history (
	seq        {serial},
	after_turn BIGINT NOT NULL,
	project_id BIGINT NOT NULL,
	-- Empty for the project itself.
	item       TEXT NOT NULL,
	body       TEXT
);
CREATE INDEX history_since ON history (after_turn);
