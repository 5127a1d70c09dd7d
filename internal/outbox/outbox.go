// Package outbox gets replies to Feishu. A send is recorded before it is tried,
// paced to the platform's limits, and retried under the same uuid.
package outbox

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"larkgate/cards"
	"larkgate/cards/reply"
	"larkgate/internal/chat"
	"larkgate/internal/queue"
	"larkgate/render/phrase"
)

// Delivery is one job of the outbox.
type Delivery struct {
	To   chat.Address `json:"to"`
	Lang phrase.Lang  `json:"lang,omitempty"`
	// Turn is the one that this replies to. Without one, About names the plan
	// that it tells of.
	Turn  string `json:"turn,omitempty"`
	About string `json:"about,omitempty"`
	// Message is what to send, and Fallback what to send if that card is refused.
	Message  cards.Message   `json:"message,omitzero"`
	Fallback []cards.Message `json:"fallback,omitempty"`
	// masked is a live card's Drawing.Masked.
	masked cards.Message
	// Stream is set in place of Message for a card that an answer grows in.
	Stream *Stream `json:"stream,omitempty"`
	// File is set in place of Message for an attachment.
	File *File `json:"file,omitempty"`
	// Else is sent if this cannot be.
	Else *Delivery `json:"else,omitempty"`

	// Card is set in place of Message for a live card, which is drawn only when
	// its turn comes.
	Card CardKey `json:"card,omitzero"`
	Task Task    `json:"task,omitempty"`
	// Version is the subject's, as of the change that a redraw follows.
	Version int64 `json:"version,omitempty"`
}

// Task is what to do with a live card.
type Task string

// The tasks.
const (
	send   Task = ""
	redraw Task = "redraw" // patch it, if its subject has changed
	review Task = "review" // patch it, if a click may have undone the last patch
	mend   Task = "mend"   // patch it, changed or not
)

// Say queues a reply, in as many messages as it takes. The key must be unique
// for good, since the messages' uuids come from it.
func Say(tx queue.Tx, key string, d Delivery, r reply.Reply) {
	for i, part := range cards.Build(r) {
		d.Message, d.Fallback = part.Message, part.Fallback
		tx.Enqueue(queue.NewJob(queue.Outbox, d.To.Receiver(), key+"/"+strconv.Itoa(i), d))
		d.Else = nil
	}
}

// CardKey identifies one copy of a live card.
type CardKey struct {
	// Subject is the plan or role message that the card shows.
	Subject string `json:"subject"`
	Copy    string `json:"copy"`
}

func (k CardKey) String() string { return k.Subject + "/" + k.Copy }

func (k CardKey) versionKey(version int64) string { return fmt.Sprintf("%s/v%d", k, version) }

// Card is one copy of a live card, and what it was last drawn from.
type Card struct {
	CardKey
	To chat.Address `json:"to"`
	// Turn is the one that showed this copy, if one did.
	Turn string `json:"turn,omitempty"`
	// Viewer is whom the copy is for, and Decides whether it asks them to
	// approve or answer, and not just to follow their own request.
	Viewer  chat.PersonID  `json:"viewer"`
	Decides bool           `json:"decides,omitempty"`
	Message chat.MessageID `json:"message,omitempty"`
	// Lang is the viewer's when the copy was sent. If that was not known, the copy is in its subject's.
	Lang phrase.Lang `json:"lang,omitempty"`
	// Frozen is set once the copy cannot be updated: it went as text, or not at all.
	Frozen bool `json:"frozen,omitempty"`

	Version int64 `json:"version,omitempty"`
	// DrawnAt is when the last patch ended, and Outwaited the QuietUntil that it waited for.
	DrawnAt   time.Time `json:"drawn_at,omitzero"`
	Outwaited time.Time `json:"outwaited,omitzero"`
	// Revision is the one on show since ShownAt, and so is Nonce if the copy
	// Decides. Blanked is set if it got through only with parts masked.
	// ShownAt is by the platform's clock, as a message's time is.
	Revision int       `json:"revision,omitempty"`
	Nonce    string    `json:"nonce,omitempty"`
	Blanked  bool      `json:"blanked,omitempty"`
	ShownAt  time.Time `json:"shown_at,omitzero"`
	// QuietUntil is when a click on it will have had its answer, or zero if there was none.
	QuietUntil time.Time `json:"-"`
}

// Repo stores live cards within one transaction.
type Repo interface {
	queue.Tx
	Cards(ctx context.Context, subject string) ([]Card, error)
	// CardShownAs finds the copy that a message is. It is slow, and for the rare click that names no subject.
	CardShownAs(ctx context.Context, message chat.MessageID) (card Card, found bool, err error)
	// SaveCard stores all but QuietUntil, which only Hush sets.
	SaveCard(ctx context.Context, card Card) error
	Hush(ctx context.Context, key CardKey, until time.Time) error
	// Language returns the one that a person last wrote to the bot in, or "".
	Language(ctx context.Context, person chat.PersonID) (phrase.Lang, error)
	// Record keeps what was sent, without its secrets, if a turn led to it.
	Record(ctx context.Context, sent Sent) error
	// Replies lists what a turn led to, in the order sent.
	Replies(ctx context.Context, turn string) ([]Sent, error)
	// Value returns a small stored text, or "". In a writing transaction it holds
	// the key until the end.
	Value(ctx context.Context, key string) (string, error)
	SetValue(ctx context.Context, key, value string) error
}

// Post queues a new copy of a live card. Its Copy must be unique for good.
func Post(ctx context.Context, repo Repo, card Card, otherwise *Delivery) (err error) {
	if card.Lang == "" && card.Viewer != "" {
		if card.Lang, err = repo.Language(ctx, card.Viewer); err != nil {
			return err
		}
	}
	d := Delivery{To: card.To, Turn: card.Turn, About: card.Subject, Card: card.CardKey, Else: otherwise}
	repo.Enqueue(queue.NewJob(queue.Outbox, d.To.Receiver(), card.String(), d))
	return repo.SaveCard(ctx, card)
}

// Redraw has each copy of a subject's card brought up to date. A copy has a
// lane of its own, and so one writer. A version is drawn once, however often it is asked for.
func Redraw(ctx context.Context, repo Repo, subject string, version int64) error {
	copies, err := repo.Cards(ctx, subject)
	for _, card := range copies {
		if !card.Frozen {
			job := queue.NewJob(queue.Outbox, card.String(), card.versionKey(version), Delivery{Card: card.CardKey, Task: redraw, Version: version})
			job.Delay = max(time.Until(card.QuietUntil), 0)
			repo.Enqueue(job)
		}
	}
	return err
}

// Mend has each copy of a subject's card drawn again, though the subject has
// not changed. The key must be unique for good.
func Mend(ctx context.Context, repo Repo, subject, key string) error {
	copies, err := repo.Cards(ctx, subject)
	for _, card := range copies {
		repo.Enqueue(queue.NewJob(queue.Outbox, card.String(), card.String()+"/mend/"+key, Delivery{Card: card.CardKey, Task: mend}))
	}
	return err
}

// Text returns the delivery of one short line.
func Text(to chat.Address, line string) Delivery {
	return Delivery{To: to, Message: cards.Plain(reply.Say(line))[0]}
}
