package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"larkgate/bot"
	"larkgate/internal/chat"
	"larkgate/internal/diagnosis"
	"larkgate/internal/material"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/signal"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
	"larkgate/render"
)

// Tx is what this package uses of a transaction.
type Tx interface {
	AddSignal(ctx context.Context, s signal.Signal) (bool, error)
	ModelCalls(ctx context.Context, turn string) ([]trace.ModelCall, error)
	Plan(ctx context.Context, id plan.ID) (*plan.Plan, error)
	RunsOfTurn(ctx context.Context, turn string) ([]*diagnosis.Run, error)
	Turn(ctx context.Context, id string) (trace.Turn, error)
}

// Store is the database of a gateway that is being replayed on.
type Store interface {
	Effects(ctx context.Context) (int, error)
	// Reserve has the next plan, role message or item of its kind take this ID.
	Reserve(ctx context.Context, id string) error
	// Borrow gives the projects these libraries' items, which it leaves as they are.
	Borrow(ctx context.Context, libraries project.Projects) error
}

// Gateway is a wired gateway whose queues wait to be drained.
type Gateway struct {
	Bot      *bot.Bot
	Store    Store
	Work     txn.Store[Tx]
	Importer files.Importer
	Drain    func(context.Context) error
	Close    func() error
}

// Set is what a gateway is given in place of the world.
type Set struct {
	Platform interface {
		bot.Directory
		outbox.Platform
		outbox.Uploader
		material.Reader
	}
	Clock   func() time.Time
	Wording *render.Catalog
}

// Runner replays conversations, each on a gateway of its own.
type Runner struct {
	Open    func(context.Context, Set) (Gateway, error)
	Wording *render.Catalog
	// Workspace and Now are where a case starts, unless it brings its own.
	Workspace files.File
	Now       time.Time
}

// playback is one conversation being played.
type playback struct {
	Gateway
	feishu *fakeFeishu
	now    time.Time
}

// Run plays one conversation.
func (r Runner) Run(ctx context.Context, c Case) (results []Result, err error) {
	p := &playback{now: cmp.Or(c.Now, r.Now), feishu: &fakeFeishu{present: map[chat.ID][]chat.PersonID{}}}
	p.Gateway, err = r.Open(ctx, Set{Platform: p.feishu, Clock: func() time.Time { return p.now }, Wording: r.Wording})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, p.Close()) }()
	if _, err := p.Importer.Import(ctx, reachable(*cmp.Or(c.Workspace, &r.Workspace))); err != nil {
		return nil, fmt.Errorf("the workspace: %w", err)
	}
	if err := p.Store.Borrow(ctx, c.Libraries); err != nil {
		return nil, fmt.Errorf("the items: %w", err)
	}
	if err := p.Work.Write(ctx, func(tx Tx) (err error) {
		for i := 0; err == nil && i < len(c.Signals); i++ {
			_, err = tx.AddSignal(ctx, c.Signals[i])
		}
		return err
	}); err != nil {
		return nil, fmt.Errorf("the signals: %w", err)
	}
	for i, turn := range c.Turns {
		p.now = cmp.Or(turn.At, p.now.Add(time.Millisecond))
		result, err := p.play(ctx, fmt.Sprintf("om_%d", i+1), turn)
		if err != nil {
			return nil, fmt.Errorf("%s, turn %d: %w", c.ID, i+1, err)
		}
		results = append(results, result)
	}
	return results, nil
}

// reachable gives an open ID to those who have none.
func reachable(f files.File) files.File {
	f.People = slices.Clone(f.People)
	for i, person := range f.People {
		if person.OpenID == "" && !person.Agent {
			f.People[i].OpenID = "ou_replay_" + chat.OpenID(person.ID)
		}
	}
	return f
}

