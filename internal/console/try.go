package console

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"larkgate/internal/chat"
	"larkgate/internal/console/baseline"
	"larkgate/internal/project"
	"larkgate/internal/replay"
)

const (
	maxTried   = 8
	tryTimeout = time.Minute
)

type tryView struct {
	// Groups are the projects that have a group to speak in.
	Groups  project.Projects
	People  []chat.PersonID
	Speaker chat.PersonID
	Turns   []tried
	Problem string
}

type tried struct {
	Verdict verdict
	Replies []triedReply
}

func (v *visit) tryView() tryView {
	view := tryView{Speaker: cmp.Or(chat.PersonID(v.field("person")), v.person.ID)}
	for _, library := range v.visible() {
		if len(library.Chats) > 0 && !library.Archived {
			view.Groups = append(view.Groups, library)
		}
	}
	view.People = v.colleagues()
	if view.Speaker == "" && len(view.Groups) > 0 {
		view.Speaker = view.Groups[0].Members()[0]
	}
	return view
}

func (v *visit) tryPage() error { return show(v, http.StatusOK, "try", "try", v.tryView()) }

// try plays messages on a throwaway copy of the visitor's own projects.
func (v *visit) try() error {
	view := v.tryView()
	people := []chat.PersonID{view.Speaker}
	for line := range strings.Lines(v.field("text")) {
		if press, ok := pressOf(strings.TrimSpace(line), view.Speaker); ok {
			people = append(people, press.User)
		}
	}
	c := replay.Case{ID: "try", Now: v.Now, Libraries: v.visible(), Workspace: baseline.Outline(v.Snapshot, v.visible(), people)}
	var group chat.ID
	if library := view.Groups.Project(project.ID(number(v.field("project")))); library != nil {
		group = library.Chats[0]
	}
	var mentions []string
	for _, person := range c.Workspace.People {
		if person.Name != "" {
			mentions = append(mentions, "@"+person.Name, "@{"+string(person.ID)+"}")
		}
	}
	mentioning := strings.NewReplacer(append(mentions, "@{", "@ {")...)
	for line := range strings.Lines(v.field("text")) {
		line = strings.TrimSpace(line)
		if press, ok := pressOf(line, view.Speaker); ok {
			c.Turns = append(c.Turns, press)
		} else if line != "" {
			c.Turns = append(c.Turns, replay.Turn{User: view.Speaker, Chat: group, Text: new(mentioning.Replace(line))})
		}
	}
	switch {
	case len(c.Turns) == 0 || len(c.Turns) > maxTried:
		view.Problem = v.say("try.lines", maxTried)
	case slices.ContainsFunc(c.Turns, func(t replay.Turn) bool { return !slices.Contains(view.People, t.User) }):
		view.Problem = v.say("try.nobody")
	}
	if view.Problem != "" {
		return show(v, http.StatusUnprocessableEntity, "try", "try", view)
	}

	results, err := v.play(c)
	if err != nil {
		return err
	}
	view.Turns = triedOf(results)
	return show(v, http.StatusOK, "try", "try", view)
}

func (v *visit) play(c replay.Case) ([]replay.Result, error) {
	ctx, cancel := context.WithTimeout(v.ctx(), tryTimeout)
	defer cancel()
	var err error
	c.Signals, err = v.Baseline.SignalsAt(ctx, v.visible().IDs(), v.Now)
	if err != nil {
		return nil, err
	}
	return whenFree(ctx, v, func() ([]replay.Result, error) { return v.Baseline.Runner.Run(ctx, c) })
}

// whenFree plays on a throwaway store once there is room for one more.
func whenFree[T any](ctx context.Context, v *visit, play func() (T, error)) (none T, err error) {
	select {
	case v.tries <- struct{}{}:
		defer func() { <-v.tries }()
		return play()
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
