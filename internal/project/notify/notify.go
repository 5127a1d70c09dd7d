// Package notify writes to people who did not ask: a line or a card in their direct chat.
package notify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/project"
	"larkgate/render"
	"larkgate/render/phrase"
)

// Notifier queues messages within one transaction.
type Notifier struct {
	project.Snapshot
	Outbox  outbox.Repo
	Wording *render.Catalog
}

// Voice words things in a language.
func (n Notifier) Voice(lang phrase.Lang) render.Voice { return n.Wording.Voice(lang, n.People, n.Now) }

// LanguageOf returns the one that a person reads, or the guess if they have never written to the bot.
func (n Notifier) LanguageOf(ctx context.Context, person chat.PersonID, guess phrase.Lang) phrase.Lang {
	lang, _ := n.Outbox.Language(ctx, person) // a notice in the wrong language is better than none
	return cmp.Or(lang, guess)
}

// Tell queues a line for each person, in their own language or else the guess. The key must be unique for good.
func (n Notifier) Tell(ctx context.Context, guess phrase.Lang, key string, text phrase.Phrase, people ...chat.PersonID) {
	n.tell(ctx, guess, 0, key, text, people)
}

// Ask sends each person a copy of the subject's card to decide on, and returns
// those who have no chat to send it to.
func (n Notifier) Ask(ctx context.Context, subject, key string, people []chat.PersonID) (unreached []chat.PersonID, err error) {
	for _, id := range people {
		to, ok := addressOf(n.Snapshot, id)
		if !ok {
			if person, _ := n.People.Get(id); !person.Agent {
				unreached = append(unreached, id)
			}
			continue
		}
		card := outbox.Card{CardKey: outbox.CardKey{Subject: subject, Copy: key + "/" + string(id)}, To: to, Viewer: id, Decides: true}
		if err := outbox.Post(ctx, n.Outbox, card, nil); err != nil {
			return nil, err
		}
	}
	return unreached, nil
}

// ReportGap tells a project's admins what its set-up lacks, at most once a day.
func (n Notifier) ReportGap(ctx context.Context, guess phrase.Lang, in project.ID, gap phrase.Phrase) {
	key := fmt.Sprintf("gap/%d/%s/%x", in, project.DateOf(n.Now), sha256.Sum256([]byte(n.Voice(phrase.Chinese).Say(gap))))
	n.tell(ctx, guess, in, key, gap, n.Deciders(in))
}

func (n Notifier) tell(ctx context.Context, guess phrase.Lang, in project.ID, key string, text phrase.Phrase, people []chat.PersonID) {
	for _, id := range people {
		if to, ok := addressOf(n.Snapshot, id); ok {
			voice := n.Voice(n.LanguageOf(ctx, id, guess))
			if in != 0 {
				voice = voice.In(in)
			}
			outbox.Say(n.Outbox, key+"/"+string(id), outbox.Delivery{To: to}, voice.Text(text))
		}
	}
}

// addressOf returns a person's direct chat, if they have one.
func addressOf(m project.Snapshot, id chat.PersonID) (chat.Address, bool) {
	person, _ := m.People.Get(id)
	return chat.Address{User: person.OpenID}, person.OpenID != "" && !person.Left
}
