// Package feishutasks copies a project's tasks to a list in Feishu's task centre, and
// completes here those that are completed there. Nothing else flows back.
package feishutasks

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/project/notify"
	"larkgate/internal/queue"
	"larkgate/internal/txn"
	"larkgate/render"
	"larkgate/render/phrase"
)

var (
	// ErrGone is returned for a task or list that has been deleted.
	ErrGone = errors.New("it is no longer in Feishu")
	// ErrRefused is returned for a request that Feishu finds wrong in itself.
	ErrRefused = errors.New("it was refused by Feishu")
)

// Remote is a task or a list as Feishu has it.
type Remote struct {
	GUID, Name string
	Done       bool
	// Mark is what we stored with a task. A listing leaves it out.
	Mark string
}

// Tasks is Feishu's task centre.
type Tasks interface {
	Lists(ctx context.Context) ([]Remote, error)
	CreateList(ctx context.Context, name string) (guid string, err error)
	// Share lets people see a list, or no longer. Assign does so for a task. Both are safe to repeat.
	Share(ctx context.Context, list string, people []chat.OpenID, add bool) error
	Assign(ctx context.Context, task string, person chat.OpenID, add bool) error
	// CreateTask makes one task for each mark, but only within five minutes.
	CreateTask(ctx context.Context, list string, c project.Copy, mark string) (guid string, err error)
	Task(ctx context.Context, guid string) (Remote, error)
	OpenTasks(ctx context.Context, list string) ([]Remote, error)
	TasksSince(ctx context.Context, list string, created time.Time) ([]Remote, error)
	// RewordTask writes the summary and the due date, and the description only if asked to.
	RewordTask(ctx context.Context, c project.Copy, describe bool) error
	// Depend makes a task wait for another, or no longer. It is safe to repeat.
	Depend(ctx context.Context, task, on string, add bool) error
	// CompleteTask reopens it if the time is zero.
	CompleteTask(ctx context.Context, guid string, at time.Time) error
	DeleteTask(ctx context.Context, guid string) error
}

// Tx is what this package uses of a transaction.
type Tx interface {
	outbox.Repo
	project.Copies
	Item(ctx context.Context, id project.ItemID) (project.Item, error)
	Value(ctx context.Context, key string) (string, error)
	SetValue(ctx context.Context, key, value string) error
	Plans(now time.Time) plan.Service
}

// Mirror is the mirror queue's handler. A lane is a project, so each has one writer.
type Mirror struct {
	project.Snapshots
	Store   txn.Store[Tx]
	Tasks   Tasks
	Wording *render.Catalog
	// PollEvery is how often completions are looked for, unless Thrifty says to save calls.
	PollEvery time.Duration
	Thrifty   func() bool
	Log       *slog.Logger
}

// Schedule queues a pass for each project that has changed or is due a poll.
// The job's key says which, so it runs once however many instances call this.
func (mr *Mirror) Schedule(ctx context.Context) error {
	m, err := mr.Begin(ctx)
	if err != nil {
		return err
	}
	var jobs []queue.Job
	for _, library := range m.Libraries {
		if library.MirroredBy == "" || library.Archived {
			continue
		}
		state := sha256.New()
		fmt.Fprint(state, readers(m, library), m.Now.Truncate(mr.PollEvery).Unix())
		for _, item := range library.Items { // a description can name a requirement
			fmt.Fprint(state, item.ID, item.Version, " ")
		}
		lane := strconv.FormatInt(int64(library.ID), 10)
		jobs = append(jobs, queue.Job{Queue: queue.Mirror, Lane: lane, Key: fmt.Sprintf("%s/%.12x", lane, state.Sum(nil))})
	}
	return txn.Enqueue(ctx, mr.Store, jobs)
}

func readers(m project.Snapshot, library *project.Library) (ids []chat.OpenID) {
	for _, id := range m.People.Present(library.Members()) {
		if person, _ := m.People.Get(id); person.OpenID != "" {
			ids = append(ids, person.OpenID)
		}
	}
	return ids
}

