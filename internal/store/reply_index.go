package store

import (
	"context"
	"fmt"
	"math"
	"strings"

	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/sim/cardjson"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

const (
	// maxIndexed is how many characters of a reply can be searched.
	maxIndexed = 4000
	// maxBacklog is how many replies a search or a reaction reads that are not indexed yet.
	maxBacklog = 20_000
	// unindexed picks the replies that may lack a row. On PostgreSQL a lower seq can commit after a higher one.
	unindexed = `replies.seq > COALESCE((SELECT max(reply) FROM reply_index), 0) - 1000 AND NOT EXISTS (SELECT 1 FROM reply_index WHERE reply = replies.seq)`
)

// IndexReplies makes every stored reply searchable.
func (db *DB) IndexReplies(ctx context.Context) error { return db.indexReplies(ctx, math.MaxInt) }

func (db *DB) indexReplies(ctx context.Context, most int) error {
	type row struct {
		reply, at, turn int64
		sent            outbox.Sent
		// author is the open ID of the turn's.
		author chat.OpenID
		words  string
	}
	query := fmt.Sprintf(`SELECT replies.seq, replies.at, COALESCE(turns.seq, 0), replies.body, COALESCE(people.open_id, listing.person, '') FROM replies
		LEFT JOIN turns ON turns.id = replies.turn LEFT JOIN listing ON listing.seq = turns.seq LEFT JOIN people ON people.id = listing.person
		WHERE %s ORDER BY replies.seq LIMIT %d`, unindexed, forgetBatch)
	for done := 0; done < most; done += forgetBatch {
		batch, err := rows(ctx, db.reader(), func(r *row) []any { return []any{&r.reply, &r.at, &r.turn, jsonOf(&r.sent), &r.author} }, query)
		if err != nil || len(batch) == 0 {
			return err
		}
		for i, r := range batch {
			// A turn's author may search it, and is not shown what others were told of it.
			if reader := r.sent.To.User; reader == "" || reader == r.author {
				batch[i].words = wordsOf(r.sent)
			}
			if r.sent.Update {
				batch[i].sent.ID = ""
			}
		}
		err = db.write(ctx, func(tx *Tx) (err error) {
			for i := 0; err == nil && i < len(batch); i++ {
				// It may have been erased since it was read, and SQLite may have given its seq to another.
				err = tx.exec(ctx, `INSERT INTO reply_index (reply, turn, message, words) SELECT seq, $2, $3, $4 FROM replies WHERE seq = $1 AND at = $5 {lock}
					ON CONFLICT DO NOTHING`, batch[i].reply, batch[i].turn, string(batch[i].sent.ID), batch[i].words, batch[i].at)
			}
			return err
		})
		if err != nil || len(batch) < forgetBatch {
			return err
		}
	}
	return nil
}

func wordsOf(sent outbox.Sent) string {
	texts := make([]string, len(sent.Messages))
	for i, m := range sent.Messages {
		texts[i] = cardjson.Text(m.Type, m.Content)
	}
	return searchable(phrase.Clip(strings.Join(texts, "\n"), maxIndexed))
}

// TurnThatSent implements trace.Repo.
func (tx *Tx) TurnThatSent(ctx context.Context, message chat.MessageID) (trace.Turn, error) {
	return body[trace.Turn](ctx, tx, trace.ErrNotFound, fmt.Sprintf(`SELECT body FROM turns WHERE seq IN (SELECT turn FROM reply_index WHERE message = $1)
		UNION ALL SELECT body FROM turns WHERE id IN (
			SELECT turn FROM (SELECT turn, body FROM replies WHERE %s ORDER BY seq DESC LIMIT %d) AS recent
			WHERE body LIKE $2 ESCAPE '\' AND body NOT LIKE '%%"update":true%%')`, unindexed, maxBacklog), string(message), withField("id", message))
}
