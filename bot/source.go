package bot

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/auth"
	"larkgate/internal/chat"
	"larkgate/internal/intent"
	"larkgate/internal/material"
	"larkgate/internal/project"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

const (
	// minTitle is the fewest characters of a message that may title a whole chat. 在吗 does not.
	minTitle = 6
	// maxSeen is how many pictures a model is shown.
	maxSeen = 3
)

// withMaterial says what material is in view. What may come to hold a file goes no further than a draft.
func (t *turn) withMaterial(ctx context.Context, in intent.Input) intent.Input {
	if t.pointed == nil && t.held() == nil && len(t.event.Attachments) == 0 {
		return in
	}
	s := t.shown(ctx)
	if len(s.Attachments) > 0 {
		in.Ceiling = boundary.Draft
	}
	if len(s.Talk.Lines)+len(s.Attachments) > 0 {
		in.Source, in.Forward = t.nameSource(s.Talk, false), s.Talk.Forward
		in.Chosen = len(s.Attachments) > 0 || t.choseQuote() && !s.Talk.Lines[0].FromApp
	}
	return in
}

// withSource gives a request that is made of material its words, its source and, if it borrows one, its title.
func (t *turn) withSource(ctx context.Context, in intent.Input, borrows bool) intent.Input {
	s := t.shown(ctx)
	if len(s.Links) == 1 && onlyLinks(s.Talk) && len(s.Attachments) == 0 {
		in.Quote, in.Source = "", t.nameLink(s.Links[0])
		if borrows {
			in.Title = t.titleOfDocument(ctx, s.Links[0])
		}
		return in
	}
	talk, isThread := t.sourceTalk(ctx)
	if len(talk.Lines)+len(s.Attachments) == 0 {
		return in
	}
	in.Source = t.nameSource(talk, isThread)
	passages := t.passagesOf(talk, in.Source)
	if len(passages) > 1 {
		in.Quote = transcript(passages)
		telling := slices.IndexFunc(passages, func(p intent.Passage) bool { return utf8.RuneCountInString(p.Text) >= minTitle })
		in.Title, _, _ = strings.Cut(passages[max(telling, 0)].Text, "\n")
	}
	if borrows && t.bot.Model != nil {
		if title := t.titleByModel(ctx, passages, s.Attachments); title != "" {
			in.Title = title
			t.remarks = append(t.remarks, phrase.Of("material.title_by_model"))
		}
	}
	return in
}

// sourceTalk returns the messages that the speaker points at. In a topic, that is all of it.
func (t *turn) sourceTalk(ctx context.Context) (talk material.Talk, isThread bool) {
	s := t.shown(ctx)
	if t.event.Conversation.Thread == "" || s.Message != t.event.Quoted || s.Talk.Forward {
		return s.Talk, false
	}
	if t.topic == nil {
		whole, err := t.readThread(ctx)
		if err != nil {
			whole = s.Talk
			t.remarks = append(t.remarks, phrase.Of("material.only_root").Nest("why", material.Explain(err)))
		}
		t.topic = &whole
	}
	return *t.topic, len(t.topic.Lines) > 1
}

// nameSource words where a task came from.
func (t *turn) nameSource(talk material.Talk, isThread bool) string {
	first := material.Line{Author: t.event.Sender, At: t.event.At}
	if len(talk.Lines) > 0 {
		first = talk.Lines[0]
	}
	key := "material.source.message"
	switch {
	case talk.Forward:
		key = "material.source.forward"
	case isThread:
		key = "material.source.thread"
	case t.authorOf(first) == "":
		key = "material.source.unsigned"
	}
	at := first.At.In(t.Now.Location()).Format("2006-01-02 15:04")
	return t.voice().Say(phrase.Of(key).With("who", t.authorOf(first)).With("at", at).Count("n", len(talk.Lines)))
}

func (t *turn) nameLink(link material.Link) string {
	return t.voice().Say(phrase.Of("material.source.document").With("link", link.URL))
}

func (t *turn) titleOfDocument(ctx context.Context, link material.Link) string {
	document, err := t.readDocument(ctx, link)
	if err != nil {
		t.tell(material.Explain(err))
	}
	return document.Title
}

