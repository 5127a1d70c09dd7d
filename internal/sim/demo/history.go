package demo

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"time"

	"larkgate/internal/app"
	"larkgate/internal/chat"
	"larkgate/internal/console/baseline"
	"larkgate/internal/console/review"
	"larkgate/internal/project/files"
	"larkgate/internal/replay"
	"larkgate/internal/store"
	"larkgate/internal/text/textfile"
)

//go:embed history.yaml
var history string

// pastConversation is one conversation of the past.
type pastConversation struct {
	Days int           `yaml:"days"`
	User chat.PersonID `yaml:"user"`
	Chat chat.ID       `yaml:"chat"`
	// Say holds messages, and clicks such as "[confirm]" or another's "lin:[approve]".
	Say []string `yaml:"say"`
	// Wait is how many minutes that other person took.
	Wait int `yaml:"wait"`
}

var clicked = regexp.MustCompile(`^(?:(\w+):)?\[(\w+)\]$`)

// historyCase returns the history as one case. It ends over a day ago, so that the bot has forgotten it.
func historyCase(now time.Time) (replay.Case, error) {
	var conversations []pastConversation
	err := textfile.YAML(history, &conversations)
	c := replay.Case{ID: "history"}
	for i, e := range conversations {
		at := now.AddDate(0, 0, -e.Days).Add(-6 * time.Hour)
		if i > 0 && conversations[i-1].Days == e.Days {
			at = c.Turns[len(c.Turns)-1].At.Add(77 * time.Minute)
		}
		for _, text := range e.Say {
			turn := replay.Turn{User: e.User, Chat: e.Chat, Text: &text}
			if click := clicked.FindStringSubmatch(text); click != nil {
				turn = replay.Turn{User: e.User, Click: click[2]}
				if click[1] != "" {
					turn.User, at = chat.PersonID(click[1]), at.Add(time.Duration(e.Wait)*time.Minute)
				}
			}
			at = at.Add(40 * time.Second)
			turn.At = at
			c.Turns = append(c.Turns, turn)
		}
	}
	return c, err
}

// scores are the sample reviews, by the message that they are of.
var scores = map[string]baseline.Assessment{
	"先别出草稿，只按当前项目情况推荐几个最值得接的外部信号源。": {Score: 97, Points: review.Points, Reason: "识别出了接入信号源，但按要求停在建议。"},
	"可以，把第一个整理成接入草稿给我看。":            {Score: 94, Points: review.Points[:3], Reason: "「第一个」指代正确，只出草稿。"},
	"有哪些任务逾期了？":                     {Score: 92, Points: review.Points[2:], Reason: "列表准确，注明了来源。"},
	"帮我写一份给客户的延期说明":                 {Score: 40, Reason: "项目库里的信息足够写一段摘要。", Should: "说明哪些任务逾期，以及原因。"},
}

// playHistory plays the history into the demo's store, and reviews some of it.
func playHistory(ctx context.Context, o app.Options, team files.File, now time.Time) error {
	c, err := historyCase(now)
	if err != nil {
		return err
	}
	runner := replay.Runner{Wording: o.Parts.Wording, Workspace: team, Now: c.Turns[0].At, Open: func(ctx context.Context, set replay.Set) (replay.Gateway, error) {
		return app.Stage(ctx, o, set)
	}}
	_, err = runner.Run(ctx, c)
	return err
}

// forgetLanguages keeps the history from deciding which language each person reads. One visitor plays them all.
func forgetLanguages(ctx context.Context, gateway *app.App, team files.File) error {
	return gateway.Store.Write(ctx, func(tx *store.Tx) (err error) {
		for _, person := range team.People {
			err = errors.Join(err, tx.ForgetLanguage(ctx, person.ID))
		}
		return err
	})
}

// reviewPast has the sample team's product role score a few turns.
func reviewPast(ctx context.Context, gateway *app.App, o app.Options) error {
	m, err := gateway.Bot.Begin(ctx)
	if err != nil {
		return err
	}
	reviewer, _ := m.People.Get("zhou")
	by := review.AudienceOf(m.Workspace, m.Staff, reviewer, false)
	baselines := gateway.Baseline(o)
	page, err := gateway.Store.ListTurns(ctx, by, review.Filter{Reviewable: true, Limit: 200})
	for i := len(page.Entries) - 1; err == nil && i >= 0; i-- {
		if assessment, scored := scores[page.Entries[i].Text]; scored {
			if _, err = baselines.Score(ctx, by, page.Entries[i].ID, assessment); err != nil {
				err = fmt.Errorf("scoring %q: %w", page.Entries[i].Text, err)
			}
		}
	}
	return err
}
