package intake

import (
	"context"
	"fmt"
	"slices"
	"time"

	"larkgate/internal/fetch"
	"larkgate/internal/project"
	"larkgate/internal/project/notify"
	"larkgate/internal/queue"
	"larkgate/internal/signal"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
)

// PollEvery is how often a feed is read.
const PollEvery = 15 * time.Minute

// Feeds is the feed queue's handler. A lane is a source.
type Feeds struct{ *Service }

// Schedule queues each feed's poll. The job's key names the period, so it runs
// once however many instances call this.
func (f Feeds) Schedule(ctx context.Context) error {
	m, err := f.Begin(ctx)
	if err != nil {
		return err
	}
	var jobs []queue.Job
	for _, library := range m.Libraries {
		for _, feed := range library.Select(project.Source, func(s *project.Item) bool { return s.SourceKind == project.Feed && !library.Archived }) {
			key := fmt.Sprintf("%s/%d/%d", feed.ID, feed.Version, m.Now.Truncate(PollEvery).Unix())
			jobs = append(jobs, queue.Job{Queue: queue.Feeds, Lane: string(feed.ID), Key: key})
		}
	}
	return txn.Enqueue(ctx, f.Store, jobs)
}

// Handle implements queue.Handler. A feed that fails waits for its next poll.
func (f Feeds) Handle(ctx context.Context, lease queue.Lease) error {
	m, err := f.Begin(ctx)
	if err != nil {
		return err
	}
	source := living(m, project.ItemID(lease.Lane))
	if source == nil {
		return txn.Finish(ctx, f.Store, lease)
	}
	known, err := txn.Get(ctx, f.Store, func(tx Tx) (signal.Intake, error) { return tx.Intake(ctx, source.ID) })
	if err != nil {
		return err
	}
	var entries []signal.Signal
	page, failure := f.Web.Get(ctx, source.URL, fetch.Version{ETag: known.ETag, Modified: known.Modified})
	if failure == nil && page.Body != nil {
		entries, failure = signal.ReadFeed(signal.Feed{Body: page.Body, ContentType: page.ContentType, Address: page.Address, Zone: m.Now.Location()})
	}
	// An entry that has been forgotten must not come back as new.
	entries = slices.DeleteFunc(entries, func(e signal.Signal) bool { return !e.At.IsZero() && m.Now.Sub(e.At) > f.Keep })
	admit(entries, source, m.Now)

	return f.Store.Write(ctx, func(tx Tx) error {
		tx.Finish(lease)
		in, err := tx.Intake(ctx, source.ID)
		if err != nil {
			return err
		}
		if failure == nil {
			in.ETag, in.Modified, in.Failure = page.ETag, page.Modified, ""
			_, err = add(ctx, tx, m, source, in, entries)
			return err
		}
		in.Failure = phrase.Clip(failure.Error(), 200)
		if known.Failure == "" {
			f.Log.Warn("feed not read", "source", source.ID, "error", failure)
			gap := phrase.Of("signals.feed_failed").With("source", source.Label()).With("why", in.Failure)
			notify.Notifier{Snapshot: m, Outbox: tx, Wording: f.Wording}.ReportGap(ctx, phrase.Chinese, source.Project, gap)
		}
		return tx.SaveIntake(ctx, in)
	})
}

// GiveUp implements queue.Handler.
func (f Feeds) GiveUp(ctx context.Context, lease queue.Lease) error {
	return txn.Bury(ctx, f.Store, lease)
}
