package bot

import (
	"context"
	"time"

	"larkgate/internal/chat"
	"larkgate/internal/material"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
	"larkgate/session"
)

// heldFor is how long after something was sent without words the next message may be about it.
const heldFor = 10 * time.Minute

// shown is what the speaker is pointing at.
type shown struct {
	// Talk is the message that they quoted or sent just before, or all that a merged forward holds.
	Talk        material.Talk
	Attachments []chat.Attachment
	Links       []material.Link
	// Message is the one that Talk was read from. For a merged forward, it is the forward.
	Message chat.MessageID
	// Err says why Talk could not be read. [material.Explain] words it.
	Err error
}

// shown returns what the speaker is pointing at: this message's own attachments and links,
// else those of the message that it quotes, else what they sent without words just
// before. The first message of a topic comes last, since nobody chose to quote it.
func (t *turn) shown(ctx context.Context) shown {
	if t.pointed != nil {
		return *t.pointed
	}
	var s shown
	own := t.event.Attachments
	links := material.Links(t.event.Text)
	hasOwn := len(own)+len(links) > 0
	switch held := t.held(); {
	case t.event.Forward:
		s = t.fetchShown(ctx, t.event.Message)
	case t.choseQuote():
		s = t.fetchShown(ctx, t.event.Quoted)
	case held != nil && !hasOwn:
		s = t.recallShown(ctx, held)
	case t.event.Quoted != "" && (!hasOwn || t.points):
		s = t.fetchShown(ctx, t.event.Quoted)
	}
	if hasOwn {
		s.Attachments, s.Links = own, links
	}
	t.pointed = &s
	return s
}

// choseQuote reports whether the speaker picked a message to reply to. In a topic, every message replies to the first.
func (t *turn) choseQuote() bool { return t.event.Quoted != "" && t.event.Conversation.Thread == "" }

// held returns what the speaker showed just before, if this message can still be about it. A button is about it for as long as it works.
func (t *turn) held() *session.Material {
	held := t.memory.Material
	if held == nil {
		return nil
	}
	age := t.event.At.Sub(held.At)
	if t.event.Answers != held.Turn && (age < 0 || age > heldFor) {
		return nil
	}
	return held
}

func (t *turn) fetchShown(ctx context.Context, id chat.MessageID) shown {
	talk, err := through(ctx, t, t.bot.Gates.Messages, func() (material.Talk, error) { return t.bot.Material.Message(ctx, id) })
	if err != nil {
		t.bot.Log.Warn("message not read", "turn", t.event.ID, "error", err)
	}
	return shown{Talk: talk, Attachments: talk.Attachments(), Links: material.Links(talk.Text()), Message: id, Err: err}
}

func (t *turn) recallShown(ctx context.Context, held *session.Material) shown {
	var s shown
	if held.Fetch {
		s = t.fetchShown(ctx, held.Message)
	} else {
		line := material.Line{Message: held.Message, Author: t.event.Sender, Name: t.speaker.Name, At: held.At, Text: held.Links, Attachments: held.Attachments}
		s = shown{Talk: material.Talk{Lines: []material.Line{line}}, Message: held.Message}
	}
	if len(held.Attachments) > 0 || held.Links != "" {
		s.Attachments, s.Links = held.Attachments, material.Links(held.Links)
	}
	return s
}

// hold keeps what was shown for the speaker's next message.
func (t *turn) hold(s shown) {
	held := &session.Material{Turn: t.event.ID, At: t.event.At, Message: t.event.Message, Attachments: s.Attachments}
	for _, link := range s.Links {
		held.Links += link.URL + "\n"
	}
	if s.Message != "" {
		// Words are read again from Feishu, so that the memory holds nobody else's.
		held.Message, held.Fetch = s.Message, s.Talk.Forward || s.Talk.Text()+"\n" != held.Links && s.Talk.Text() != ""
	}
	t.memory.Material = held
}

// settleMaterial ends a turn that had words. While the bot is asking about a request, what
// that pointed at stays for the answer. Otherwise the speaker has moved on, or it has been used.
func (t *turn) settleMaterial(ctx context.Context) {
	t.memory.Material = t.held()
	inView := t.pointed != nil || t.memory.Material != nil || len(t.event.Attachments) > 0
	if t.trace.Outcome == trace.Clarify && inView {
		if s := t.shown(ctx); len(s.Attachments)+len(s.Links) > 0 || s.Talk.Forward {
			t.hold(s)
			return
		}
	}
	t.memory.Material = nil
	if len(t.event.Attachments) > 0 && !t.downloaded {
		t.tell(phrase.Of("material.unused").Nest("what", describeAttachments(t.event.Attachments)...))
	}
}

// asker is the speaker, as one on whose right a document is read.
func (t *turn) asker() material.Asker {
	return material.Asker{OpenID: t.event.Sender, Tenant: t.event.SenderTenant, AppTenant: t.event.Tenant}
}

// download fetches an attachment of up to [material.MaxFile] bytes.
func (t *turn) download(ctx context.Context, a chat.Attachment) (material.File, error) {
	t.downloaded = true
	file, err := t.fetchFile(ctx, a)
	if err != nil {
		t.bot.Log.Warn("attachment not downloaded", "turn", t.event.ID, "error", err)
	}
	return file, err
}

func (t *turn) fetchFile(ctx context.Context, a chat.Attachment) (material.File, error) {
	return through(ctx, t, t.bot.Gates.Files, func() (material.File, error) { return t.bot.Material.Download(ctx, a, material.MaxFile) })
}

// describeAttachments names each file, and counts the pictures.
func describeAttachments(attachments []chat.Attachment) (names []phrase.Phrase) {
	pictures := 0
	for _, a := range attachments {
		switch {
		case a.Name != "":
			names = append(names, phrase.Of("value.quoted").With("text", a.Name))
		case a.Kind == chat.Image:
			pictures++
		default:
			names = append(names, phrase.Of("material.a_file"))
		}
	}
	if pictures == 1 {
		return append(names, phrase.Of("material.a_picture"))
	}
	if pictures > 1 {
		return append(names, phrase.Of("material.pictures").Count("n", pictures))
	}
	return names
}
