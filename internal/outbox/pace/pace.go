// Package pace keeps calls within rates that are counted over sliding windows,
// in one process or, through Redis, across several.
package pace

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// Limit allows Calls in any window of length Per.
type Limit struct {
	Key   string
	Calls int
	Per   time.Duration
}

// margin widens each window, since the other side counts calls when they arrive.
const margin = 60 * time.Millisecond

// Pacer counts calls.
type Pacer interface {
	// Take counts one call against every limit and returns 0, or counts nothing
	// and returns how long to wait.
	Take(ctx context.Context, limits ...Limit) time.Duration
}

// Local is a Pacer for one process. Its zero value is ready.
type Local struct {
	// Now is the clock, if not the real one.
	Now func() time.Time

	mu sync.Mutex
	// expiries holds, for each key, when each recent call stops counting.
	expiries map[string][]time.Time
	sweptAt  time.Time
}

// Take implements Pacer.
func (l *Local) Take(_ context.Context, limits ...Limit) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if l.Now != nil {
		now = l.Now()
	}
	l.sweep(now)

	var wait time.Duration
	for _, limit := range limits {
		if calls := l.expiries[limit.Key]; len(calls) >= limit.Calls {
			wait = max(wait, calls[len(calls)-limit.Calls].Sub(now))
		}
	}
	if wait > 0 {
		return wait
	}
	for _, limit := range limits {
		calls := l.expiries[limit.Key]
		calls = append(calls, now.Add(limit.Per+margin))
		l.expiries[limit.Key] = calls[max(0, len(calls)-limit.Calls):]
	}
	return 0
}

func (l *Local) sweep(now time.Time) {
	if l.expiries == nil {
		l.expiries = map[string][]time.Time{}
	}
	if now.Sub(l.sweptAt) < time.Minute {
		return
	}
	l.sweptAt = now
	for key, calls := range l.expiries {
		if calls[len(calls)-1].Before(now) {
			delete(l.expiries, key)
		}
	}
}

// Shared is a Pacer for several processes. While Redis is down, each paces itself.
type Shared struct {
	Client redis.Scripter
	alone  Local
}

// keyPrefix has braces, which keep all the keys on one node of a cluster, as one script's must be.
const keyPrefix = "larkgate:{pace}:"

var take = redis.NewScript(`
local time = redis.call('TIME')
local now, wait = time[1] * 1000 + math.floor(time[2] / 1000), 0
for i, key in ipairs(KEYS) do
	local expiry = redis.call('LINDEX', key, ARGV[2*i-1] - 1)
	if expiry then wait = math.max(wait, expiry - now) end
end
if wait > 0 then return wait end
for i, key in ipairs(KEYS) do
	redis.call('LPUSH', key, string.format('%d', now + ARGV[2*i]))
	redis.call('LTRIM', key, 0, ARGV[2*i-1] - 1)
	redis.call('PEXPIRE', key, ARGV[2*i])
end
return 0`)

// Take implements Pacer.
func (s *Shared) Take(ctx context.Context, limits ...Limit) time.Duration {
	var keys []string
	var args []any
	for _, limit := range limits {
		keys, args = append(keys, keyPrefix+limit.Key), append(args, limit.Calls, (limit.Per+margin).Milliseconds())
	}
	wait, err := take.Run(ctx, s.Client, keys, args...).Int64()
	if err != nil {
		return s.alone.Take(ctx, limits...)
	}
	return time.Duration(wait) * time.Millisecond
}
