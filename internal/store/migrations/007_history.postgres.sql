-- Triggers fill the table history, so that no way of changing the library can miss it.
CREATE OR REPLACE FUNCTION keep_item() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	INSERT INTO history (after_turn, project_id, item, body) SELECT COALESCE(max(seq), 0), NEW.project_id, NEW.id, OLD.body FROM turns;
	RETURN NULL;
END $$;
CREATE OR REPLACE FUNCTION keep_project() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	INSERT INTO history (after_turn, project_id, item, body) SELECT COALESCE(max(seq), 0), NEW.id, '', OLD.body FROM turns;
	RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER item_changed AFTER INSERT OR UPDATE OF body ON items FOR EACH ROW EXECUTE FUNCTION keep_item();
CREATE OR REPLACE TRIGGER project_changed AFTER INSERT OR UPDATE OF body ON projects FOR EACH ROW EXECUTE FUNCTION keep_project();
