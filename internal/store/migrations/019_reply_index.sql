-- What a search and a reaction need of each reply. It is filled in afterwards, so a send pays nothing for it.
CREATE TABLE reply_index (
	reply   BIGINT PRIMARY KEY REFERENCES replies (seq) ON DELETE CASCADE,
	-- The turn's seq, or 0 if the turn is gone.
	turn    BIGINT NOT NULL,
	-- Feishu's ID of the message, or empty for a card's update.
	message TEXT NOT NULL,
	words   TEXT NOT NULL
);
CREATE INDEX reply_index_turn ON reply_index (turn);
CREATE INDEX reply_index_message ON reply_index (message);
