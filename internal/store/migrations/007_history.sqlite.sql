-- Triggers fill the table history, so that no way of changing the library can miss it.
CREATE TRIGGER IF NOT EXISTS item_made AFTER INSERT ON items BEGIN
	INSERT INTO history (after_turn, project_id, item) SELECT COALESCE(max(seq), 0), NEW.project_id, NEW.id FROM turns;
END;
CREATE TRIGGER IF NOT EXISTS item_changed AFTER UPDATE OF body ON items BEGIN
	INSERT INTO history (after_turn, project_id, item, body) SELECT COALESCE(max(seq), 0), OLD.project_id, OLD.id, OLD.body FROM turns;
END;
CREATE TRIGGER IF NOT EXISTS project_made AFTER INSERT ON projects BEGIN
	INSERT INTO history (after_turn, project_id, item) SELECT COALESCE(max(seq), 0), NEW.id, '' FROM turns;
END;
CREATE TRIGGER IF NOT EXISTS project_changed AFTER UPDATE OF body ON projects BEGIN
	INSERT INTO history (after_turn, project_id, item, body) SELECT COALESCE(max(seq), 0), OLD.id, '', OLD.body FROM turns;
END;
