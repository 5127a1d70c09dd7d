package bot

import (
	"context"
	"errors"

	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
)

// react takes the asker's thumb on a reply as their rating of its turn. Feishu
// tells of a thumb on any message in the bot's chats, so most are nothing to it.
func (t *turn) react(ctx context.Context) error {
	rated, err := txn.Get(ctx, t.bot.Store, func(tx Tx) (trace.Turn, error) { return tx.TurnThatSent(ctx, t.event.Message) })
	if errors.Is(err, trace.ErrNotFound) {
		return nil
	}
	own := rated.Person == t.speaker.ID || rated.Person == chat.PersonID(t.event.Sender)
	if err != nil || !own || rated.Aside() {
		return err
	}
	reaction := trace.Reaction{Message: t.event.Message, Rating: trace.ThumbsUp, Removed: t.event.Thumb.Removed, At: t.event.At}
	if t.event.Thumb.Down {
		reaction.Rating = trace.ThumbsDown
	}
	wasShared := rated.Shared()
	rated.React(reaction)
	shares := rated.Shared() && !wasShared
	t.trace.Lang = rated.Lang
	tell := func(key string) {
		outbox.Say(t.tx, t.key(), outbox.Delivery{To: chat.Address{User: t.event.Sender}, Lang: rated.Lang}, t.voice().Text(phrase.Of(key)))
	}
	t.then(func(ctx context.Context) error {
		switch {
		case shares && rated.Confidential:
			tell("material.not_rated")
			return nil
		case shares && rated.Unshared(): // nothing private is opened in silence
			tell("feedback.reacted")
		}
		return t.tx.React(ctx, rated.ID, reaction)
	})
	return nil
}
