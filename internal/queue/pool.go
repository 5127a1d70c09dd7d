package queue

import (
	"context"
	"sync"
	"sync/atomic"
)

// pool runs up to size jobs at once, besides those that have stepped aside. Its goroutines
// stay for later jobs, since growing a new stack costs as much as some of them. One goroutine calls its methods.
type pool struct {
	size  int
	serve func(context.Context, Lease)
	// busy counts the jobs that have started, and neither ended nor stepped aside.
	busy atomic.Int64
	// freed signals that at least one job has done either.
	freed      chan struct{}
	next       chan Lease
	goroutines atomic.Int64
	running    sync.WaitGroup
}

func newPool(size int, serve func(context.Context, Lease)) *pool {
	return &pool{size: size, serve: serve, freed: make(chan struct{}, 1), next: make(chan Lease, size)}
}

func (p *pool) free() int { return p.size - int(p.busy.Load()) }

func (p *pool) start(ctx context.Context, lease Lease) {
	if p.busy.Add(1) > p.goroutines.Load() {
		p.goroutines.Add(1)
		p.running.Go(func() { p.work(ctx) })
	}
	p.next <- lease
}

// work serves jobs until one steps aside, and so takes the goroutine with it.
func (p *pool) work(ctx context.Context) {
	var aside atomic.Bool
	ctx = context.WithValue(ctx, stepAsideKey{}, func() {
		if !aside.Swap(true) {
			p.goroutines.Add(-1)
			p.vacate()
		}
	})
	for lease := range p.next {
		p.serve(ctx, lease)
		if aside.Load() {
			return
		}
		p.vacate()
	}
}

func (p *pool) vacate() {
	p.busy.Add(-1)
	select {
	case p.freed <- struct{}{}:
	default:
	}
}

// close waits for the jobs that have started.
func (p *pool) close() {
	close(p.next)
	p.running.Wait()
}

type stepAsideKey struct{}

// StepAside stops counting a job against its worker's Lanes, since it is about to wait
// for something slow. It keeps its lease, and so its lane. It must call this before it
// ends, and something else must bound how many do, as a fair.Gate does. Outside a job it does nothing.
func StepAside(ctx context.Context) {
	if step, ok := ctx.Value(stepAsideKey{}).(func()); ok {
		step()
	}
}
