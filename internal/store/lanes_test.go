package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"larkgate/internal/queue"
	"larkgate/internal/testenv"
	"larkgate/session"
)

// modelJob is what the lanes must know of a waiting job.
type modelJob struct {
	key      string
	attempts int
	failure  string
}

func TestBothKindsOfLanesKeepToOneModel(t *testing.T) {
	each(t, func(t *testing.T, db *DB) {
		random := rand.New(rand.NewPCG(1, 2))
		waiting, seen, held := map[string][]*modelJob{}, map[string]bool{}, map[string]queue.Lease{}
		var lost []queue.Lease
		for range 600 {
			lane := fmt.Sprint(random.IntN(4))
			lease, leased := held[lane]
			switch dice := random.IntN(10); {
			case dice < 3:
				key := fmt.Sprint(random.IntN(400))
				enqueue(t, db, lane, key)
				if !seen[key] {
					seen[key], waiting[lane] = true, append(waiting[lane], &modelJob{key: key})
				}
			case dice < 5:
				leases, _ := claim(t, db, time.Hour)
				for _, lease := range leases {
					require.NotContains(t, held, lease.Lane)
					head := waiting[lease.Lane][0]
					head.attempts++
					require.Equal(t, *head, modelJob{lease.Key, lease.Attempt, lease.Failure})
					require.Equal(t, lease.Key, string(lease.Payload))
					held[lease.Lane] = lease
				}
				for lane, jobs := range waiting {
					require.Equal(t, len(jobs) > 0, held[lane].Fence != 0, "lane %s", lane)
				}
			case !leased:
				if len(lost) > 0 {
					require.ErrorIs(t, finish(t, db, lost[random.IntN(len(lost))]), queue.ErrLeaseLost)
				}
			default:
				switch head := waiting[lane][0]; random.IntN(6) {
				case 0:
					require.NoError(t, db.Release(t.Context(), lease, 0, nil))
					head.attempts--
				case 1:
					head.failure = fmt.Sprint("failure ", head.attempts)
					require.NoError(t, db.Release(t.Context(), lease, 0, errors.New(head.failure)))
				case 2:
					require.NoError(t, db.Renew(t.Context(), lease, 0))
				default:
					require.NoError(t, finish(t, db, lease))
					waiting[lane] = waiting[lane][1:]
				}
				lost = append(lost, lease)
				delete(held, lane)
			}
		}
	})
}

func TestAJobThatCrashesTheProcessRunsOutOfAttempts(t *testing.T) {
	b := testenv.Backend{Dir: t.TempDir()}
	db := open(t, b)
	enqueue(t, db, "a", "fatal", "behind it")
	for attempt := 1; attempt <= 4; attempt++ {
		leases, keys := claim(t, db, time.Hour)
		require.Equal(t, []string{"fatal"}, keys)
		require.Equal(t, attempt, leases[0].Attempt)
		require.NoError(t, db.Close()) // with the lease still held
		db = open(t, b)
		require.ErrorIs(t, finish(t, db, leases[0]), queue.ErrLeaseLost)
	}
	leases, _ := claim(t, db, time.Hour)
	require.NoError(t, finish(t, db, leases[0]))
	leases, _ = claim(t, db, time.Hour)
	require.Equal(t, 1, leases[0].Attempt, "the job behind it was never tried")
}

func TestAClaimThatCannotBeRecordedCostsNoAttempt(t *testing.T) {
	db := open(t, testenv.Backend{Dir: t.TempDir()})
	enqueue(t, db, "a", "job")
	leases, _ := claim(t, db, time.Hour)
	require.NoError(t, db.Release(t.Context(), leases[0], 0, errors.New("broken")))
	run(t, db, `CREATE TRIGGER no_room BEFORE UPDATE ON jobs BEGIN SELECT RAISE(ABORT, 'disk full'); END`)
	_, err := db.Claim(t.Context(), queue.Inbox, 1, time.Hour)
	require.ErrorContains(t, err, "disk full")
	run(t, db, `DROP TRIGGER no_room`)
	testenv.Eventually(t, "the job to be due again", func() bool {
		leases, _ = claim(t, db, time.Hour)
		return len(leases) > 0
	})
	require.Equal(t, 2, leases[0].Attempt)
}

func TestAJobLeftInMidAttemptKeepsItsAge(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		dir := t.TempDir()
		first := open(t, testenv.Backend{Dir: dir})
		enqueue(t, first, "a", "perhaps sent")
		claim(t, first, time.Hour)
		run(t, first, `UPDATE jobs SET created_at = created_at - 3600000`)
		require.NoError(t, first.Close())
		b.Dir = dir
		if b.URL != "" {
			_, err := Move(t.Context(), dir, b.URL)
			require.NoError(t, err)
		}
		leases, _ := claim(t, open(t, b), time.Hour)
		require.Equal(t, 2, leases[0].Attempt)
		require.GreaterOrEqual(t, leases[0].Age, time.Hour)
	})
}

func TestAJobThatWaitedLongIsAgedFromItsClaim(t *testing.T) {
	b := testenv.Backend{Dir: t.TempDir()}
	db := open(t, b)
	enqueue(t, db, "a", "perhaps sent")
	run(t, db, `UPDATE jobs SET created_at = created_at - 3600000`)
	db.lanes.(*memoryLanes).lanes[lane{queue.Inbox, "a"}].jobs[0].created -= 3600000
	claim(t, db, time.Hour)
	require.NoError(t, db.Close())
	leases, _ := claim(t, open(t, b), time.Hour)
	require.Equal(t, 2, leases[0].Attempt)
	require.Less(t, leases[0].Age, time.Hour, "the send's uuid still covers it")
}

