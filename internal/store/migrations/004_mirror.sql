CREATE TABLE mirrored_tasks (
	item       TEXT PRIMARY KEY,
	project_id BIGINT NOT NULL,
	body       TEXT NOT NULL
);
CREATE INDEX mirrored_tasks_of_project ON mirrored_tasks (project_id);
