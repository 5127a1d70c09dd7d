//go:build unix

package faults

import (
	"math/rand/v2"
	"net/http"
	"syscall"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
	"larkgate/internal/testenv"
)

// fault breaks something, and returns once it is whole again.
type fault struct {
	name  string
	cause func(*rig, *rand.Rand)
}

// pastALease is longer than the gateway's leases last.
const pastALease = 17 * time.Second

func upTo(longest time.Duration, random *rand.Rand) {
	time.Sleep(longest/4 + time.Duration(random.Int64N(int64(longest*3/4))))
}

func (r *rig) pick(random *rand.Rand) *instance { return r.instances[random.IntN(len(r.instances))] }

func misanswer(f sim.Fault) func(*rig, *rand.Rand) {
	return func(r *rig, random *rand.Rand) {
		f.Times = -1
		r.Inject(f)
		upTo(time.Second, random)
		r.ClearFaults()
	}
}

var commonFaults = []fault{
	{"kill an instance", func(r *rig, random *rand.Rand) {
		in := r.pick(random)
		in.Kill()
		upTo(time.Second, random)
		r.launch(in)
	}},
	{"stop an instance with SIGTERM", func(r *rig, random *rand.Rand) {
		in := r.pick(random)
		require.NoError(r, in.End(syscall.SIGTERM), "SIGTERM is a clean stop")
		r.launch(in)
	}},
	{"pause an instance, perhaps past its leases", func(r *rig, random *rand.Rand) {
		in := r.pick(random)
		require.NoError(r, in.Signal(syscall.SIGSTOP))
		// The short run has its long pause in wakeAfterALimit.
		if *faultCount > 0 && random.IntN(3) > 0 {
			time.Sleep(pastALease)
		}
		upTo(4*time.Second, random)
		require.NoError(r, in.Signal(syscall.SIGCONT))
	}},
	{"deliver old events again", func(r *rig, random *rand.Rand) {
		for _, id := range r.record.sample(50, random) {
			r.deliver(id)
		}
	}},
	{"answer 429", misanswer(sim.Fault{Code: 99991400, ResetAfter: time.Second})},
	{"answer 5xx", misanswer(sim.Fault{HTTPStatus: http.StatusBadGateway})},
	{"lose responses", misanswer(sim.Fault{LoseResponse: true})},
	{"expire tokens", func(r *rig, _ *rand.Rand) { r.RevokeTokens() }},
}

var serverFaults = []fault{
	{"crash PostgreSQL", func(r *rig, random *rand.Rand) {
		r.postgres.Crash()
		upTo(2*time.Second, random)
		r.postgres.Start(r)
	}},
	{"make PostgreSQL read-only", func(r *rig, random *rand.Rand) {
		r.makeReadOnly(true)
		upTo(2*time.Second, random)
		r.makeReadOnly(false)
	}},
	{"flush Redis", func(r *rig, _ *rand.Rand) {
		options, err := redis.ParseURL(r.redis.URL)
		require.NoError(r, err)
		client := redis.NewClient(options)
		defer client.Close()
		require.NoError(r, client.FlushAll(r.Context()).Err())
	}},
	{"stop Redis", func(r *rig, random *rand.Rand) {
		r.redis.Kill()
		upTo(3*time.Second, random)
		r.redis.Start(r)
	}},
}

// wakeAfterALimit is the fault that only the fence stands against. An instance
// freezes in mid turn. Its successor finishes that turn, and the person then
// forbids writes. If the first could still commit when it wakes, it would put
// back the person's state from before the limit.
func (r *rig) wakeAfterALimit() {
	sleeper, successor, c := r.instances[0], r.instances[1], r.conversation(0)
	require.NoError(r, successor.End(syscall.SIGTERM))
	quoted := c.say("你好")
	c.replyTo(quoted)

	r.Inject(sim.Fault{API: sim.APIGetMessage, Delay: 5 * time.Second})
	stalled := c.post(sim.Post{Text: advice, ParentID: quoted})
	testenv.Eventually(r, "the turn to be under way", func() bool { return r.Calls()[sim.APIGetMessage] > 0 })
	require.NoError(r, sleeper.Signal(syscall.SIGSTOP))
	r.launch(successor)
	c.replyTo(c.say(lastingLimit))

	require.NoError(r, sleeper.Signal(syscall.SIGCONT))
	require.NoError(r, sleeper.End(syscall.SIGTERM)) // it first lets its turn end
	require.Contains(r, sleeper.log(r), stalled, "the sleeper had the turn")
	r.launch(sleeper)
	r.record.expect("job-forbidden", 0)
	c.replyTo(c.say("直接建个任务：job-forbidden"))
	c.say(liftLimit)
}
