package console

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"larkgate/cards"
	"larkgate/internal/chat"
	"larkgate/internal/console/baseline"
	"larkgate/internal/project"
	"larkgate/internal/sim/cardjson"
	"larkgate/render"
	"larkgate/render/phrase"
)

// pageSize is how many rows a list shows at a time.
const pageSize = 50

// frame is what surrounds a page.
type frame[T any] struct {
	Lang phrase.Lang
	// Section is the navigation's entry that the page belongs to.
	Section string
	// Done is the key of a line about what was just done.
	Done     string
	Person   chat.PersonID
	Reviewer bool
	Owner    bool
	// Waiting counts the rated turns to be reviewed.
	Waiting int
	// DemoPeople is whom a demo's visitor can be.
	DemoPeople []chat.Person
	Page       T
}

// parsed holds each page's templates. They are never run, only cloned for a visit.
var parsed sync.Map

// execute runs one of a page's templates with functions that know the visit.
func (v *visit) execute(w io.Writer, page, name string, data any) error {
	base, ok := parsed.Load(page)
	if !ok {
		t, err := template.New(page).Funcs(new(visit).functions()).ParseFS(files, "pages/frame.html", "pages/parts.html", "pages/work.html", "pages/teaching.html", "pages/"+page+".html")
		if err != nil {
			return err
		}
		base, _ = parsed.LoadOrStore(page, t)
	}
	t, err := base.(*template.Template).Clone()
	if err != nil {
		return err
	}
	return t.Funcs(v.functions()).ExecuteTemplate(w, name, data)
}

func (v *visit) send(status int, page, name string, data any) error {
	var out bytes.Buffer
	if err := v.execute(&out, page, name, data); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = out.WriteTo(v.w) // the visitor has gone
	return nil
}

// show answers with a page within the navigation.
func show[T any](v *visit, status int, section, page string, data T) (err error) {
	f := frame[T]{Lang: v.lang, Section: section, Person: v.person.ID, Reviewer: v.access >= Reviewer, Owner: v.access >= Owner, Page: data}
	if done := "done." + v.r.URL.Query().Get("done"); v.hasText(done) {
		f.Done = done
	}
	if v.Demo {
		f.DemoPeople = v.People.All()
	}
	if f.Reviewer {
		f.Waiting, err = v.Store.Waiting(v.ctx(), v.audience)
		if err != nil {
			return err
		}
	}
	return v.send(status, page, "frame", f)
}

// showBare answers with a page that tells nothing of the installation.
func (v *visit) showBare(status int, page string, data loginView) error {
	return v.send(status, page, "bare", frame[loginView]{Lang: v.lang, Page: data})
}

func (v *visit) refuse(r refusal) {
	var err error
	switch {
	case v.r.Header.Get("Accept") == "application/json":
		err = answer(v, r.status, struct {
			Problem string `json:"problem"`
		}{v.say(r.key)})
	case r.status == http.StatusUnauthorized && v.r.Method == http.MethodGet:
		v.rememberPage()
		err = v.redirect("/console/login")
	case v.access == Anyone:
		if r.status == http.StatusUnauthorized {
			v.rememberPage()
		}
		err = v.showBare(r.status, "login", loginView{Problem: r.key})
	default:
		err = show(v, r.status, "", "refusal", r.key)
	}
	if err != nil {
		http.Error(v.w, v.say(r.key), r.status)
	}
}

// answer sends JSON to the page's script.
func answer[T any](v *visit, status int, data T) error {
	v.w.Header().Set("Content-Type", "application/json")
	v.w.WriteHeader(status)
	return json.NewEncoder(v.w).Encode(data)
}

func (v *visit) redirect(to string) error {
	http.Redirect(v.w, v.r, to, http.StatusSeeOther)
	return nil
}

func (v *visit) download(name, mediaType string) {
	v.w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	v.w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}

// field returns a form's value as it was typed, whatever the browser made of its line ends.
func (v *visit) field(name string) string {
	return strings.TrimSpace(strings.ReplaceAll(v.r.FormValue(name), "\r\n", "\n"))
}

// number returns a value that counts something, or 0.
func number(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 63)
	if err != nil {
		return 0
	}
	return max(n, 0)
}

// pager is where a list stands.
type pager struct{ Offset, Previous, Next int }

func (v *visit) offset() int { return int(min(number(v.r.FormValue("from")), 1<<30)) }

// paged cuts off the row that was fetched only to learn whether there are more.
func paged[T any](rows []T, offset int) ([]T, pager) {
	p := pager{Offset: offset, Previous: max(0, offset-pageSize)}
	if len(rows) > pageSize {
		rows, p.Next = rows[:pageSize], offset+pageSize
	}
	return rows, p
}

