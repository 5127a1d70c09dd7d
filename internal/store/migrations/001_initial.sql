-- Times are milliseconds since 1970. A body column holds its row as JSON; the
-- other columns repeat what must be unique or searched for.

CREATE TABLE lanes (
	queue      TEXT NOT NULL,
	lane       TEXT NOT NULL,
	fence      BIGINT NOT NULL DEFAULT 0,
	-- When the lane can next be claimed: a job's due time or a lease's end. NULL when it is empty.
	due_at     BIGINT,
	leased     BOOLEAN NOT NULL DEFAULT FALSE,
	touched_at BIGINT NOT NULL,
	PRIMARY KEY (queue, lane)
);
CREATE INDEX lanes_due ON lanes (queue, due_at) WHERE due_at IS NOT NULL;

CREATE TABLE jobs (
	id         {serial},
	queue      TEXT NOT NULL,
	lane       TEXT NOT NULL,
	key        TEXT NOT NULL,
	payload    TEXT NOT NULL,
	state      TEXT NOT NULL DEFAULT 'waiting',
	attempts   INTEGER NOT NULL DEFAULT 0,
	failure    TEXT NOT NULL DEFAULT '',
	created_at BIGINT NOT NULL,
	claimed_at BIGINT,
	UNIQUE (queue, key)
);
CREATE INDEX jobs_waiting ON jobs (queue, lane, id) WHERE state = 'waiting';
CREATE INDEX jobs_dead ON jobs (queue) WHERE state = 'dead';

CREATE TABLE counters (
	name  TEXT PRIMARY KEY,
	value BIGINT NOT NULL
);
INSERT INTO counters (name, value) VALUES ('directory', 0), ('project', 0);

CREATE TABLE kept (
	key      TEXT PRIMARY KEY,
	value    TEXT NOT NULL,
	saved_at BIGINT NOT NULL
);

CREATE TABLE people (
	id      TEXT PRIMARY KEY,
	open_id TEXT UNIQUE,
	body    TEXT NOT NULL
);

CREATE TABLE projects (
	id       BIGINT PRIMARY KEY,
	-- Rises with every change to the project or its items.
	revision BIGINT NOT NULL,
	body     TEXT NOT NULL
);

CREATE TABLE items (
	id         TEXT PRIMARY KEY,
	project_id BIGINT NOT NULL REFERENCES projects (id),
	-- The project's revision when the item last changed.
	revision   BIGINT NOT NULL,
	body       TEXT NOT NULL
);
CREATE INDEX items_changed ON items (project_id, revision);

CREATE TABLE seats (
	conversation TEXT NOT NULL,
	person       TEXT NOT NULL,
	body         TEXT NOT NULL,
	PRIMARY KEY (conversation, person)
);

CREATE TABLE turns (
	seq  {serial},
	id   TEXT NOT NULL UNIQUE,
	at   BIGINT NOT NULL,
	body TEXT NOT NULL
);

CREATE TABLE plans (
	id         BIGINT PRIMARY KEY,
	turn       TEXT NOT NULL,
	project_id BIGINT NOT NULL,
	live       BOOLEAN NOT NULL,
	wake_at    BIGINT,
	body       TEXT NOT NULL,
	UNIQUE (turn, project_id)
);
CREATE INDEX plans_live ON plans (project_id) WHERE live;
CREATE INDEX plans_wake ON plans (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE decisions (
	seq     {serial},
	plan_id BIGINT NOT NULL REFERENCES plans (id),
	nonce   TEXT NOT NULL,
	body    TEXT NOT NULL,
	UNIQUE (plan_id, nonce)
);

CREATE TABLE receipts (
	plan_id BIGINT NOT NULL REFERENCES plans (id),
	step    INTEGER NOT NULL,
	body    TEXT NOT NULL,
	PRIMARY KEY (plan_id, step)
);

CREATE TABLE cards (
	subject     TEXT NOT NULL,
	copy        TEXT NOT NULL,
	quiet_until BIGINT NOT NULL DEFAULT 0,
	body        TEXT NOT NULL,
	PRIMARY KEY (subject, copy)
);

CREATE TABLE tallies (
	project_id BIGINT NOT NULL,
	measure    TEXT NOT NULL,
	count      BIGINT NOT NULL,
	PRIMARY KEY (project_id, measure)
);

CREATE TABLE role_messages (
	id         BIGINT PRIMARY KEY,
	project_id BIGINT NOT NULL REFERENCES projects (id),
	item       TEXT NOT NULL,
	live       BOOLEAN NOT NULL,
	wake_at    BIGINT,
	body       TEXT NOT NULL
);
CREATE INDEX role_messages_item ON role_messages (item);
CREATE INDEX role_messages_live ON role_messages (project_id) WHERE live;
CREATE INDEX role_messages_wake ON role_messages (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE ledger (
	seq        {serial},
	project_id BIGINT NOT NULL REFERENCES projects (id),
	item       TEXT NOT NULL,
	body       TEXT NOT NULL
);
CREATE INDEX ledger_item ON ledger (item, seq);

CREATE TABLE grants (
	person TEXT PRIMARY KEY,
	hash   TEXT NOT NULL UNIQUE,
	body   TEXT NOT NULL
);
