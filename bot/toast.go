package bot

import (
	"cmp"
	"context"

	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

// inEach words a phrase in both languages.
func (t *turn) inEach(in project.ID, p phrase.Phrase) chat.Translations {
	say := func(lang phrase.Lang) string { return t.bot.Wording.Voice(lang, t.people, t.Now).In(in).Say(p) }
	return chat.Translations{Chinese: say(phrase.Chinese), English: say(phrase.English)}
}

// answerIn puts the click in the language of whoever clicked. The guess is for one who has never written to the bot.
func (c *click) answerIn(ctx context.Context, guess phrase.Lang) error {
	if own := c.clicked; own != nil && own.Viewer == c.speaker.ID && own.Lang != "" {
		c.trace.Lang = own.Lang
		return nil
	}
	lang, err := c.tx.Language(ctx, c.speaker.ID)
	c.trace.Lang = cmp.Or(lang, guess)
	return err
}

// answerLike is answerIn for a button under the answer to a turn, which may be somebody else's.
func (c *click) answerLike(ctx context.Context, asked trace.Turn) error {
	if asked.Person != c.speaker.ID {
		return c.answerIn(ctx, asked.Lang)
	}
	c.trace.Lang = asked.Lang
	return nil
}

// toast words the click's answer. Feishu shows the translation for its reader's client, if there is one.
func (c *click) toast(ctx context.Context) (chat.Toast, error) {
	if err := c.answerIn(ctx, c.trace.Lang); err != nil {
		return chat.Toast{}, err
	}
	var in project.ID
	if library := c.BoundTo(c.Chat); library != nil {
		in = library.ID
	}
	c.trace.Toast = c.voice().Say(c.says)
	return chat.Toast{Tone: c.tone, Text: c.trace.Toast, Translations: c.inEach(in, c.says)}, nil
}

// faultToast needs nothing that is stored, since the store may be what failed.
func (b *Bot) faultToast() chat.Toast {
	say := func(lang phrase.Lang) string {
		return b.Wording.Voice(lang, nil, b.Clock()).Say(phrase.Of("verdict.fault"))
	}
	both := chat.Translations{Chinese: say(phrase.Chinese), English: say(phrase.English)}
	return chat.Toast{Tone: chat.Failure, Text: both.Chinese, Translations: both}
}