// params returns the parameters that say what this page shows.
func (v *visit) params() url.Values {
	query := url.Values{}
	for name, values := range v.r.URL.Query() {
		for _, value := range values {
			if name != "done" && name != "lang" && value != "" {
				query.Add(name, value)
			}
		}
	}
	return query
}

// with returns this page's query with some parameters changed: names and values in turn.
func (v *visit) with(pairs ...any) string {
	query := v.params()
	for i := 0; i+1 < len(pairs); i += 2 {
		if name, value := fmt.Sprint(pairs[i]), fmt.Sprint(pairs[i+1]); value == "" {
			query.Del(name)
		} else {
			query.Set(name, value)
		}
	}
	return "?" + query.Encode()
}

func (v *visit) functions() template.FuncMap {
	return template.FuncMap{
		"t":    v.say,
		"term": func(kind string, name any) string { return v.say(kind + "." + fmt.Sprint(name)) },
		"say":  v.word,
		"word": func(kind string, name any) phrase.Phrase {
			return phrase.Phrase{Key: kind + "." + fmt.Sprint(name), Text: fmt.Sprint(name)}
		},
		"csrf":     v.csrf,
		"here":     v.with,
		"param":    func(name string) string { return v.r.FormValue(name) },
		"segment":  url.PathEscape,
		"name":     v.name,
		"known":    v.known,
		"initial":  func(id chat.PersonID) string { return initial(v.name(id)) },
		"tint":     tint,
		"project":  v.projectName,
		"when":     func(t time.Time) string { return t.In(v.Now.Location()).Format("01-02 15:04") },
		"stamp":    func(t time.Time) string { return t.In(v.Now.Location()).Format(time.DateTime) },
		"duration": v.duration,
		"input":    baseline.Input,
		"pressed":  v.pressed,
		"text":     func(m cards.Message) string { return cardjson.Text(m.Type, m.Content) },
		"reading":  v.readingOf,
		"teaches":  v.teachable,
		"list":     func(values ...any) []any { return values },
	}
}

// say returns one of the pages' texts, with its values in order. A key that has
// no text, such as a kind that came later, is shown as its last part.
func (v *visit) say(key string, values ...any) string {
	if !v.hasText(key) {
		return key[strings.LastIndex(key, ".")+1:]
	}
	return v.texts.Voice(v.lang, nil, time.Time{}).Say(pageText(key, values...)) // these texts are given names and times as values
}

// pageText is one of the pages' texts, yet to be worded.
func pageText(key string, values ...any) phrase.Phrase {
	p := phrase.Of(render.PagePrefix + key)
	for i, value := range values {
		p = p.With(strconv.Itoa(i+1), fmt.Sprint(value))
	}
	return p
}

func (v *visit) voice() render.Voice { return v.Bot.Wording.Voice(v.lang, v.People, v.Now) }

// word says a phrase as the bot would.
func (v *visit) word(p phrase.Phrase) string { return v.voice().Say(p) }

func (v *visit) hasText(key string) bool {
	text, _ := v.texts.Text(v.lang, render.PagePrefix+key)
	return text != ""
}

func (v *visit) name(id chat.PersonID) string {
	if id == "" {
		return v.say("operator")
	}
	return v.People.Name(id)
}

// known returns an ID if it is a person's, and else "". A stored reply does not say whether it went to a person or a group.
func (v *visit) known(id chat.PersonID) chat.PersonID {
	if _, found := v.People.Get(id); !found {
		return ""
	}
	return id
}

// projectName keeps the name of a project that the visitor is no longer in to itself.
func (v *visit) projectName(id project.ID) string {
	if library := v.Project(id); v.operator() || library.HasMember(v.person.ID) {
		return cmp.Or(library.Name, "—")
	}
	return "—"
}

// initial returns what an avatar shows: the end of a Chinese name, or any other's first letter.
func initial(name string) string {
	runes := []rune(name)
	if runes[0] >= 0x2E80 {
		return string(runes[max(0, len(runes)-2):])
	}
	return strings.ToUpper(string(runes[0]))
}

// tint picks one of the avatars' colours, the same one each time.
func tint(id chat.PersonID) (n int) {
	for _, r := range id {
		n = (n*7 + int(r)) % 6
	}
	return n
}

func (v *visit) duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return v.say("unit.ms", max(1, d.Milliseconds()))
	case d < time.Minute:
		return v.say("unit.s", fmt.Sprintf("%.1f", d.Seconds()))
	case d < time.Hour:
		return v.say("unit.min", int(d.Minutes()))
	}
	return v.say("unit.h", fmt.Sprintf("%.1f", d.Hours()))
}
