// Package fair shares out something slow, such as a model: so many users at
// once, and the others in turn.
package fair

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"larkgate/internal/queue"
)

// MaxWaiting is how many may wait at one gate. Each holds a lease and a turn's memory.
const MaxWaiting = 1000

// ErrBusy means that no place came free in time, or that too many were waiting.
var ErrBusy = errors.New("too many requests were ahead of this one")

// Party is whom a place is for.
type Party struct {
	Project int64
	Person  string
}

// Gate has a number of places. Projects take turns at those that come free,
// and within a project people do. It must not be copied once used.
type Gate struct {
	Places int
	// Patience is the longest wait for a place.
	Patience time.Duration

	mu      sync.Mutex
	taken   int
	waiting line
}

// Enter waits for a place, which the caller must leave. A job that calls it
// steps aside, so its queue's other lanes go on meanwhile.
func (g *Gate) Enter(ctx context.Context, who Party) (leave func(), err error) {
	queue.StepAside(ctx)
	w := g.join(who)
	timer := time.NewTimer(g.Patience)
	defer timer.Stop()
	select {
	case err = <-w.verdict:
	case <-timer.C:
		err = g.giveUp(w, ErrBusy)
	case <-ctx.Done():
		err = g.giveUp(w, ctx.Err())
	}
	if err != nil {
		return nil, err
	}
	return g.leave, nil
}

// Waiting returns how many are waiting for a place.
func (g *Gate) Waiting() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.waiting.size
}

func (g *Gate) join(who Party) *waiter {
	w := &waiter{path: []string{strconv.FormatInt(who.Project, 10), who.Person}, verdict: make(chan error, 1)}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.taken < g.Places {
		g.taken++
		w.verdict <- nil
		return w
	}
	g.waiting.add(w, w.path)
	if g.waiting.size > MaxWaiting {
		// Whoever asks the most makes room, so that they cannot keep the others from even waiting.
		g.decide(g.waiting.newestOfLongest(), ErrBusy)
	}
	return w
}

// giveUp ends a wait with the cause, unless it has been decided meanwhile.
func (g *Gate) giveUp(w *waiter, cause error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(w.verdict) == 0 {
		g.decide(w, cause)
	}
	return <-w.verdict
}

func (g *Gate) leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.waiting.size == 0 {
		g.taken--
		return
	}
	g.decide(g.waiting.next(), nil)
}

func (g *Gate) decide(w *waiter, verdict error) {
	g.waiting.remove(w, w.path)
	w.verdict <- verdict
}

type waiter struct {
	// path names its project's line, and its person's within that.
	path    []string
	verdict chan error
}

// line holds lines in the order of their turns or, if it is one person's, waiters in the order that they came.
type line struct {
	name    string
	size    int
	lines   []*line
	waiters []*waiter
}

func (l *line) find(name string) int {
	return slices.IndexFunc(l.lines, func(inner *line) bool { return inner.name == name })
}

func (l *line) add(w *waiter, path []string) {
	l.size++
	if len(path) == 0 {
		l.waiters = append(l.waiters, w)
		return
	}
	i := l.find(path[0])
	if i < 0 {
		i, l.lines = len(l.lines), append(l.lines, &line{name: path[0]})
	}
	l.lines[i].add(w, path[1:])
}

func (l *line) remove(w *waiter, path []string) {
	l.size--
	if len(path) == 0 {
		l.waiters = slices.DeleteFunc(l.waiters, func(other *waiter) bool { return other == w })
		return
	}
	i := l.find(path[0])
	l.lines[i].remove(w, path[1:])
	if l.lines[i].size == 0 {
		l.lines = slices.Delete(l.lines, i, i+1)
	}
}

// next returns whose turn it is, and sends their lines to the back.
func (l *line) next() *waiter {
	if len(l.waiters) > 0 {
		return l.waiters[0]
	}
	first := l.lines[0]
	l.lines = append(l.lines[1:], first)
	return first.next()
}

func (l *line) newestOfLongest() *waiter {
	if len(l.waiters) > 0 {
		return l.waiters[len(l.waiters)-1]
	}
	longest := l.lines[0]
	for _, inner := range l.lines {
		if inner.size >= longest.size {
			longest = inner
		}
	}
	return longest.newestOfLongest()
}
