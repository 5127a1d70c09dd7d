package faults

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"larkgate/internal/testenv"
)

var diskFaults = []fault{{"fill the disk", func(r *rig, random *rand.Rand) {
	r.fillDisk(true)
	upTo(2*time.Second, random)
	r.fillDisk(false)
}}}

// fillDisk lets the one instance write to no file, by a limit on its own process.
func (r *rig) fillDisk(full bool) {
	var limit unix.Rlimit
	require.NoError(r, unix.Getrlimit(unix.RLIMIT_FSIZE, &limit))
	if full {
		limit.Cur = 0
	}
	require.NoError(r, unix.Prlimit(r.instances[0].PID(), unix.RLIMIT_FSIZE, &limit, nil))
}

func TestAFullDiskShowsAndPasses(t *testing.T) {
	t.Parallel()
	r := newRig(t, testenv.Larkgate(t), embedded)
	r.fallIllAndRecover(r.fillDisk)
}
