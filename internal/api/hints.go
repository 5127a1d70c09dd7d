package api

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"larkgate/internal/chat"
)

const channel = "larkgate:hints"

// Hints tells open pages and API clients that something of a person's has changed. A hint
// only says to fetch again, so one that is doubled or lost does no harm. Its zero value works within one process.
type Hints struct {
	// Redis, if set, carries hints between instances.
	Redis redis.UniversalClient

	mu       sync.Mutex
	watchers map[chan struct{}]chat.PersonID
}

// Watch returns a channel of the person's hints, until stop is called.
func (h *Hints) Watch(person chat.PersonID) (hints <-chan struct{}, stop func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.watchers == nil {
		h.watchers = map[chan struct{}]chat.PersonID{}
	}
	watcher := make(chan struct{}, 1)
	h.watchers[watcher] = person
	return watcher, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.watchers, watcher)
	}
}

// Send hints to the people's watchers, on every instance.
func (h *Hints) Send(people ...chat.PersonID) {
	for _, person := range people {
		h.local(person)
		if h.Redis != nil {
			ctx, cancel := context.WithTimeout(context.Background(), time.Second)
			_ = h.Redis.Publish(ctx, channel, string(person)).Err() // a lost hint only delays a refresh
			cancel()
		}
	}
}

func (h *Hints) local(person chat.PersonID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for watcher, watched := range h.watchers {
		if watched == person && len(watcher) == 0 {
			watcher <- struct{}{}
		}
	}
}

// Run receives other instances' hints until ctx ends.
func (h *Hints) Run(ctx context.Context) {
	if h.Redis == nil {
		return
	}
	subscription := h.Redis.Subscribe(ctx, channel)
	context.AfterFunc(ctx, func() { _ = subscription.Close() })
	for message := range subscription.Channel() {
		h.local(chat.PersonID(message.Payload))
	}
}
