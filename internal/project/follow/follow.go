// Package follow tells people of the changes to the items that they follow. What
// happens within a short while makes one notice.
package follow

import (
	"context"
	"fmt"
	"slices"
	"time"

	"larkgate/internal/chat"
	"larkgate/internal/handoff"
	"larkgate/internal/project"
	"larkgate/internal/project/notify"
	"larkgate/render/phrase"
)

// A notice goes out once a person's news has paused for Pause, or its first has waited for Longest.
const (
	Pause   = time.Minute
	Longest = 10 * time.Minute
)

// The most items that a notice tells of, and changes of each.
const (
	maxItems   = 20
	maxChanges = 5
)

// Tx is what this package uses of a transaction.
type Tx interface {
	// DueFollowers lists those whose last news is no later than paused, or whose first is no later than waited.
	DueFollowers(ctx context.Context, paused, waited time.Time) ([]chat.PersonID, error)
	// TakeNews removes and returns a person's news, if they are due. Only one transaction gets it.
	TakeNews(ctx context.Context, person chat.PersonID, paused, waited time.Time) ([]project.News, error)
	Message(ctx context.Context, id handoff.ID) (*handoff.Message, error)
}

// Notices implements txn.Deadlines, within one transaction.
type Notices struct {
	notify.Notifier
	Tx Tx
}

// Due lists the people who are owed a notice.
func (n Notices) Due(ctx context.Context) ([]chat.PersonID, error) {
	return n.Tx.DueFollowers(ctx, n.Now.Add(-Pause), n.Now.Add(-Longest))
}

// Tick queues a person's notice, in the transaction that takes their news away.
func (n Notices) Tick(ctx context.Context, person chat.PersonID) error {
	all, err := n.Tx.TakeNews(ctx, person, n.Now.Add(-Pause), n.Now.Add(-Longest))
	if err != nil {
		return err
	}
	var changes []project.Change
	var lang phrase.Lang
	visible := n.VisibleTo(person)
	slices.SortFunc(all, func(a, b project.News) int { return project.NewestFirst(b.Change, a.Change) })
	for _, news := range all {
		told, err := n.toldAlready(ctx, person, news.Change)
		if err != nil {
			return err
		}
		if !told && visible.Project(news.Project) != nil {
			changes, lang = append(changes, news.Change), news.Lang
		}
	}
	if len(changes) > 0 {
		n.Tell(ctx, lang, fmt.Sprintf("follow/%d", changes[0].Seq), n.notice(changes), person)
	}
	return nil
}

// toldAlready reports whether the change reached the person as a role message, or as a plan's notice to an assignee.
func (n Notices) toldAlready(ctx context.Context, person chat.PersonID, c project.Change) (bool, error) {
	if id, sent := handoff.ParseID(c.Message); sent {
		m, err := n.Tx.Message(ctx, id)
		return err == nil && slices.Contains(slices.Concat(m.To, m.Copied), person), err
	}
	e, _ := c.Edit(project.AssigneeSlot)
	concerned := e.Old == string(person) || e.New == string(person) || c.Kind == project.Removed && c.Assignee == person
	return c.Plan != "" && concerned, nil
}

// notice tells of the changes, which are oldest first, item by item.
func (n Notices) notice(changes []project.Change) phrase.Phrase {
	ofItem := map[project.ItemID][]project.Change{}
	var items []project.ItemID
	for _, c := range changes {
		if ofItem[c.Item] == nil {
			items = append(items, c.Item)
		}
		ofItem[c.Item] = append(ofItem[c.Item], c)
	}
	slices.SortFunc(items, project.ItemID.Compare)
	var lines []phrase.Phrase
	for _, id := range items[:min(len(items), maxItems)] {
		own := ofItem[id]
		last, earlier := own[len(own)-1], max(len(own)-maxChanges, 0)
		lines = append(lines, phrase.Of("follow.item").With("item", last.Label()).With("project", n.Project(last.Project).Name))
		if earlier > 0 {
			lines = append(lines, phrase.Of("follow.earlier").Count("n", earlier))
		}
		for _, c := range own[earlier:] {
			lines = append(lines, phrase.Of("follow.change").Nest("change", c.Brief().Line(n.People, n.Now)))
		}
	}
	if rest := items[min(len(items), maxItems):]; len(rest) > 0 {
		const named = 200
		lines = append(lines, phrase.Of("follow.others").Count("n", len(rest)).Nest("items", phrase.Texts(rest[:min(len(rest), named)])...))
	}
	return phrase.Of("follow.notice").Count("n", len(items)).Nest("lines", lines...)
}
