package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"larkgate/cards"
	"larkgate/cards/reply"
	"larkgate/internal/outbox"
	"larkgate/internal/project"
	"larkgate/internal/txn"
	"larkgate/render"
	"larkgate/render/phrase"
)

// Each frame counts against the app's API quota. An answer that is whole before
// the first is due goes as one message.
const (
	frameEvery = time.Second
	maxFrames  = 30
	// minFrame is enough characters to tell whether they start with a label.
	minFrame = 12
)

// Streams lets a model's answers grow in a card.
type Streams struct {
	CardKit outbox.CardKit
	// Thrifty reports whether API calls must be saved.
	Thrifty func() bool
	// refusedUntil is when to try again, in Unix seconds, after the platform has refused.
	refusedUntil atomic.Int64
}

func (s *Streams) available() bool {
	return s != nil && !s.Thrifty() && time.Now().Unix() >= s.refusedUntil.Load()
}

// streamer shows one answer as it grows.
type streamer struct {
	*turn
	key    string
	latest atomic.Pointer[string]
	// stream is nil until there is a card.
	stream *outbox.Stream
}

// streamInto returns the function that takes an answer's growth, nil if it is
// not to be streamed, and one that stops and returns the card, if there came to be one.
func (t *turn) streamInto(ctx context.Context, about project.ID, opened func()) (grew func(string), stop func() *outbox.Stream) {
	s := &streamer{turn: t, key: t.event.ID + "/stream" + strconv.Itoa(t.phrased)}
	if t.bot.Streams == nil || !t.showsHere(about) {
		return nil, func() *outbox.Stream { return nil }
	}
	// An earlier attempt at this turn may have left a card that is still to be finished.
	_ = t.read(ctx, func(tx Tx) error {
		kept, err := tx.Value(ctx, s.keptAs())
		return cmp.Or(err, json.Unmarshal([]byte(kept), &s.stream))
	})
	if !t.bot.Streams.available() {
		return nil, func() *outbox.Stream { return s.stream }
	}
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		if err := s.run(ctx, quit, opened); err != nil {
			t.bot.Log.Warn("the answer is not streamed", "turn", t.event.ID, "error", err)
		}
	}()
	return func(text string) { s.latest.Store(&text) }, func() *outbox.Stream {
		close(quit)
		<-done
		return s.stream
	}
}

// keptAs has the prefix of the values that are forgotten in time.
func (s *streamer) keptAs() string { return txn.Expiring + s.key }

func (s *streamer) run(ctx context.Context, quit <-chan struct{}, opened func()) (err error) {
	shown := ""
	for frames := 0; frames < maxFrames && err == nil; {
		select {
		case <-quit:
			return nil
		case <-time.After(frameEvery):
		}
		text := render.Unlabelled(*cmp.Or(s.latest.Load(), &shown))
		if text == shown || utf8.RuneCountInString(text) < minFrame || !cards.StreamFits(text) {
			continue
		}
		frames, shown = frames+1, text
		if s.stream != nil {
			err = s.bot.Streams.CardKit.StreamText(ctx, s.stream.Card, text, s.stream.Sequence())
		} else if err = s.open(ctx, text); err == nil {
			opened()
		}
	}
	return err
}

func (s *streamer) open(ctx context.Context, text string) error {
	id, err := s.bot.Streams.CardKit.CreateCard(ctx, cards.Streaming(text))
	if refusal, ok := errors.AsType[*outbox.SendError](err); ok && refusal.Remedy != outbox.Retry {
		s.bot.Streams.refusedUntil.Store(time.Now().Add(time.Hour).Unix()) // most likely the scope is missing
	}
	if err != nil {
		return err
	}
	stream := &outbox.Stream{Card: id, Key: s.key, Opened: time.Now()}
	kept, _ := json.Marshal(stream) // plain data always encodes
	err = s.bot.Store.Write(ctx, func(tx Tx) error {
		stream.Open(tx, outbox.Delivery{To: s.event.ReplyAddress()})
		return tx.SetValue(ctx, s.keptAs(), string(kept))
	})
	if err == nil {
		s.stream = stream
	}
	return err
}

// finishStream queues the whole answer for the card that it has been growing in.
func (t *turn) finishStream(stream *outbox.Stream, about project.ID, r reply.Reply) {
	to, _ := t.addressFor(about)
	t.then(func(context.Context) error {
		stream.Finish(t.tx, t.key(), outbox.Delivery{To: to, Turn: t.answers(), Lang: t.trace.Lang}, r, t.voice().Say(phrase.Of("tool.answer_follows")))
		return nil
	})
}
