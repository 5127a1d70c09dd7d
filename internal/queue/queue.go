// Package queue runs durable jobs in lanes: in order within a lane, and lanes
// in parallel. A lane is claimed under a lease with a rising fence, and a job's
// effects commit only while that fence still stands.
package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"larkgate/internal/quickjson"
)

// Name identifies a queue.
type Name string

// The queues, in the order that work flows through them.
const (
	Inbox  Name = "inbox"
	Plans  Name = "plans"
	Calls  Name = "calls" // plans with a step outside the gateway, which may be slow
	Runs   Name = "runs"
	Relays Name = "relays"
	Feeds  Name = "feeds"
	Mirror Name = "mirror"
	Events Name = "events"
	Outbox Name = "outbox"
)

// Names lists the queues.
var Names = []Name{Inbox, Plans, Calls, Runs, Relays, Feeds, Mirror, Events, Outbox}

// Job is a piece of work to be done once.
type Job struct {
	Queue Name
	Lane  string
	// Key is unique within the queue. A second job with the same key is dropped.
	Key     string
	Payload []byte
	// Delay holds the job back, if its lane is idle.
	Delay time.Duration
}

// NewJob returns a job whose payload is the JSON of a value that always encodes.
func NewJob[T any](queue Name, lane, key string, payload T) Job {
	data, err := json.Marshal(payload)
	if err != nil {
		panic(fmt.Sprintf("encoding a %T for the %s: %v", payload, queue, err))
	}
	return Job{Queue: queue, Lane: lane, Key: key, Payload: data}
}

// Decode reads the payload that NewJob wrote.
func (j Job) Decode(into any) error { return quickjson.Unmarshal(j.Payload, into) }

// Lease is the right to work on the job at the head of a lane.
type Lease struct {
	Job
	ID    int64
	Fence int64
	// Attempt counts from 1. A crash uses one up; waiting does not.
	Attempt int
	// Failure is why the last attempt failed, if it is known.
	Failure string
	// Age is the time since the job was first claimed, by the database's clock.
	Age time.Duration
}

// ErrLeaseLost means that another worker may have the job by now.
var ErrLeaseLost = errors.New("lease lost")

// Tx is what a transaction does with queues. Its calls take effect at the
// commit, which fails with ErrLeaseLost if a lease no longer stands.
type Tx interface {
	Enqueue(job Job)
	// Hold makes the commit depend on the lease.
	Hold(lease Lease)
	// Finish marks the job done and frees its lane.
	Finish(lease Lease)
	// Bury frees the lane and keeps the job as a dead letter.
	Bury(lease Lease, cause string)
}

// Store keeps the lanes.
type Store interface {
	// Claim leases up to n lanes that have a job due, the longest waiting first.
	Claim(ctx context.Context, queue Name, n int, term time.Duration) ([]Lease, error)
	Renew(ctx context.Context, lease Lease, term time.Duration) error
	// Release frees the lane with its job still at the head. A nil failure
	// gives the attempt back.
	Release(ctx context.Context, lease Lease, after time.Duration, failure error) error
	// Wakeups signals when the queue may have new work, such as the next job of a lane that was freed.
	Wakeups(queue Name) <-chan struct{}
}

// Handler does a queue's jobs.
type Handler interface {
	// Handle finishes the lease in the transaction that commits the job's
	// effects, or returns an error to have it tried again.
	Handle(ctx context.Context, lease Lease) error
	// GiveUp is called in place of Handle once the attempts are spent. It sets
	// the job aside and tells whoever was waiting.
	GiveUp(ctx context.Context, lease Lease) error
}

// LaterError asks for the job to be tried again after a wait. With no cause it is
// not a failure, and costs no attempt.
type LaterError struct {
	After time.Duration
	Cause error
}

// Later returns an error that only postpones the job.
func Later(after time.Duration) error { return &LaterError{After: after} }

func (e *LaterError) Error() string { return fmt.Sprintf("again in %s: %v", e.After, e.Cause) }
func (e *LaterError) Unwrap() error { return e.Cause }