func (p *playback) play(ctx context.Context, id string, turn Turn) (Result, error) {
	w, err := p.Bot.Load(ctx)
	if err != nil {
		return Result{}, err
	}
	user, known := w.People.Get(turn.User)
	if !known {
		return Result{}, fmt.Errorf("%q is not the id of anyone in the workspace", turn.User)
	}
	for _, reserved := range turn.IDs {
		if err := p.Store.Reserve(ctx, reserved); err != nil {
			return Result{}, err
		}
	}
	p.feishu.people, p.feishu.replies, p.feishu.quote = w.People, []Reply{}, turn.Quote
	before, err := p.Store.Effects(ctx)
	if err != nil {
		return Result{}, err
	}
	if turn.Text != nil {
		err = p.say(ctx, id, user, turn)
	} else {
		p.click(ctx, id, user, turn, w)
	}
	if err == nil {
		err = p.Drain(ctx)
	}
	if err != nil {
		return Result{}, err
	}
	after, err := p.Store.Effects(ctx)
	result := Result{Writes: after - before, Replies: p.feishu.replies}
	return result, errors.Join(err, p.Work.Read(ctx, func(tx Tx) error { return p.report(ctx, tx, id, &result) }))
}

// lateBy is how long ago a late message was written.
const lateBy = 3 * time.Minute

var mention = regexp.MustCompile(`@\{([^{}]+)\}`)

func (p *playback) say(ctx context.Context, id string, user chat.Person, turn Turn) (err error) {
	e := chat.Event{
		Kind: chat.Said, ID: id, Message: chat.MessageID(id), Sender: user.OpenID, At: p.now,
		Conversation: chat.Conversation{Chat: turn.Chat, Thread: turn.Thread},
	}
	if turn.Late {
		e.At = e.At.Add(-lateBy)
	}
	if turn.Quote != "" {
		e.Quoted = "om_quoted"
	}
	e.Text = mention.ReplaceAllStringFunc(*turn.Text, func(match string) string {
		person, known := p.feishu.people.Get(chat.PersonID(match[2 : len(match)-1]))
		if !known {
			err = fmt.Errorf("%s is not anyone in the workspace", match)
		}
		key := fmt.Sprintf("@_user_%d", len(e.People)+1)
		e.People = append(e.People, chat.User{OpenID: person.OpenID, Name: p.feishu.people.Name(person.ID), Key: key})
		return key
	})
	if turn.Chat == "" {
		e.Conversation = chat.Conversation{Chat: directPrefix + chat.ID(user.ID), Direct: true}
	} else {
		e.Text, e.People = "@_bot "+e.Text, append(e.People, chat.User{OpenID: self, Key: "@_bot"})
		p.feishu.present[turn.Chat] = append(p.feishu.present[turn.Chat], user.ID)
	}
	if err != nil {
		return err
	}
	return p.Bot.Receive(ctx, e)
}

// click presses the button if the person has one. If not, their click is on
// nothing, and the bot denies it.
func (p *playback) click(ctx context.Context, id string, user chat.Person, turn Turn, w *project.Workspace) {
	click := chat.Click{ID: id, Operator: user.OpenID, Value: chat.Value{Action: turn.Click}, Form: turn.Form}
	pressed := button{turn.Click, turn.Subject}
	if card := p.feishu.cardWith(pressed, user.ID, w); card != nil {
		click.Card, click.Chat, click.Value = card.id, card.chat(), card.buttons[pressed]
	}
	if turn.N != 0 {
		click.Value.N = strconv.Itoa(turn.N)
	}
	toast := p.Bot.Click(ctx, click)
	p.feishu.replies = append(p.feishu.replies, Reply{To: string(user.ID), Kind: "toast", Text: toast.Text})
}

// report reads the stored trace, and follows a turn to where its work ended.
func (p *playback) report(ctx context.Context, tx Tx, id string, result *Result) error {
	turn, err := tx.Turn(ctx, id)
	if err == nil && turn.Led != "" {
		turn, err = tx.Turn(ctx, turn.Led)
	}
	if err != nil {
		return fmt.Errorf("the bot failed to handle it: %w", err)
	}
	result.Report, result.Turn = turn.Report, turn
	result.Runs, err = tx.RunsOfTurn(ctx, turn.ID)
	if err != nil {
		return err
	}
	calls, err := tx.ModelCalls(ctx, turn.ID)
	if err != nil {
		return err
	}
	result.Modelled = len(calls) > 0
	if turn.Outcome == trace.Executed && turn.Plan != 0 {
		plan, err := tx.Plan(ctx, turn.Plan)
		if err != nil {
			return err
		}
		result.Outcome = trace.OutcomeOf(plan)
		if result.Writes == 0 && result.Outcome == trace.Executed {
			result.Outcome = trace.Denied
		}
	} else if turn.Outcome == trace.Executed {
		result.Writes++ // an answer to a role message, or a claim, which need no plan
	}
	return nil
}