func TestOnlyAfterACleanStopIsNoJobPresumedTried(t *testing.T) {
	b := testenv.Backend{Dir: t.TempDir()}
	db := open(t, b)
	enqueue(t, db, "a", "not yet sent")
	require.NoError(t, db.Close())
	db = open(t, b)
	leases, _ := claim(t, db, time.Hour)
	require.Equal(t, 1, leases[0].Attempt)
	require.NoError(t, finish(t, db, leases[0]))

	enqueue(t, db, "a", "perhaps sent")
	claim(t, db, time.Hour)
	require.NoError(t, db.Close())
	leases, _ = claim(t, open(t, b), time.Hour)
	require.Equal(t, 2, leases[0].Attempt)
}

func TestALeaseThatRunsOutDuringItsCommitIsNotGivenAgain(t *testing.T) {
	db := open(t, testenv.Backend{Dir: t.TempDir()})
	lanes := db.lanes.(*memoryLanes)
	enqueue(t, db, "a", "job")
	leases, _ := claim(t, db, time.Hour)
	again := make(chan []queue.Lease, 1)
	require.NoError(t, db.write(t.Context(), func(tx *Tx) error {
		tx.Finish(leases[0])
		tx.afterCommit(func() { // before the lanes hear of the commit
			assert.NoError(t, lanes.extend(leases[0], 0))
			go func() {
				found, err := db.Claim(t.Context(), queue.Inbox, 1, time.Hour)
				assert.NoError(t, err)
				again <- found
			}()
			for !lanes.superseded(leases[0]) {
				runtime.Gosched()
			}
		})
		return nil
	}))
	require.Empty(t, <-again)
}

func TestADeadLetterTriedAgainGoesFirstInItsLane(t *testing.T) {
	each(t, func(t *testing.T, db *DB) {
		enqueue(t, db, "a", "dead", "running", "last")
		dead, _ := claim(t, db, time.Hour)
		require.NoError(t, db.Write(t.Context(), func(tx *Tx) error {
			tx.Bury(dead[0], "broken")
			return nil
		}))
		leases, _ := claim(t, db, time.Hour)
		require.NoError(t, db.RetryDeadLetter(t.Context(), dead[0].ID))
		for _, next := range []string{"dead", "last"} {
			require.NoError(t, finish(t, db, leases[0]))
			leases, _ = claim(t, db, time.Hour)
			require.Equal(t, next, string(leases[0].Payload))
			require.Equal(t, 1, leases[0].Attempt)
		}
	})
}

func TestABacklogIsReadFromTheDatabase(t *testing.T) {
	db := open(t, testenv.Backend{Dir: t.TempDir()})
	var payloads []string
	for _, letter := range "abc" {
		payload := strings.Repeat(string(letter), 1<<20)
		payloads = append(payloads, payload)
		require.NoError(t, db.Write(t.Context(), func(tx *Tx) error {
			tx.Enqueue(queue.Job{Queue: queue.Inbox, Lane: "a", Key: string(letter), Payload: []byte(payload)})
			return nil
		}))
	}
	lanes := db.lanes.(*memoryLanes)
	for _, job := range lanes.lanes[lane{queue.Inbox, "a"}].jobs {
		require.Nil(t, job.Payload)
	}
	var got []string
	for range payloads {
		leases, _ := claim(t, db, time.Hour)
		got = append(got, string(leases[0].Payload))
		require.NoError(t, finish(t, db, leases[0]))
	}
	require.True(t, slices.Equal(payloads, got))
	require.Empty(t, lanes.lanes)
}

func TestBesideTheServingProcessNoWorkCanBeQueued(t *testing.T) {
	b := testenv.Backend{Dir: t.TempDir()}
	open(t, b)
	beside, err := Open(t.Context(), Options{Dir: b.Dir})
	require.NoError(t, err)
	defer beside.Close()
	require.ErrorIs(t, beside.Write(t.Context(), func(tx *Tx) error {
		tx.Enqueue(queue.Job{Queue: queue.Inbox, Lane: "a", Key: "unseen"})
		return nil
	}), errNotServing)
}

func TestEachReaderGetsTheirOwnStateAsLastCommitted(t *testing.T) {
	each(t, func(t *testing.T, db *DB) {
		save := func(conversation, turn string, failure error) {
			require.ErrorIs(t, db.Write(t.Context(), func(tx *Tx) error {
				return errors.Join(tx.SaveConversationState(t.Context(), conversation, "p", session.ConversationState{Turn: turn, Memory: "ref"}), failure)
			}), failure)
		}
		want := map[string]session.ConversationState{"never used": {}}
		for i := range 30 {
			name := fmt.Sprint(i)
			save(name, name, nil)
			save(name, "rolled back", errors.New("no"))
			want[name] = session.ConversationState{Turn: name, Memory: "ref"}
		}
		var readers sync.WaitGroup
		for name, state := range want {
			readers.Go(func() {
				got, err := db.reader().ConversationState(t.Context(), name, "p")
				assert.NoError(t, err)
				assert.Equal(t, state, got)
			})
		}
		readers.Wait()
	})
}

func TestAFreedLaneWakesItsQueueOnlyIfItHasAnotherJob(t *testing.T) {
	each(t, func(t *testing.T, db *DB) {
		enqueue(t, db, "lane", "first")
		enqueue(t, db, "lane", "second")
		for _, wakeups := range []int{1, 0} {
			<-db.Wakeups(queue.Inbox)
			leases, _ := claim(t, db, time.Hour)
			require.NoError(t, finish(t, db, leases[0]))
			require.Len(t, db.Wakeups(queue.Inbox), wakeups)
		}
	})
}