// titleByModel names a screenshot or a whole chat. One message's own first line is its title.
func (t *turn) titleByModel(ctx context.Context, passages []intent.Passage, attachments []chat.Attachment) string {
	var pictures [][]byte
	for _, a := range attachments {
		if a.Kind != chat.Image || !a.Available() || len(pictures) == maxSeen || len(passages) > 0 {
			continue
		}
		// Keeping it will name the cause of a failure.
		file, err := t.fetchFile(ctx, a)
		if err == nil && strings.HasPrefix(http.DetectContentType(file.Data), "image/") {
			pictures = append(pictures, file.Data)
		}
	}
	if len(pictures) == 0 && len(passages) < 2 || lengthOf(passages) > maxMaterial {
		return ""
	}
	defer t.signOfLife(ctx)()
	title, err := askModel(t, 0, onMaterial, func(p trace.Purpose) (string, error) {
		return t.bot.Model.Title(ctx, p, passages, pictures, t.trace.Lang)
	})
	if err != nil {
		t.bot.Log.Warn("the model gave no title", "turn", t.event.ID, "error", err)
	}
	return auth.Redact(strings.Join(strings.Fields(title), " "))
}

var onMaterial = trace.Purpose{Component: trace.Material, Round: 1}

// withEvidence adds the pictures and files in view to the steps that can keep them, and a chat that is too long for a note.
func (t *turn) withEvidence(ctx context.Context, reading intent.Reading, steps []action.Step) []action.Step {
	chosen := len(t.event.Attachments) > 0 || t.choseQuote() || reading.Points
	keeps := func(step action.Step) bool {
		return step.Operation.Takes(project.EvidenceSlot) && !step.Bulk && (chosen || step.Operation.Makes() && t.held() != nil)
	}
	first := slices.IndexFunc(steps, keeps)
	if first < 0 || t.searched {
		t.noteFilesLeftBehind()
		return steps
	}
	in, talk, attachments := steps[first].Project, t.shown(ctx).Talk, t.shown(ctx).Attachments
	if reading.Points {
		talk, _ = t.sourceTalk(ctx)
	}
	if t.topic != nil {
		attachments = slices.Concat(t.event.Attachments, talk.Attachments())
	}
	evidence, notes := t.keep(ctx, in, attachments)
	t.remarks = append(t.remarks, notes...)
	if reading.Points || talk.Forward {
		evidence = append(evidence, t.keepTranscript(ctx, in, talk)...)
	}
	steps = slices.Clone(steps)
	for i, step := range steps {
		if keeps(step) && step.Project == in && len(evidence) > 0 {
			steps[i].Slots = step.Slots.Adding(project.EvidenceSlot, evidence...)
		}
	}
	return steps
}

// keepTranscript stores the words that a note has no room for.
func (t *turn) keepTranscript(ctx context.Context, in project.ID, talk material.Talk) []string {
	text := transcript(t.passagesOf(talk, ""))
	if utf8.RuneCountInString(text) <= intent.MaxQuoted {
		return nil
	}
	if talk.Cut {
		t.remarks = append(t.remarks, phrase.Of("material.cut").Count("limit", material.MaxLines))
	}
	file := material.File{Name: t.voice().Say(phrase.Of("material.transcript")), Data: []byte(text + "\n")}
	id, err := t.saveFile(ctx, in, file)
	if err != nil {
		t.remarks = append(t.remarks, phrase.Of("material.not_kept").Nest("what", phrase.Text(file.Name)).Nest("why", material.Explain(err)))
		return nil
	}
	return []string{material.Ref{ID: id, Name: file.Name}.String()}
}

// noteFilesLeftBehind says that a draft's files did not follow it into the request that replaces it.
func (t *turn) noteFilesLeftBehind() {
	holdsFile := func(step action.Step) bool { return len(material.Refs(step.Slots.List(project.EvidenceSlot))) > 0 }
	if t.withdrew != nil && slices.ContainsFunc(t.withdrew.Asked(), holdsFile) {
		t.remarks = append(t.remarks, phrase.Of("material.left_behind"))
	}
}
