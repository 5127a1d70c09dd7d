package outbox

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"time"

	"larkgate/cards"
	"larkgate/cards/reply"
	"larkgate/internal/chat"
	"larkgate/internal/outbox/pace"
	"larkgate/internal/queue"
	"larkgate/render/phrase"
)

// uuidLife is how long a repeat is safe: the platform's hour, less a margin.
const uuidLife = 55 * time.Minute

// arrival is what a reader was shown.
type arrival struct {
	// id is the last message's.
	id chat.MessageID
	// at is when that was shown, by the platform's clock, or zero if the platform did not say.
	at       time.Time
	messages []cards.Message
	// blanked is set if addresses or numbers had to be masked.
	blanked bool
}

func (a arrival) isCard() bool { return len(a.messages) == 1 && a.messages[0].IsCard() }

// deliver sends the message, or its fallback if the card is refused. If that is
// refused too, the quote may be at fault, and it goes without.
func (s *Sender) deliver(ctx context.Context, lease queue.Lease, d Delivery) (arrival, error) {
	key := lease.Key
	if hour := int(lease.Age / uuidLife); hour > 0 && lease.Attempt > 1 {
		// An earlier try may have arrived, and its uuid no longer protects.
		key += "/hour" + strconv.Itoa(hour)
		notice := cards.Plain(reply.Say(s.Subjects.Say(d.Lang, phrase.Of("notice.possible_repeat"))))[0]
		if _, err := s.send(ctx, d.To, notice, key+"/notice"); err != nil {
			return arrival{}, err
		}
	}
	arrived, err := s.sendCardOrText(ctx, d, key)
	if callsFor(err, SendPlain) && d.To.ReplyTo != "" {
		d.To = d.To.Unquoted()
		return s.sendCardOrText(ctx, d, key)
	}
	return arrived, err
}

func (s *Sender) sendCardOrText(ctx context.Context, d Delivery, key string) (arrival, error) {
	if d.Message != (cards.Message{}) {
		arrived, err := s.sendAudited(ctx, d.To, d.Message, cmp.Or(d.masked, d.Message), key)
		if !callsFor(err, SendPlain) || len(d.Fallback) == 0 {
			return arrived, err
		}
		s.Log.Warn("card refused; sending it as text", "job", key, "error", err)
	}
	var all arrival
	for i, m := range d.Fallback {
		part, err := s.sendAudited(ctx, d.To, m, m, key+"/plain"+strconv.Itoa(i))
		if err != nil {
			return arrival{}, err
		}
		all = arrival{id: part.id, at: part.at, messages: append(all.messages, part.messages...), blanked: all.blanked || part.blanked}
	}
	return all, nil
}

func (s *Sender) sendAudited(ctx context.Context, to chat.Address, m, masked cards.Message, key string) (arrival, error) {
	return passAudit(m, masked, func(m cards.Message) (Posted, error) { return s.send(ctx, to, m, key) })
}

// passAudit shows a message. If its content is refused, and it has addresses or
// numbers to mask, it shows its masked form without them.
func passAudit(m, masked cards.Message, show func(cards.Message) (Posted, error)) (arrival, error) {
	posted, err := show(m)
	shown := m
	if callsFor(err, Blank) && cards.Blank(m) != m {
		shown = cards.Blank(masked)
	}
	if shown != m {
		posted, err = show(shown)
	}
	return arrival{id: posted.ID, at: posted.At, messages: []cards.Message{shown}, blanked: shown != m}, err
}

// send makes one message arrive, giving up its quote or its topic if it must.
func (s *Sender) send(ctx context.Context, to chat.Address, m cards.Message, key string) (Posted, error) {
	sum := sha256.Sum256([]byte(key))
	for {
		api := "send"
		if to.ReplyTo != "" {
			api = "reply"
		}
		if err := s.wait(ctx, api, to.Receiver()); err != nil {
			return Posted{}, err
		}
		posted, err := s.Platform.Send(ctx, to, m, hex.EncodeToString(sum[:20]))
		switch {
		case callsFor(err, Unthread) && to.InThread:
			to.InThread = false
		case (callsFor(err, Unquote) || callsFor(err, Unthread)) && to.ReplyTo != "":
			to = to.Unquoted()
		case callsFor(err, UseChat) && to.Chat == "":
			direct, lookupErr := s.Subjects.DirectChat(ctx, to.User)
			if lookupErr != nil {
				return Posted{}, lookupErr
			}
			if direct == "" {
				return Posted{}, err
			}
			to.Chat = direct
		default:
			return posted, err
		}
	}
}

// callsFor reports whether the error is a refusal with this remedy.
func callsFor(err error, remedy Remedy) bool {
	refusal, ok := errors.AsType[*SendError](err)
	return ok && refusal.Remedy == remedy
}

// wait holds a call to the platform's rates: 5 a second for a receiver, and 50
// a second and 1,000 a minute for an API.
func (s *Sender) wait(ctx context.Context, api, receiver string) error {
	for s.Pacer != nil {
		wait := s.Pacer.Take(ctx,
			pace.Limit{Key: "to:" + receiver, Calls: 5, Per: time.Second},
			pace.Limit{Key: "second:" + api, Calls: 50, Per: time.Second},
			pace.Limit{Key: "minute:" + api, Calls: 1000, Per: time.Minute})
		if wait == 0 {
			break
		}
		if wait > 2*time.Second {
			return queue.Later(wait)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Platform sends and updates messages. A refusal is a *SendError; after any
// other error the call may or may not have taken effect.
type Platform interface {
	// Send shows a message at most once an hour for each uuid.
	Send(ctx context.Context, to chat.Address, m cards.Message, uuid string) (Posted, error)
	Patch(ctx context.Context, id chat.MessageID, m cards.Message) error
	// ClockLead returns how far the platform's clock is ahead of ours.
	ClockLead() time.Duration
}

// Posted is a message that the platform has taken.
type Posted struct {
	ID chat.MessageID
	// At is by the platform's clock, or zero if it did not say.
	At time.Time
}

// Remedy is what to do about a refusal.
type Remedy int

// The remedies.
const (
	Retry        Remedy = iota
	Unquote             // the message answered is gone, or takes no reply
	Unthread            // the reply cannot go in a topic
	SendPlain           // the card was refused
	Blank               // the content failed the tenant's audit
	UseChat             // the person can be reached only by their direct chat's ID
	AlreadyShown        // the CardKit card has been sent before
	Repost              // the card is too old to update
	Alert               // an operator must mend the app's set-up
	Abandon             // the receiver cannot be reached
)

// SendError is a refusal by the platform.
type SendError struct {
	Code   int
	Remedy Remedy
	// Cause explains the code. It holds nothing of the message.
	Cause string
	// Scope is the permission that the app lacks, if that is the cause and it is known which.
	Scope string
	// Wait is how long the platform asked us to wait, if it did.
	Wait time.Duration
}

func (e *SendError) Error() string { return fmt.Sprintf("Feishu code %d: %s", e.Code, e.Cause) }
