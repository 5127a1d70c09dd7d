package app

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"larkgate/cards"
	"larkgate/cards/reply"
	"larkgate/handlers"
	"larkgate/internal/chat"
	"larkgate/internal/feishu"
	"larkgate/internal/project"
	"larkgate/internal/store"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
)

// ClickTest is a card that a person is asked to press.
type ClickTest struct {
	// To is an owner unless it is set.
	To   chat.OpenID
	Wait time.Duration
}

// The click may reach any instance, so it is reported through the database:
// testKey holds the button's nonce, and then that with arrived after it.
const (
	testAction = "doctor"
	testKey    = "doctor/click"
	arrived    = "/arrived"
)

// receiver takes Feishu's deliveries: the test card's click itself, and the rest through the bot.
type receiver struct{ app *App }

func (r receiver) Receive(ctx context.Context, e chat.Event) error { return r.app.Bot.Receive(ctx, e) }

func (r receiver) Click(ctx context.Context, c chat.Click) chat.ClickAnswer {
	if c.Value.Action != testAction {
		return r.app.Bot.Click(ctx, c)
	}
	err := r.app.Store.Write(ctx, func(tx *store.Tx) error {
		if nonce, err := tx.Value(ctx, testKey); err != nil || nonce == "" || nonce != c.Value.Nonce {
			return err
		}
		return tx.SetValue(ctx, testKey, c.Value.Nonce+arrived)
	})
	if err != nil {
		return chat.ClickAnswer{Toast: chat.Toast{Tone: chat.Failure, Text: r.app.bilingual(phrase.Of("verdict.fault"))}}
	}
	return chat.ClickAnswer{Toast: chat.Toast{Tone: chat.Success, Text: r.app.bilingual(phrase.Of("doctor.received"))}}
}

// bilingual words a phrase for someone whose language is not known.
func (a *App) bilingual(p phrase.Phrase) string {
	say := func(lang phrase.Lang) string { return a.Bot.Wording.Voice(lang, nil, a.options.Clock()).Say(p) }
	return say(phrase.Chinese) + " / " + say(phrase.English)
}

func (d Doctor) checkClick(ctx context.Context, a *App, m project.Snapshot) {
	const subject = "card click"
	if d.Click == nil {
		d.note(Skipped, subject, "not tested; --click sends an owner a card to press", "")
		return
	}
	to := d.Click.To
	if known := owners(m); to == "" && len(known) > 0 {
		to = known[0]
	}
	if to == "" {
		d.note(Warning, subject, "there is no owner to send the card to", "name someone's open ID with --to")
		return
	}

	ctx, cancel := context.WithTimeout(ctx, d.Click.Wait)
	listening, ctx := errgroup.WithContext(ctx)
	listening.Go(func() error { return a.listenForClicks(ctx) })
	nonce := rand.Text()
	sendErr, clicked := a.sendTestCard(ctx, to, nonce), false
	if sendErr == nil {
		d.note(Sound, "sending", "press the button on the card that "+string(to)+" has been sent, within "+d.Click.Wait.String(), "")
		clicked = a.awaitClick(ctx, nonce)
	}
	cancel()
	switch err := listening.Wait(); {
	case err != nil:
		d.note(Failure, subject, err.Error(), "mend what this names, or use LARKGATE_TRANSPORT=webhook")
	case sendErr != nil:
		d.note(Failure, "sending", sendErr.Error(), feishu.Fix(sendErr))
	case clicked:
		d.note(Sound, subject, "it arrived", "")
	default:
		fix := "on the Callbacks tab, which is separate from Events, choose the mode that matches LARKGATE_TRANSPORT, add card.action.trigger, and publish a version"
		if d.Settings.Transport == "webhook" {
			fix += "; a click is also refused if LARKGATE_ENCRYPT_KEY or LARKGATE_VERIFICATION_TOKEN is not the app's"
		}
		d.note(Failure, subject, "none arrived (Feishu shows 200340 if it has nowhere to send it)", fix)
	}
}

func (a *App) sendTestCard(ctx context.Context, to chat.OpenID, nonce string) error {
	button := reply.Button{Label: a.bilingual(phrase.Of("doctor.button")), Style: reply.Primary, Value: chat.Value{Action: testAction, Nonce: nonce}}
	card, err := cards.Card(reply.Reply{
		Title:  a.bilingual(phrase.Of("doctor.title")),
		Blocks: []reply.Block{reply.Text(a.bilingual(phrase.Of("doctor.ask"))), reply.Buttons{button}},
	})
	if err != nil {
		return err
	}
	m, err := a.Bot.Begin(ctx)
	if err != nil {
		return err
	}
	person, _ := m.People.Identify(to)
	address := chat.Address{User: to}
	err = a.Store.Write(ctx, func(tx *store.Tx) (err error) {
		address.Chat, err = tx.DirectChat(ctx, person.ID) // some tenants refuse an open ID
		return errors.Join(err, tx.SetValue(ctx, testKey, nonce))
	})
	if err == nil {
		_, err = a.feishu.Send(ctx, address, card, nonce)
	}
	return err
}

func (a *App) awaitClick(ctx context.Context, nonce string) bool {
	for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		value, err := txn.Get(ctx, a.Store, func(tx *store.Tx) (string, error) { return tx.Value(ctx, testKey) })
		if err == nil && value == nonce+arrived {
			return true
		}
	}
	return false
}

// listenForClicks takes deliveries until ctx ends, in case nothing is serving.
// A message that comes meanwhile is stored as usual, for `serve` to answer.
func (a *App) listenForClicks(ctx context.Context) error {
	s := a.options.Settings
	if s.Transport != "webhook" {
		return a.feishu.Listen(ctx, receiver{a}, func(bool) {})
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.Listen)
	if err != nil {
		return nil // `serve` has the address
	}
	routes := handlers.Routes{
		Webhook:  feishu.Webhook{AppID: s.AppID, Token: s.VerificationToken, EncryptKey: s.EncryptKey},
		Receiver: receiver{a}, Now: a.feishu.Now, Log: a.options.Log,
	}
	webhook := http.NewServeMux()
	webhook.Handle("/feishu/", routes.Handler())
	server := &http.Server{Handler: webhook, ReadTimeout: 15 * time.Second}
	go server.Serve(listener) //nolint:errcheck // it ends with Shutdown
	<-ctx.Done()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	_ = server.Shutdown(grace) // the click has had its answer, or never came
	return nil
}
