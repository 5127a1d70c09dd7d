package console

import (
	"html/template"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff/lcs"

	"larkgate/internal/replay"
	"larkgate/render"
	"larkgate/render/phrase"
)

// Report is a run of cases, old beside new.
type Report struct {
	Lang    phrase.Lang
	At      time.Time
	Version string
	Cases   []replay.Comparison
}

type reportView struct {
	Report
	Style    template.CSS
	Sections []reportSection
}

type reportSection struct {
	Finding replay.Finding
	Cases   []sides
}

// WriteReport writes the report as one HTML file that needs no other, and no script.
func WriteReport(w io.Writer, texts *render.Catalog, r Report) error {
	view := reportView{Report: r}
	for _, name := range []string{"base.css", "compare.css"} {
		style, err := files.ReadFile("assets/" + name)
		if err != nil {
			return err
		}
		view.Style += template.CSS(style) // our own file
	}
	for _, finding := range replay.Findings {
		section := reportSection{Finding: finding}
		for _, c := range r.Cases {
			if c.Finding == finding {
				section.Cases = append(section.Cases, sidesOf(c))
			}
		}
		if len(section.Cases) > 0 {
			view.Sections = append(view.Sections, section)
		}
	}
	return (&visit{lang: r.Lang, texts: texts}).execute(w, "report", "report", view)
}

// sides is a comparison with what differs marked in each text.
type sides struct {
	replay.Comparison
	Before, After []span
}

func sidesOf(c replay.Comparison) sides {
	s := sides{Comparison: c, After: []span{{Text: c.New.Distinct().Words()}}}
	if c.Old != nil {
		s.Before, s.After = diff(c.Old.Distinct().Words(), c.New.Distinct().Words())
	}
	return s
}

// unit is a Latin word, a number, or any other single character.
var unit = regexp.MustCompile(`(?s)[\p{Latin}\d]+|.`)

// diff marks what each text has that the other lacks.
func diff(before, after string) (removed, added []span) {
	a, b := unit.FindAllString(before, -1), unit.FindAllString(after, -1)
	var i, j int
	for _, change := range lcs.DiffLines(a, b) {
		same := strings.Join(a[i:change.Start], "")
		removed = append(removed, span{same, false}, span{strings.Join(a[change.Start:change.End], ""), true})
		added = append(added, span{same, false}, span{strings.Join(b[change.ReplStart:change.ReplEnd], ""), true})
		i, j = change.End, change.ReplEnd
	}
	removed = append(removed, span{strings.Join(a[i:], ""), false})
	added = append(added, span{strings.Join(b[j:], ""), false})
	isEmpty := func(s span) bool { return s.Text == "" }
	return slices.DeleteFunc(removed, isEmpty), slices.DeleteFunc(added, isEmpty)
}
