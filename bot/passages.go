package bot

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"larkgate/internal/action"
	"larkgate/internal/auth"
	"larkgate/internal/intent"
	"larkgate/internal/material"
	"larkgate/internal/project"
	"larkgate/render/phrase"
)

// One request reads at most maxDocuments documents, and maxMaterial characters in all.
const maxDocuments, maxMaterial = 3, 60_000

// gather returns the text that a summary or a search for tasks is to read. Its error is a refusal that says why there is none.
func (t *turn) gather(ctx context.Context, wanted intent.Wanted) ([]intent.Passage, error) {
	passages, err := t.passagesWanted(ctx, wanted)
	switch length := lengthOf(passages); {
	case err != nil:
		return nil, err
	case length > maxMaterial:
		return nil, &material.Refusal{Why: phrase.Of("material.too_long").Count("length", length).Count("limit", maxMaterial)}
	case length == 0 && len(t.shown(ctx).Attachments) > 0:
		t.downloaded = true // the refusal says what became of them
		return nil, material.Refuse("material.no_text")
	case length == 0:
		return nil, material.Refuse("material.nothing_shown")
	}
	return passages, nil
}

func (t *turn) passagesWanted(ctx context.Context, wanted intent.Wanted) ([]intent.Passage, error) {
	if wanted.Pasted != "" {
		return []intent.Passage{{Text: wanted.Pasted}}, nil
	}
	s := t.shown(ctx)
	ownLinks, inThread := len(material.Links(t.event.Text)) > 0, t.event.Conversation.Thread != ""
	documents := ownLinks || len(s.Links) > 0 && (wanted.Document || !wanted.Talk && !inThread && onlyLinks(s.Talk))
	if documents {
		return t.readDocuments(ctx, s.Links)
	}
	talk, err := s.Talk, s.Err
	isThread := inThread && !talk.Forward
	if isThread {
		talk, err = t.readThread(ctx)
	}
	if talk.Cut {
		t.remarks = append(t.remarks, phrase.Of("material.cut").Count("limit", material.MaxLines))
	}
	if len(talk.Attachments()) > 0 && talk.Text() != "" {
		t.remarks = append(t.remarks, phrase.Of("material.only_text"))
	}
	return t.passagesOf(talk, t.nameSource(talk, isThread)), err
}

// readThread returns the topic without the request itself, and without the bot's own replies.
func (t *turn) readThread(ctx context.Context) (material.Talk, error) {
	talk, err := through(ctx, t, t.bot.Gates.Messages, func() (material.Talk, error) { return t.bot.Material.Thread(ctx, t.event.Conversation.Thread) })
	talk.Lines = slices.DeleteFunc(talk.Lines, func(line material.Line) bool {
		return line.Message == t.event.Message || line.FromApp && line.Message != t.event.Quoted
	})
	return talk, err
}

func (t *turn) readDocuments(ctx context.Context, links []material.Link) (passages []intent.Passage, err error) {
	if len(links) > maxDocuments {
		return nil, &material.Refusal{Why: phrase.Of("material.too_many_links").Count("limit", maxDocuments)}
	}
	for _, link := range links {
		document, err := t.readDocument(ctx, link)
		if err != nil {
			return nil, err
		}
		passages = append(passages, intent.Passage{Text: document.Text, Source: t.nameLink(link)})
	}
	return passages, nil
}

// readDocument reads on the speaker's right, so from here on the turn shows a group nothing.
func (t *turn) readDocument(ctx context.Context, link material.Link) (material.Document, error) {
	document, err := through(ctx, t, t.bot.Gates.Files, func() (material.Document, error) { return t.bot.Material.Document(ctx, link, t.asker()) })
	if err != nil {
		return material.Document{}, err
	}
	t.confidential = true
	return material.Document{Title: auth.Redact(document.Title), Text: auth.Redact(document.Text)}, nil
}

// continuesConfidential reports whether the steps go on with a request or a draft that was made of a document.
func (t *turn) continuesConfidential(steps []action.Step) bool {
	var earlier []action.Step
	if last := t.memory.Last; last != nil && last.Confidential {
		earlier = last.Steps
	}
	if t.draft != nil && t.draft.Confidential {
		earlier = slices.Concat(earlier, t.draft.Asked())
	}
	for _, step := range steps {
		for _, slot := range []action.Slot{project.TitleSlot, project.NoteSlot} {
			shares := func(other action.Step) bool { return other.Slots[slot] != "" && other.Slots[slot] == step.Slots[slot] }
			if slices.ContainsFunc(earlier, shares) {
				return true
			}
		}
	}
	return false
}

func (t *turn) passagesOf(talk material.Talk, source string) (passages []intent.Passage) {
	for _, line := range talk.Lines {
		text := auth.Redact(strings.TrimSpace(line.Text))
		if text == "" {
			continue
		}
		passage := intent.Passage{Text: text, Name: t.authorOf(line), At: line.At.In(t.Now.Location()), Source: source}
		if author, known := t.people.Identify(line.Author); known {
			passage.Author = author.ID
		}
		passages = append(passages, passage)
	}
	return passages
}

// authorOf returns the name of who wrote a line, or "".
func (t *turn) authorOf(line material.Line) string {
	author, known := t.people.Identify(line.Author)
	if !known {
		return line.Name
	}
	return cmp.Or(author.Name, line.Name)
}

// onlyLinks reports whether the messages hold no words but links to documents.
func onlyLinks(talk material.Talk) bool {
	text := talk.Text()
	for _, link := range material.Links(text) {
		text = strings.ReplaceAll(text, link.URL, "")
	}
	return strings.TrimSpace(text) == ""
}

func transcript(passages []intent.Passage) string {
	lines := make([]string, len(passages))
	for i, passage := range passages {
		lines[i] = passage.Signed(passage.Text)
	}
	return strings.Join(lines, "\n")
}

func lengthOf(passages []intent.Passage) (characters int) {
	for _, passage := range passages {
		characters += utf8.RuneCountInString(passage.Text)
	}
	return characters
}