// list is a project's task list, as it was last written.
type list struct {
	// Name is stored before the list is asked for, since that call has no token.
	Name    string        `json:"name"`
	GUID    string        `json:"guid,omitempty"`
	Readers []chat.OpenID `json:"readers,omitempty"`
	Polled  time.Time     `json:"polled,omitzero"`
}

// pass is one project being brought up to date.
type pass struct {
	*Mirror
	project.Snapshot
	lease   queue.Lease
	library *project.Library
	list    list
	copies  map[project.ItemID]project.Copy
	// spent counts the tasks and links that it has written.
	spent int
}

// GiveUp implements queue.Handler.
func (mr *Mirror) GiveUp(ctx context.Context, lease queue.Lease) error {
	return txn.Bury(ctx, mr.Store, lease)
}

// Handle implements queue.Handler.
func (mr *Mirror) Handle(ctx context.Context, lease queue.Lease) (err error) {
	p := &pass{Mirror: mr, lease: lease, copies: map[project.ItemID]project.Copy{}}
	p.Snapshot, err = mr.Begin(ctx)
	if err != nil {
		return err
	}
	id, _ := strconv.ParseInt(lease.Lane, 10, 64)
	p.library = p.Project(project.ID(id))
	if p.library.MirroredBy == "" || p.library.Archived {
		return txn.Finish(ctx, mr.Store, lease)
	}
	for _, step := range []func(context.Context) error{p.load, p.ensureList, p.share, p.push, p.link, p.poll} {
		if err == nil {
			err = step(ctx)
		}
	}
	switch refusal, _ := errors.AsType[*outbox.SendError](err); {
	case refusal != nil && refusal.Remedy == outbox.Retry:
		return &queue.LaterError{After: max(refusal.Wait, time.Second), Cause: err}
	case errors.Is(err, ErrGone):
		err = errors.Join(p.startOver(ctx), queue.Later(time.Second))
	case refusal != nil || errors.Is(err, ErrRefused):
		err = p.report(ctx, err) // trying again at once would only spend the quota
	}
	if err != nil {
		return err
	}
	return txn.Finish(ctx, mr.Store, lease)
}

func (p *pass) key() string { return "mirror/" + p.lease.Lane }

func (p *pass) load(ctx context.Context) error {
	return p.Store.Read(ctx, func(tx Tx) error {
		copies, err := tx.Copies(ctx, p.library.ID)
		for _, c := range copies {
			p.copies[c.Item] = c
		}
		kept, keptErr := tx.Value(ctx, p.key())
		if err = errors.Join(err, keptErr); err != nil || kept == "" {
			return err
		}
		return json.Unmarshal([]byte(kept), &p.list)
	})
}

// write commits only while the lease stands.
func (p *pass) write(ctx context.Context, write func(Tx) error) error {
	return p.Store.Write(ctx, func(tx Tx) error {
		tx.Hold(p.lease)
		return write(tx)
	})
}

func (p *pass) saveList(ctx context.Context) error {
	kept, _ := json.Marshal(p.list) // plain data always encodes
	return p.write(ctx, func(tx Tx) error { return tx.SetValue(ctx, p.key(), string(kept)) })
}

func (p *pass) save(ctx context.Context, c project.Copy) error {
	p.copies[c.Item] = c
	return p.write(ctx, func(tx Tx) error { return tx.SaveCopy(ctx, c) })
}

// report tells the project's admins, at most once a day for each cause.
func (p *pass) report(ctx context.Context, cause error) error {
	p.Log.Warn("tasks not mirrored", "project", p.library.ID, "error", cause)
	return p.write(ctx, func(tx Tx) error {
		gap := phrase.Of("mirror.failed").With("project", p.library.Name).With("why", cause.Error())
		notify.Notifier{Snapshot: p.Snapshot, Outbox: tx, Wording: p.Wording}.ReportGap(ctx, phrase.Chinese, p.library.ID, gap)
		return nil
	})
}
