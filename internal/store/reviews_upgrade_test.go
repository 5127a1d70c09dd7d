package store

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/console/review"
	"larkgate/internal/project"
	"larkgate/internal/testenv"
)

// reviewedAtFourteen is a turn with a complaint, its reply, its review and its result, as format 14 kept them.
func reviewedAtFourteen(seq, in int, reviewSawComplaint bool) []string {
	id, complaint := fmt.Sprint("om_", seq), `,"feedback":{"rating":-1,"at":"2026-12-23T10:00:00Z"}`
	turn := `{"id":"` + id + `","person":"chen"`
	reviewed := turn
	if reviewSawComplaint {
		reviewed += complaint
	}
	return []string{
		fmt.Sprintf(`INSERT INTO turns (seq, id, at, body) VALUES (%d, '%s', 1, '%s}')`, seq, id, turn+complaint),
		fmt.Sprintf(`INSERT INTO listing (seq, at, aside, project_id, private, rating, score, downgraded, person, level, outcome, projects, words)
			VALUES (%d, 1, FALSE, %d, FALSE, -1, 95, FALSE, 'chen', 'status', 'answer', ',%[2]d,', '')`, seq, in),
		fmt.Sprintf(`INSERT INTO replies (turn, at, body) VALUES ('%s', 1,
			'{"turn":"%[1]s","to":{"chat":"oc_a"},"messages":[{"type":"text","content":"{\"text\":\"Answer%d\"}"}],"id":"om_bot_%[2]d"}')`, id, seq),
		fmt.Sprintf(`INSERT INTO reviews (turn, at, project_id, projects, private, person, verdict, snapshot, body) VALUES ('%s', 1, %d, ',%[2]d,', FALSE, 'chen', 'main_path', 'hash',
			'{"turn":%s},"score":95,"verdict":"main_path","reason":"right","snapshot":"hash","by":"zhou","at":"2026-12-23T11:00:00Z"}')`, id, in, reviewed),
		fmt.Sprintf(`INSERT INTO baseline_results (run, turn, finding, body) VALUES (1, '%s', 'wording', '{"id":"%[1]s"}')`, id),
	}
}

func TestTheReviewsRunsAndRepliesOfFormatFourteenGoOn(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		ctx := t.Context()
		old, err := Open(ctx, Options{URL: b.URL, Dir: b.Dir, Serving: true, format: 14})
		require.NoError(t, err)
		for _, statement := range slices.Concat([]string{`INSERT INTO baseline_runs (id, touched_at, body) VALUES (1, 1, '{"id":1}')`},
			reviewedAtFourteen(1, 1, false), reviewedAtFourteen(2, 1, true), reviewedAtFourteen(3, 2, false)) {
			require.NoError(t, old.Write(ctx, func(tx *Tx) error { return tx.exec(ctx, statement) }))
		}
		require.NoError(t, old.Close())

		db, zhou := open(t, b), review.Audience{Person: "zhou", Projects: []project.ID{1}}
		listed := func(f review.Filter) (ids []string) {
			f.Limit = 10
			page, err := db.ListTurns(ctx, zhou, f)
			require.NoError(t, err)
			for _, e := range page.Entries {
				ids = append(ids, e.ID)
			}
			return ids
		}
		standings := func() (all []review.Standing) {
			results, err := db.Results(ctx, zhou, 1, "wording")
			require.NoError(t, err)
			for _, r := range results {
				require.JSONEq(t, `{"id":"`+r.Turn+`"}`, string(r.Comparison))
				all = append(all, r.Standing)
			}
			return all
		}
		require.Equal(t, []string{"om_1"}, listed(review.Filter{Queued: review.Complaints}), "the complaint that came after its review")
		require.Equal(t, []string{"om_2"}, listed(review.Filter{Text: "answer2"}))
		sender, err := db.reader().TurnThatSent(ctx, "om_bot_2")
		require.NoError(t, err)
		require.Equal(t, "om_2", sender.ID)
		require.Equal(t, []review.Standing{review.Current, review.Current}, standings(), "the third is of another project")

		r, err := db.Review(ctx, zhou, "om_1")
		require.NoError(t, err)
		require.Equal(t, "zhou 9.5 right", fmt.Sprintf("%s %s %s", r.By, r.Score, r.Reason))
		require.ErrorIs(t, db.SaveReview(ctx, review.Review{Turn: r.Turn}, nil), review.ErrChanged)
		r.Scope = []project.ID{1}
		require.NoError(t, db.SaveReview(ctx, r, nil))
		require.NoError(t, db.DropReview(ctx, "om_2"))
		require.Equal(t, []review.Standing{review.Rescored, review.Removed}, standings())
	})
}
