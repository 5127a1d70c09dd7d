package store

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"sync/atomic"
	"time"

	"larkgate/internal/project"
)

// cache holds the last workspace read. Every turn checks its revisions with one
// query, and fetches only the rows that have changed since.
type cache struct {
	current atomic.Pointer[snapshot]
	// checking admits one check at a time. begun counts the checks, and done is
	// the number of the last that succeeded.
	checking    chan struct{}
	begun, done atomic.Int64
}

func newCache() cache { return cache{checking: make(chan struct{}, 1)} }

type snapshot struct {
	workspace *project.Workspace
	revisions map[project.ID]int64
}

// directory stands among the projects' revisions for that of the people and the time zone.
const directory project.ID = 0

type revision struct {
	id    project.ID
	value int64
}

// Workspace implements txn.Store. Callers share a check, provided that it
// began after they asked: so each sees all that had committed by then.
func (db *DB) Workspace(ctx context.Context) (*project.Workspace, error) {
	c := &db.cache
	asked := c.begun.Load()
	checkedSince := func() bool { return c.done.Load() > asked }
	runtime.Gosched() // the other turns of a claim are about to ask, and one check can serve them all
	if checkedSince() {
		return c.current.Load().workspace, nil
	}
	select {
	case c.checking <- struct{}{}:
		defer func() { <-c.checking }()
	case <-ctx.Done():
		return nil, fmt.Errorf("reading the workspace: %w", ctx.Err())
	}
	if !checkedSince() {
		number := c.begun.Add(1)
		if err := db.refresh(ctx); err != nil {
			return nil, fmt.Errorf("reading the workspace: %w", err)
		}
		c.done.Store(number)
	}
	return c.current.Load().workspace, nil
}

// revisions lists the stored revisions, and returns the cached snapshot if it has them all.
func (db *DB) revisions(ctx context.Context) ([]revision, *snapshot, error) {
	stored, err := rows(ctx, db.reader(), func(r *revision) []any { return []any{&r.id, &r.value} },
		`SELECT 0, value FROM counters WHERE name = 'directory' UNION ALL SELECT id, revision FROM projects ORDER BY 1`)
	cached := db.cache.current.Load()
	for _, r := range stored {
		if cached != nil && cached.revisions[r.id] != r.value {
			cached = nil
		}
	}
	return stored, cached, err
}

// refresh reads each part after its revision, so a part may be newer than the
// snapshot says, and is then read again, but never older.
func (db *DB) refresh(ctx context.Context) error {
	stored, current, err := db.revisions(ctx)
	if err != nil || current != nil {
		return err
	}
	old := db.cache.current.Load()
	if old == nil {
		old = &snapshot{workspace: &project.Workspace{}, revisions: map[project.ID]int64{directory: -1}}
	}
	next := &snapshot{workspace: &project.Workspace{People: old.workspace.People, Zone: old.workspace.Zone}, revisions: maps.Clone(old.revisions)}
	for _, r := range stored {
		changed := old.revisions[r.id] != r.value
		next.revisions[r.id] = r.value
		library := project.Projects(old.workspace.Libraries).Project(r.id)
		switch {
		case r.id == directory && changed:
			err = db.readDirectory(ctx, next.workspace)
		case changed:
			library, err = db.readLibrary(ctx, library, r.id, old.revisions[r.id])
		}
		if err != nil {
			return err
		}
		if library != nil {
			next.workspace.Libraries = append(next.workspace.Libraries, library)
		}
	}
	db.cache.current.Store(next)
	return nil
}

func (db *DB) readDirectory(ctx context.Context, into *project.Workspace) (err error) {
	into.People, err = db.reader().People(ctx)
	if err != nil {
		return err
	}
	zone, err := db.reader().Value(ctx, zoneKey)
	if err == nil && zone != "" {
		into.Zone, err = time.LoadLocation(zone)
	}
	return err
}

func (db *DB) readLibrary(ctx context.Context, old *project.Library, id project.ID, since int64) (*project.Library, error) {
	p, err := db.reader().Project(ctx, id)
	if err != nil {
		return nil, err
	}
	changed, err := db.reader().changedItems(ctx, id, since)
	return old.With(p, changed), err
}
