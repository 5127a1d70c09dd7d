package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"larkgate/internal/console/review"
	"larkgate/internal/project"
	"larkgate/internal/txn"
	"larkgate/render"
	"larkgate/render/override"
	"larkgate/render/phrase"
)

// StoredWording returns every override, whether or not it is in force.
func StoredWording(ctx context.Context, store txn.Store[Tx]) (all []override.Override, err error) {
	err = store.Read(ctx, func(tx Tx) (err error) {
		all, err = tx.Overrides(ctx)
		return err
	})
	return all, err
}

// LoadWording puts the stored overrides in force.
func LoadWording(ctx context.Context, store txn.Store[Tx], catalog *render.Catalog) error {
	stored, err := StoredWording(ctx, store)
	if err != nil {
		return err
	}
	catalog.SetOverrides(slices.DeleteFunc(stored, func(o override.Override) bool { return o.Suspended }))
	return nil
}

// wordingScope is whose wording a page is about: a project's or the installation's.
type wordingScope struct {
	ID project.ID
	// Choices are the scopes that the visitor may change.
	Choices []project.ID
}

// wordingScope reads the scope that is asked for, and refuses one that is not the
// visitor's. Only a page may leave it open where they have several projects.
func (v *visit) wordingScope() (wordingScope, error) {
	scope := wordingScope{Choices: v.audience.Projects}
	if v.access >= Owner {
		scope.Choices = append([]project.ID{override.Installation}, scope.Choices...)
	}
	asked := v.field("project")
	if asked == "" {
		scope.ID = scope.Choices[0]
		ambiguous := scope.ID != override.Installation && len(scope.Choices) > 1
		if ambiguous && v.r.Method == http.MethodPost {
			return scope, refusal{http.StatusForbidden, "refused.wording_scope"}
		}
		return scope, nil
	}
	at := slices.IndexFunc(scope.Choices, func(id project.ID) bool { return fmt.Sprint(id) == asked })
	if at < 0 {
		return scope, refusal{http.StatusForbidden, "refused.wording_scope"}
	}
	scope.ID = scope.Choices[at]
	return scope, nil
}

// storedOverride is an override, with the reason if it is not in force.
type storedOverride struct {
	override.Override
	Lapse string
	// Known is set unless its text is gone.
	Known bool
}

// overridesOf lists the overrides that are stored for these scopes.
func (v *visit) overridesOf(scopes ...project.ID) ([]storedOverride, error) {
	all, err := StoredWording(v.ctx(), v.Work)
	var found []storedOverride
	for _, o := range all {
		if !slices.Contains(scopes, o.Project) {
			continue
		}
		stored := storedOverride{Override: o, Lapse: v.faultOf(o), Known: v.inherited(o.Project, o.Lang, o.Key) != ""}
		if stored.Lapse == "" && o.Suspended {
			stored.Lapse = v.say("wording.suspended")
		}
		found = append(found, stored)
	}
	return found, err
}

// faultOf says why an override is refused, or returns "".
func (v *visit) faultOf(o override.Override) string {
	fault, refused := errors.AsType[*render.TemplateError](v.Bot.Wording.Check(o))
	if !refused {
		return ""
	}
	return v.say("fault."+string(fault.Fault), fault.Detail, "{", "}")
}

// typedOverrides returns the texts that the form asks to save: those that were changed, and the
// one whose own button was pressed.
func (v *visit) typedOverrides(in project.ID) (typed []override.Override) {
	nth := func(name string, i int) (string, bool) {
		if values := v.r.PostForm[name]; i < len(values) {
			return strings.Trim(strings.ReplaceAll(values[i], "\r\n", "\n"), "\n"), true
		}
		return "", false
	}
	languages := v.r.PostForm["language"]
	for i, lang := range languages[:min(len(languages), len(bothLanguages))] {
		text, _ := nth("text", i)
		shown, drawn := nth("shown", i)
		if !drawn || text != shown || lang == v.field("save") || lang == v.field("restore") {
			typed = append(typed, override.Override{Project: in, Lang: phrase.Lang(lang), Key: v.r.PathValue("key"), Text: text, By: v.person.ID, At: v.Now})
		}
	}
	return typed
}

// inherited returns the text that a scope has without an override of its own.
func (v *visit) inherited(in project.ID, lang phrase.Lang, key string) string {
	installations, builtIn := v.Bot.Wording.Text(lang, key)
	if in == override.Installation {
		return builtIn
	}
	return installations
}

// reword saves or removes a text's overrides, in both languages or in neither. One whose
// text is gone or fixed can still be removed.
func (v *visit) reword() error {
	scope, err := v.wordingScope()
	if err != nil {
		return err
	}
	typed, done := v.typedOverrides(scope.ID), ""
	saved := slices.Clone(typed)
	for i, o := range typed {
		inherited := v.inherited(o.Project, o.Lang, o.Key)
		switch {
		case v.field("restore") == string(o.Lang):
			saved[i].Text, done = "", cmp.Or(done, "restored")
		case inherited == "":
			return review.ErrNotFound
		case v.Bot.Wording.Check(o) != nil:
			return v.showText(http.StatusUnprocessableEntity, typed)
		case o.Text == inherited:
			saved[i].Text, done = "", cmp.Or(done, "restored")
		default:
			done = "reworded"
		}
	}
	err = v.write(func(tx Tx) (err error) {
		for i := 0; err == nil && i < len(saved); i++ {
			err = tx.SaveOverride(v.ctx(), saved[i])
		}
		return err
	})
	if err == nil {
		err = LoadWording(v.ctx(), v.Work, v.Bot.Wording)
	}
	if err != nil {
		return err
	}
	for _, o := range saved {
		v.Log.Info("wording changed", "key", o.Key, "language", o.Lang, "project", o.Project, "restored", o.Text == "", "by", v.person.ID)
	}
	page := "/console/wording/texts"
	if key := v.r.PathValue("key"); slices.Contains(v.Bot.Wording.Keys(), key) {
		page += "/" + url.PathEscape(key)
	}
	return v.redirect(fmt.Sprintf("%s?project=%d&done=%s", page, scope.ID, done))
}
