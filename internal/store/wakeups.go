package store

import (
	"time"

	"larkgate/internal/queue"
)

// wakeups tell this process's workers that a commit has left them work. They
// are only hints: workers also poll.
type wakeups map[queue.Name]chan struct{}

func newWakeups() wakeups {
	w := wakeups{}
	for _, name := range queue.Names {
		w[name] = make(chan struct{}, 1)
	}
	return w
}

// Wakeups implements queue.Store.
func (w wakeups) Wakeups(name queue.Name) <-chan struct{} { return w[name] }

func (w wakeups) in(delay time.Duration, name queue.Name) {
	if delay > 0 {
		time.AfterFunc(delay+time.Millisecond, func() { w.in(0, name) })
		return
	}
	select {
	case w[name] <- struct{}{}:
	default:
	}
}
