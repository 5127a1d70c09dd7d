package feishutasks

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/project/notify"
	"larkgate/internal/project/ops"
	"larkgate/render/phrase"
)

// poll lists the tasks that are open there, in one call for each hundred, and
// asks after those of ours that are no longer among them.
func (p *pass) poll(ctx context.Context) error {
	open := slices.DeleteFunc(slices.Collect(maps.Values(p.copies)), func(c project.Copy) bool { return !c.Exists() || c.Done || c.Unsure })
	if len(open) == 0 || p.Thrifty() || !p.list.Polled.Before(p.Now.Truncate(p.PollEvery)) {
		return nil
	}
	listed, err := p.Tasks.OpenTasks(ctx, p.list.GUID)
	if err != nil {
		return err
	}
	openThere := map[string]bool{}
	for _, remote := range listed {
		openThere[remote.GUID] = true
	}
	if err := p.keepCancelled(ctx, openThere); err != nil {
		return err
	}
	for _, c := range open {
		if openThere[c.GUID] {
			continue
		}
		remote, err := p.Tasks.Task(ctx, c.GUID)
		c.Gone = errors.Is(err, ErrGone)
		if c.Gone {
			err = p.save(ctx, c)
		} else if err == nil && remote.Done {
			err = p.completeHere(ctx, c)
		}
		if err != nil {
			return err
		}
	}
	p.list.Polled = p.Now
	return p.saveList(ctx)
}

// keepCancelled closes again the cancelled tasks that someone has reopened there.
func (p *pass) keepCancelled(ctx context.Context, openThere map[string]bool) error {
	for _, task := range p.library.Select(project.Task, func(task *project.Item) bool { return task.Status == project.Cancelled }) {
		if c := p.copies[task.ID]; c.Done && openThere[c.GUID] {
			if err := p.complete(ctx, c); err != nil && !errors.Is(err, ErrGone) {
				return err
			}
		}
	}
	return nil
}

// completeHere runs as the task's assignee, or else as the admin who turned the
// mirror on, under their permissions of this moment. Feishu does not say who ticked it.
func (p *pass) completeHere(ctx context.Context, c project.Copy) error {
	var refusal *action.Refusal
	err := p.write(ctx, func(tx Tx) error {
		operation := tx.Plans(p.Now).Operation(ops.TaskUpdate)
		call := action.Call{Now: p.Now, Via: project.ViaFeishuTasks, Step: action.Step{
			Operation: ops.TaskUpdate, Project: c.Project, Slots: action.Slots{project.TaskSlot: string(c.Item), project.StatusSlot: string(project.Done)},
		}}
		task, err := tx.Item(ctx, c.Item)
		if err != nil {
			return err
		}
		for _, call.Actor = range []chat.PersonID{task.Assignee, p.library.MirroredBy} {
			if err = operation.Authorize(ctx, call); action.AsRefusal(err) == nil {
				break
			}
		}
		if err == nil && task.Open() && !task.Deleted {
			err = p.apply(ctx, tx, operation, call)
		}
		refusal = action.AsRefusal(err)
		if refusal != nil {
			return nil
		}
		c.Done = true
		return errors.Join(err, tx.SaveCopy(ctx, c))
	})
	if err == nil && refusal != nil {
		return p.report(ctx, errors.New(string(c.Item)+" was completed in Feishu, but neither its assignee nor whoever turned the mirror on is a member"))
	}
	return err
}

// apply runs a call, and tells those whom it concerns, such as the people whose tasks waited for it.
func (p *pass) apply(ctx context.Context, tx Tx, operation action.Operation, call action.Call) error {
	prepared, err := operation.Prepare(ctx, call)
	if err != nil {
		return err
	}
	result, err := prepared.Store(ctx)
	if err != nil {
		return err
	}
	notifier := notify.Notifier{Snapshot: p.Snapshot, Outbox: tx, Wording: p.Wording}
	for i, notice := range result.Notices {
		notifier.Tell(ctx, phrase.Chinese, fmt.Sprintf("mirror/%s/%d/%d", result.Item, result.Version, i), notice.Text, notice.To)
	}
	return nil
}
