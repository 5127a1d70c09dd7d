package console

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"larkgate/cards"
	"larkgate/internal/fold"
	"larkgate/internal/phrase"
	"larkgate/internal/reply"
	"larkgate/internal/review"
	"larkgate/render"
)

var bothLanguages = [2]phrase.Lang{phrase.Chinese, phrase.English}

// LoadWording puts the stored overrides in force.
func LoadWording(ctx context.Context, store review.Store, catalog *render.Catalog) error {
	stored, err := store.Rewordings(ctx)
	if err != nil {
		return err
	}
	overrides := make([]render.Override, len(stored))
	for i, r := range stored {
		overrides[i] = render.Override{Lang: r.Lang, Key: r.Key, Text: r.Text}
	}
	catalog.SetOverrides(overrides)
	return nil
}

func messageOf(r reply.Reply) cards.Message { return cards.Build(r)[0].Message }

type galleryView struct {
	Groups    []string
	Group     string
	Specimens []specimen
}

// specimen is one state of a reply, in both languages.
type specimen struct {
	Name     string
	Messages [2]cards.Message
}

func (v *visit) gallery() error {
	chinese, english := v.Bot.Wording.Gallery(phrase.Chinese), v.Bot.Wording.Gallery(phrase.English)
	var view galleryView
	for _, s := range chinese {
		view.Groups = slices.Compact(append(view.Groups, s.Group))
	}
	view.Group = view.Groups[max(0, slices.Index(view.Groups, v.field("group")))]
	for i, s := range chinese {
		if s.Group == view.Group {
			view.Specimens = append(view.Specimens, specimen{s.Name, [2]cards.Message{messageOf(s.Reply), messageOf(english[i].Reply)}})
		}
	}
	return show(v, http.StatusOK, "wording", "gallery", view)
}

type textListView struct {
	Groups []string
	Texts  []textRow
	Total  int
	Pager  pager
}

type textRow struct {
	Key      string
	Versions [2]version
}

// version is a text in one language.
type version struct {
	Lang          phrase.Lang
	Text, BuiltIn string
}

func (t version) Changed() bool { return t.Text != t.BuiltIn }

func (v *visit) textRow(key string) textRow {
	row := textRow{Key: key}
	for i, lang := range bothLanguages {
		row.Versions[i].Lang = lang
		row.Versions[i].Text, row.Versions[i].BuiltIn = v.Bot.Wording.Text(lang, key)
	}
	return row
}

func (v *visit) textList() error {
	keys := v.Bot.Wording.Keys()
	if name := v.field("specimen"); name != "" {
		keys = nil
		for _, s := range v.Bot.Wording.Gallery(v.lang) {
			if s.Name == name {
				keys = s.Keys
			}
		}
	}
	var view textListView
	for _, key := range keys {
		group, _, _ := strings.Cut(key, ".")
		view.Groups = slices.Compact(append(view.Groups, group))
		row := v.textRow(key)
		switch zh, en := row.Versions[0], row.Versions[1]; {
		case v.field("group") != "" && v.field("group") != group:
		case v.field("changed") != "" && !zh.Changed() && !en.Changed():
		case strings.Contains(fold.String(key+"\n"+zh.Text+"\n"+en.Text), fold.String(v.field("q"))):
			view.Texts = append(view.Texts, row)
		}
	}
	view.Total = len(view.Texts)
	view.Texts, view.Pager = paged(view.Texts[min(v.offset(), view.Total):], v.offset())
	return show(v, http.StatusOK, "wording", "texts", view)
}

type textView struct {
	Key          string
	Fixed        bool
	Placeholders []string
	Editors      [2]editor
}

type editor struct {
	version
	// Stored is the override, which a later version may have put out of force.
	Stored *review.Rewording
	preview
}

type preview struct {
	Problem  string          `json:"problem,omitempty"`
	Messages []cards.Message `json:"messages"`
}

func (v *visit) textPage() error { return v.showText(http.StatusOK, nil) }

// showText shows a text's editors, one of them with a refused draft if there is one.
func (v *visit) showText(status int, refused *render.Override) error {
	key := v.r.PathValue("key")
	if !slices.Contains(v.Bot.Wording.Keys(), key) {
		return review.ErrNotFound
	}
	stored, err := v.Store.Rewordings(v.ctx())
	if err != nil {
		return err
	}
	view := textView{Key: key, Fixed: render.Fixed(key), Placeholders: v.Bot.Wording.Placeholders(key)}
	for i, t := range v.textRow(key).Versions {
		e := editor{version: t}
		if at := slices.IndexFunc(stored, func(r review.Rewording) bool { return r.Key == key && r.Lang == t.Lang }); at >= 0 {
			e.Stored, e.Text = &stored[at], stored[at].Text
		}
		if refused != nil && refused.Lang == t.Lang {
			e.Text = refused.Text
		}
		e.preview = v.previewOf(render.Override{Lang: t.Lang, Key: key, Text: e.Text})
		view.Editors[i] = e
	}
	return show(v, status, "wording", "text", view)
}

// previewOf shows a text by itself, and in the first card that has it.
func (v *visit) previewOf(o render.Override) (p preview) {
	if fault, ok := errors.AsType[*render.TemplateError](v.Bot.Wording.Check(o)); ok {
		p.Problem = v.say("fault."+string(fault.Fault), fault.Detail)
		return p
	}
	catalog := v.Bot.Wording.With(o)
	p.Messages = append(p.Messages, messageOf(catalog.Sample(o.Lang, o.Key)))
	for _, s := range catalog.Gallery(o.Lang) {
		if slices.Contains(s.Keys, o.Key) && len(s.Keys) > 1 {
			p.Messages = append(p.Messages, messageOf(s.Reply))
			break
		}
	}
	return p
}

func (v *visit) override() render.Override {
	// Spaces at the ends count: a separator is little else.
	text := strings.Trim(strings.ReplaceAll(v.r.PostFormValue("text"), "\r\n", "\n"), "\n")
	return render.Override{Lang: phrase.Lang(v.field("language")), Key: v.r.PathValue("key"), Text: text}
}

func (v *visit) preview() error { return answer(v, http.StatusOK, v.previewOf(v.override())) }

func (v *visit) reword() error {
	o, done := v.override(), "reworded"
	_, builtIn := v.Bot.Wording.Text(o.Lang, o.Key)
	switch {
	case builtIn == "":
		return review.ErrNotFound
	case v.field("restore") != "" || o.Text == builtIn:
		o.Text, done = "", "restored"
	case v.Bot.Wording.Check(o) != nil:
		return v.showText(http.StatusUnprocessableEntity, &o)
	}
	err := v.Store.Reword(v.ctx(), review.Rewording{Lang: o.Lang, Key: o.Key, Text: o.Text, By: v.person.ID, At: v.Now})
	if err == nil {
		err = LoadWording(v.ctx(), v.Store, v.Bot.Wording)
	}
	if err != nil {
		return err
	}
	v.Log.Info("wording "+done, "key", o.Key, "language", o.Lang, "by", v.person.ID)
	return v.redirect("/console/wording/texts/" + url.PathEscape(o.Key) + "?done=" + done)
}
