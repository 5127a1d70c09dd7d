//go:build unix

// Package faults runs the built program under traffic while things break
// around it, and then checks what people saw and what was stored. It knows the
// program only from outside. For a long run:
//
//	go test ./tests/faults -run Postgres -timeout 2h -v -messages 100000 -faults 100 -seed 7
package faults

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/testenv"
)

var (
	seed       = flag.Uint64("seed", 1, "decides the traffic and the faults, though not the machine's timing")
	messages   = flag.Int("messages", 1200, "about how many messages to send")
	faultCount = flag.Int("faults", 0, "how many faults to cause; 0 is one of each kind")
)

func TestMain(m *testing.M) { os.Exit(testenv.Main(m)) }

func TestTwoInstancesOnPostgresAndRedis(t *testing.T) {
	t.Parallel()
	r := newRig(t, testenv.Larkgate(t), shared)
	r.wakeAfterALimit()
	r.endure(slices.Concat(commonFaults, serverFaults))
}

func TestOneInstanceOnTheEmbeddedStore(t *testing.T) {
	t.Parallel()
	r := newRig(t, testenv.Larkgate(t), embedded)
	r.endure(slices.Concat(commonFaults, diskFaults))
}

func TestWithTheFenceBrokenTheCheckerObjects(t *testing.T) {
	t.Parallel()
	const file, fence = "internal/store/lanes_table.go", "`lanes.fence = ` + fence + ` AND lanes.leased AND lanes.due_at - {now} > 0`"
	source, err := os.ReadFile(filepath.Join(testenv.Root(t), file))
	require.NoError(t, err)
	require.Contains(t, string(source), fence)
	broken := strings.Replace(string(source), fence, "fence + ` > 0`", 1)

	r := newRig(t, testenv.Build(t, ".", map[string]string{file: broken}), shared)
	r.wakeAfterALimit()
	require.Contains(t, r.verdict(), `unconfirmed effect: 1 of task "job-forbidden", want 0`)
}

// endure causes the faults in mid traffic, and fails the test with the checker's findings.
func (r *rig) endure(kinds []fault) {
	random := rand.New(rand.NewPCG(*seed, 0))
	var schedule []fault
	for len(schedule) < max(*faultCount, 1) { // each kind once before any comes again
		for _, i := range random.Perm(len(kinds)) {
			schedule = append(schedule, kinds[i])
		}
	}
	if *faultCount > 0 {
		schedule = schedule[:*faultCount]
	}

	start, traffic := time.Now(), r.startTraffic()
	share := *messages/len(schedule) + 1
	for i, f := range schedule {
		traffic.allow(share)
		traffic.await(i*share + share/4 + random.IntN(share/2+1))
		r.Logf("%s: fault %d, after %d messages: %s", time.Since(start).Round(time.Second), i+1, traffic.sent.Load(), f.name)
		f.cause(r, random)
	}
	traffic.finish()
	r.Logf("%s: the traffic has ended", time.Since(start).Round(time.Second))
	findings := r.verdict()
	r.Logf("seed %d: %s and %d faults in %s; %d findings", *seed, r.record.String(), len(schedule), time.Since(start).Round(time.Second), len(findings))
	for _, finding := range findings {
		r.Error(finding)
	}
}
