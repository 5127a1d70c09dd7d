package console

import (
	"net/http"
	"slices"
	"strings"

	"larkgate/cards"
	"larkgate/cards/reply"
	"larkgate/internal/console/review"
	"larkgate/internal/text/fold"
	"larkgate/render"
	"larkgate/render/override"
	"larkgate/render/phrase"
)

var bothLanguages = [2]phrase.Lang{phrase.Chinese, phrase.English}

func messageOf(r reply.Reply) cards.Message { return cards.Build(r)[0].Message }

// wordingTop is what heads the gallery and the list of texts.
type wordingTop struct {
	Scope wordingScope
	// Lapsed are the overrides that are stored and not in force, in any of the visitor's scopes.
	Lapsed []storedOverride
}

func (v *visit) wordingTop() (wordingTop, error) {
	scope, err := v.wordingScope()
	if err != nil {
		return wordingTop{}, err
	}
	stored, err := v.overridesOf(scope.Choices...)
	return wordingTop{scope, slices.DeleteFunc(stored, func(o storedOverride) bool { return o.Lapse == "" })}, err
}

type galleryView struct {
	wordingTop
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
	top, err := v.wordingTop()
	if err != nil {
		return err
	}
	view, catalog := galleryView{wordingTop: top}, v.Bot.Wording.Of(top.Scope.ID)
	chinese, english := catalog.Gallery(phrase.Chinese), catalog.Gallery(phrase.English)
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
	wordingTop
	Groups []string
	Texts  []textRow
	Total  int
	Pager  pager
}

type textRow struct {
	Key      string
	Fixed    bool
	Versions [2]version
}

// version is a text in one language.
type version struct {
	Lang          phrase.Lang
	Text, BuiltIn string
}

func (t version) Changed() bool { return t.Text != t.BuiltIn }

func rowOf(catalog *render.Catalog, key string) textRow {
	row := textRow{Key: key, Fixed: render.Fixed(key)}
	for i, lang := range bothLanguages {
		row.Versions[i].Lang = lang
		row.Versions[i].Text, row.Versions[i].BuiltIn = catalog.Text(lang, key)
	}
	return row
}

func (v *visit) textList() error {
	top, err := v.wordingTop()
	if err != nil {
		return err
	}
	view, catalog := textListView{wordingTop: top}, v.Bot.Wording.Of(top.Scope.ID)
	keys := catalog.Keys()
	if name := v.field("specimen"); name != "" {
		keys = nil
		for _, s := range catalog.Gallery(v.lang) {
			if s.Name == name {
				keys = s.Keys
			}
		}
	}
	for _, key := range keys {
		group, _, _ := strings.Cut(key, ".")
		view.Groups = slices.Compact(append(view.Groups, group))
		row := rowOf(catalog, key)
		zh, en := row.Versions[0], row.Versions[1]
		switch {
		case v.field("group") != "" && v.field("group") != group:
		case v.field("changed") != "" && !zh.Changed() && !en.Changed():
		case v.field("editable") != "" && row.Fixed:
		case strings.Contains(fold.String(key+"\n"+zh.Text+"\n"+en.Text), fold.String(v.field("q"))):
			view.Texts = append(view.Texts, row)
		}
	}
	view.Total = len(view.Texts)
	view.Texts, view.Pager = paged(view.Texts[min(v.offset(), view.Total):], v.offset())
	return show(v, http.StatusOK, "wording", "texts", view)
}

type textView struct {
	Scope        wordingScope
	Key          string
	Fixed        bool
	Placeholders []string
	Editors      [2]editor
}

type editor struct {
	version
	// Stored is the scope's own override, and Inherited what applies without it.
	Stored    *storedOverride
	Inherited string
	// Shown is the text before any typing, so that one which is left alone is not saved.
	Shown string
	preview
}

type preview struct {
	Problem  string          `json:"problem,omitempty"`
	Messages []cards.Message `json:"messages"`
}

func (v *visit) textPage() error { return v.showText(http.StatusOK, nil) }

// showText shows a text's editors, with what was typed if that was refused.
func (v *visit) showText(status int, refused []override.Override) error {
	key := v.r.PathValue("key")
	if !slices.Contains(v.Bot.Wording.Keys(), key) {
		return review.ErrNotFound
	}
	scope, err := v.wordingScope()
	if err != nil {
		return err
	}
	stored, err := v.overridesOf(scope.ID)
	if err != nil {
		return err
	}
	view := textView{Scope: scope, Key: key, Fixed: render.Fixed(key), Placeholders: v.Bot.Wording.Placeholders(key)}
	for i, t := range rowOf(v.Bot.Wording.Of(scope.ID), key).Versions {
		e := editor{version: t, Inherited: v.inherited(scope.ID, t.Lang, key)}
		if at := slices.IndexFunc(stored, func(o storedOverride) bool { return o.Lang == t.Lang && o.Key == key }); at >= 0 {
			e.Stored = &stored[at]
		}
		if e.Stored != nil && !view.Fixed {
			e.Text = e.Stored.Text
		}
		e.Shown = e.Text
		if at := slices.IndexFunc(refused, func(o override.Override) bool { return o.Lang == t.Lang }); at >= 0 && !view.Fixed {
			e.Text = refused[at].Text
		}
		e.preview = v.previewOf(override.Override{Project: scope.ID, Lang: t.Lang, Key: key, Text: e.Text})
		view.Editors[i] = e
	}
	return show(v, status, "wording", "text", view)
}

// previewOf shows a text by itself, and in the first card that has it.
func (v *visit) previewOf(o override.Override) preview {
	if fault := v.faultOf(o); fault != "" {
		return preview{Problem: fault}
	}
	catalog := v.Bot.Wording.With(o).Of(o.Project)
	p := preview{Messages: []cards.Message{messageOf(catalog.Sample(o.Lang, o.Key))}}
	for _, s := range catalog.Gallery(o.Lang) {
		if slices.Contains(s.Keys, o.Key) && len(s.Keys) > 1 {
			p.Messages = append(p.Messages, messageOf(s.Reply))
			break
		}
	}
	return p
}

func (v *visit) preview() error {
	scope, err := v.wordingScope()
	if err != nil {
		return err
	}
	typed := v.typedOverrides(scope.ID)
	if len(typed) != 1 {
		return refusal{http.StatusBadRequest, "refused.form"}
	}
	return answer(v, http.StatusOK, v.previewOf(typed[0]))
}
