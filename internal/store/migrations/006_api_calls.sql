-- Calls to Feishu by all instances together. A day is YYYY-MM-DD in the installation's time zone.
CREATE TABLE api_calls (
	day   TEXT NOT NULL,
	api   TEXT NOT NULL,
	count BIGINT NOT NULL,
	PRIMARY KEY (day, api)
);
