package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/queue"
	"larkgate/internal/testenv"
)

func TestJobsLeftInAConversationsLaneMoveToTheirSendersInOrder(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		old, err := Open(t.Context(), Options{URL: b.URL, Dir: b.Dir, Serving: true, format: 14})
		require.NoError(t, err)
		require.NoError(t, old.Write(t.Context(), func(tx *Tx) error {
			for _, job := range [][3]string{
				{"group/topic", "a1", `{"sender":"ou_a","text":"\u0000 \"sender\":\"ou_b\""}`},
				{"group/topic", "b1", `{"sender":"ou_b"}`},
				{"group", "a1.recalled", `{"kind":"recalled"}`},
				{"group", "unreadable", `{`},
			} {
				tx.Enqueue(queue.Job{Queue: queue.Inbox, Lane: job[0], Key: job[1], Payload: []byte(job[2])})
			}
			return nil
		}))
		require.NoError(t, old.Close())

		db := open(t, b)
		enqueue(t, db, "group/topic@ou_a", "a2")
		done := map[string][]string{}
		for range 3 {
			leases, err := db.Claim(t.Context(), queue.Inbox, 10, time.Minute)
			require.NoError(t, err)
			for _, lease := range leases {
				done[lease.Lane] = append(done[lease.Lane], lease.Key)
				require.NoError(t, db.Write(t.Context(), func(tx *Tx) error {
					tx.Finish(lease)
					return nil
				}))
			}
		}
		require.Equal(t, map[string][]string{
			"group/topic@ou_a": {"a1", "a1.recalled", "a2"}, "group/topic@ou_b": {"b1"}, "group@": {"unreadable"},
		}, done)
	})
}
