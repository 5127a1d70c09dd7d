package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/queue"
)

// Plan implements plan.Repo.
func (tx *Tx) Plan(ctx context.Context, id plan.ID) (*plan.Plan, error) {
	p, err := lockedBody[*plan.Plan](ctx, tx, rowKey{"plans", int64(id)}, plan.ErrNotFound)
	if _, known := tx.topics[id]; err == nil && tx.writing && !known {
		tx.noteTopics(id, p.Topics())
	}
	return p, err
}

// PlansOfTurn implements plan.Repo.
func (tx *Tx) PlansOfTurn(ctx context.Context, turn string) ([]*plan.Plan, error) {
	return bodies[*plan.Plan](ctx, tx, `SELECT body FROM plans WHERE turn = $1 ORDER BY id`, turn)
}

// PlansOn implements plan.Repo. The empty topic is that of the plans which earlier releases stored.
func (tx *Tx) PlansOn(ctx context.Context, topics []plan.Topic) ([]*plan.Plan, error) {
	all, err := rowsAmong(ctx, tx, func(p **plan.Plan) []any { return []any{jsonOf(p)} },
		`SELECT body FROM plans WHERE id IN (SELECT plan_id FROM plan_topics WHERE topic IN ('', {rows}))`, topics)
	slices.SortFunc(all, func(a, b *plan.Plan) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(all, func(a, b *plan.Plan) bool { return a.ID == b.ID }), err
}

// saveTopics writes nothing if the transaction knows that they are as they were.
func (tx *Tx) saveTopics(ctx context.Context, p *plan.Plan) error {
	topics := p.Topics()
	stored, known := tx.topics[p.ID]
	if known && slices.Equal(stored, topics) {
		return nil
	}
	tx.noteTopics(p.ID, topics)
	if !known || len(stored) > 0 {
		if err := tx.exec(ctx, `DELETE FROM plan_topics WHERE plan_id = $1`, int64(p.ID)); err != nil {
			return err
		}
	}
	var args []any
	for _, topic := range topics {
		args = append(args, string(topic), int64(p.ID))
	}
	return tx.execBatches(`INSERT INTO plan_topics (topic, plan_id) VALUES {rows}`, "(?, ?)", args, nil)
}

func (tx *Tx) noteTopics(id plan.ID, topics []plan.Topic) {
	if tx.topics == nil {
		tx.topics = map[plan.ID][]plan.Topic{}
	}
	tx.topics[id] = topics
}

// LivePlans lists the live plans of these projects. Project 0 holds those of none.
func (tx *Tx) LivePlans(ctx context.Context, projects []project.ID) ([]*plan.Plan, error) {
	all, err := ofProjects[*plan.Plan](ctx, tx, `SELECT body FROM plans WHERE live AND project_id = $1`, projects)
	slices.SortFunc(all, func(a, b *plan.Plan) int { return cmp.Compare(a.ID, b.ID) })
	return all, err
}

func ofProjects[T any](ctx context.Context, tx *Tx, query string, projects []project.ID) ([]T, error) {
	var all []T
	for _, id := range slices.Compact(slices.Sorted(slices.Values(projects))) {
		some, err := bodies[T](ctx, tx, query, id)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

// DuePlans implements plan.Repo.
func (tx *Tx) DuePlans(ctx context.Context, now time.Time) ([]plan.ID, error) {
	return column[plan.ID](ctx, tx, `SELECT id FROM plans WHERE wake_at <= $1 ORDER BY wake_at LIMIT 500`, now.UnixMilli())
}

// SavePlan implements plan.Repo.
func (tx *Tx) SavePlan(ctx context.Context, p *plan.Plan) error {
	if p.ID == 0 {
		id, err := tx.next(ctx, "plan")
		if err != nil {
			return err
		}
		p.ID = plan.ID(id)
		tx.noteTopics(p.ID, nil)
	}
	if err := tx.saveTopics(ctx, p); err != nil {
		return err
	}
	body, err := newBody(tx, rowKey{"plans", int64(p.ID)}, p)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO plans (id, turn, project_id, live, wake_at, body) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (id) DO UPDATE SET live = excluded.live, wake_at = excluded.wake_at, body = excluded.body`,
		int64(p.ID), p.Turn, p.Project, p.State.Live(), millis(p.WakeAt()), body)
}

// AppendDecision implements plan.Repo. A nonce decides once.
func (tx *Tx) AppendDecision(ctx context.Context, id plan.ID, record plan.Record) error {
	return tx.exec(ctx, `INSERT INTO decisions (plan_id, nonce, body) VALUES ($1, $2, $3)`, int64(id), record.Seen.Nonce, jsonOf(&record))
}

// Decisions implements plan.Repo.
func (tx *Tx) Decisions(ctx context.Context, id plan.ID) ([]plan.Record, error) {
	return bodies[plan.Record](ctx, tx, `SELECT body FROM decisions WHERE plan_id = $1 ORDER BY seq`, int64(id))
}

type stepKey struct {
	plan plan.ID
	step int
}

// Receipt implements plan.Repo.
func (tx *Tx) Receipt(ctx context.Context, id plan.ID, step int) (*plan.Receipt, error) {
	if receipt, saved := tx.receipts[stepKey{id, step}]; saved {
		return &receipt, nil
	}
	return body[*plan.Receipt](ctx, tx, nil, `SELECT body FROM receipts WHERE plan_id = $1 AND step = $2`, int64(id), step)
}

// SaveReceipt implements plan.Repo.
func (tx *Tx) SaveReceipt(ctx context.Context, id plan.ID, step int, receipt plan.Receipt) error {
	tx.receipts = map[stepKey]plan.Receipt{{id, step}: receipt}
	return tx.exec(ctx, `INSERT INTO receipts (plan_id, step, body) VALUES ($1, $2, $3)`, int64(id), step, jsonOf(&receipt))
}

// Schedule implements plan.Repo.
func (tx *Tx) Schedule(p *plan.Plan) {
	name := queue.Plans
	if p.Outside() {
		name = queue.Calls
	}
	tx.Enqueue(queue.Job{Queue: name, Lane: p.ID.String(), Key: fmt.Sprintf("%s/%d", p.ID, p.Version)})
}

// Effects counts the steps that have had their effect.
func (db *DB) Effects(ctx context.Context) (int, error) {
	return one[int](ctx, db.reader(), `SELECT count(*) FROM receipts`)
}
