-- Who read a turn's words: rules, model or nobody. It is empty where there were none to read.
ALTER TABLE listing ADD COLUMN read_by TEXT NOT NULL DEFAULT '';
-- Set where the rules left words that a lesson might explain.
ALTER TABLE listing ADD COLUMN strange BOOLEAN NOT NULL DEFAULT FALSE;

UPDATE listing SET read_by = COALESCE((SELECT CASE
		WHEN body LIKE '%"proposed":true%' OR body LIKE '%"click":"%' OR body LIKE '%"prompt_variant_id":"relay"%' THEN ''
		WHEN body LIKE '%"unread":["%' THEN 'nobody'
		WHEN body LIKE '%"by_model":true%' THEN 'model'
		ELSE 'rules' END FROM turns WHERE turns.seq = listing.seq), '')
	WHERE words <> '' AND words NOT LIKE '/%';
UPDATE listing SET strange = TRUE WHERE read_by = 'nobody';
CREATE INDEX listing_strange ON listing (seq) WHERE strange;
