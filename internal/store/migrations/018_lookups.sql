-- What each live plan is looked up by. The empty topic, which older plans get, is found by every search.
CREATE TABLE plan_topics (
	topic   TEXT NOT NULL,
	plan_id BIGINT NOT NULL,
	PRIMARY KEY (topic, plan_id)
);
CREATE INDEX plan_topics_of_plan ON plan_topics (plan_id);
INSERT INTO plan_topics (topic, plan_id) SELECT '', id FROM plans WHERE live;

-- Whom a message waits for, as JSON. One whose audience is empty is read for every inbox.
ALTER TABLE role_messages ADD COLUMN audience TEXT NOT NULL DEFAULT '';
DROP INDEX role_messages_live;
CREATE INDEX role_messages_live ON role_messages (project_id, audience) WHERE live;
