package store

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"larkgate/internal/auth"
	"larkgate/internal/outbox"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
	"larkgate/internal/trace"
)

// redacted returns a value's JSON without the secrets that reviewers must not see.
func redacted[T any](v T) string {
	text, _ := json.Marshal(v) // plain data always encodes
	return auth.Redact(string(text))
}

// scopeColumns returns a scope as the columns project_id and projects.
func scopeColumns(scope trace.Scope) (only project.ID, all string) {
	all = ","
	for _, id := range scope {
		only = id
		all += strconv.FormatInt(int64(id), 10) + ","
	}
	if len(scope) > 1 {
		only = -1
	}
	return only, all
}

// searchable returns text in the form that searches compare.
func searchable(text string) string {
	return fold.String(strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), ""))
}

// SaveTurn implements trace.Repo.
func (tx *Tx) SaveTurn(ctx context.Context, turn trace.Turn) error {
	at := turn.At.UnixMilli()
	if err := tx.exec(ctx, `INSERT INTO turns (id, at, body) VALUES ($1, $2, $3) ON CONFLICT (id) DO NOTHING`, turn.ID, at, redacted(&turn)); err != nil {
		return err
	}
	only, all := scopeColumns(turn.Scope)
	return tx.exec(ctx, `INSERT INTO listing (seq, at, aside, project_id, private, downgraded, person, level, outcome, projects, words, read_by, strange)
		VALUES ((SELECT seq FROM turns WHERE id = $1), $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) ON CONFLICT (seq) DO NOTHING`,
		turn.ID, at, turn.Aside(), only, turn.Unshared(), turn.Control.DowngradedFrom != 0, string(turn.Person),
		turn.Control.EffectiveLevel.String(), string(turn.Outcome), all, searchable(auth.Redact(turn.Text)), string(turn.ReadBy()), len(turn.Unexplained()) > 0)
}

// Turn implements trace.Repo.
func (tx *Tx) Turn(ctx context.Context, id string) (trace.Turn, error) {
	return body[trace.Turn](ctx, tx, trace.ErrNotFound, `SELECT body FROM turns WHERE id = $1`, id)
}

const movedKey = "moved/"

// Moved implements trace.Repo.
func (tx *Tx) Moved(ctx context.Context, subject, turn string) error {
	return tx.SetValue(ctx, movedKey+subject, turn)
}

// Measure implements trace.Repo.
func (tx *Tx) Measure(ctx context.Context, m trace.Measure) error {
	return tx.exec(ctx, `INSERT INTO measures (key, at, project_id, name, amount) VALUES ($1, $2, $3, $4, $5) ON CONFLICT (key) DO NOTHING`,
		m.Key, m.At.UnixMilli(), m.Project, m.Name, m.Amount)
}

// Record implements outbox.Repo.
func (tx *Tx) Record(ctx context.Context, sent outbox.Sent) error {
	if sent.Turn != "" {
		return tx.exec(ctx, `INSERT INTO replies (turn, at, body) VALUES ($1, $2, $3)`, sent.Turn, sent.At.UnixMilli(), redacted(&sent))
	}
	// News belongs to the turn that last moved its subject, or else to the message that it quotes.
	return tx.exec(ctx, `INSERT INTO replies (turn, at, body)
		SELECT turn, $3, $4 FROM (SELECT COALESCE((SELECT value FROM kept WHERE key = $1), $2) AS turn) AS cause WHERE turn <> ''`,
		movedKey+sent.Subject, string(sent.To.ReplyTo), sent.At.UnixMilli(), redacted(&sent))
}

// Replies implements outbox.Repo.
func (tx *Tx) Replies(ctx context.Context, turn string) ([]outbox.Sent, error) {
	return bodies[outbox.Sent](ctx, tx, `SELECT body FROM replies WHERE turn = $1 ORDER BY seq`, turn)
}
