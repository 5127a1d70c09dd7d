package files

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"larkgate/internal/project"
)

// pair is a row, and a task of an earlier table that it may be.
type pair struct {
	at  int
	row *Row
	was *record
	// now is the task as it is stored, or as the table left it if it has been deleted.
	now *project.Item
	// titled is set where the row has the task's title, and numbered where it has its number.
	titled, numbered bool
}

func (m *matcher) pairOf(at int, was *record) pair {
	p := pair{at: at, row: &m.table.Rows[at], was: was, now: cmp.Or(m.living[was.ID], &was.Item)}
	p.titled = m.titles[at] == titleKey(was.Title) || m.titles[at] == titleKey(p.now.Title)
	p.numbered = p.row.number() != "" && p.row.number() == was.number()
	return p
}

func (r *Row) number() string    { return cmp.Or(r.Task.SourceID, r.Count) }
func (r *record) number() string { return cmp.Or(r.SourceID, r.Count) }

// counted reports whether either number may only count rows.
func (p pair) counted() bool { return p.row.Count != "" || p.was.Count != "" }

// dated reports whether both say when the task was made.
func (p pair) dated() bool { return p.row.Task.Created != "" && p.was.Created != "" }

// apart reports whether the two are certainly different tasks.
func (p pair) apart() bool {
	return p.dated() && p.row.Task.Created != p.was.Created ||
		p.row.Sort != "" && p.was.Sort != "" && p.row.Sort != p.was.Sort ||
		!p.numbered && p.row.Task.SourceID != "" && p.was.SourceID != ""
}

// sameForm reports whether the two tables have the same headings.
func (p pair) sameForm() bool { return p.row.Form == p.was.Form }

// alike reports whether the title is the same or, under the same headings, only longer or shorter.
func (p pair) alike() bool {
	if p.titled {
		return true
	}
	a, b := titleKey(p.row.Task.Title), titleKey(p.was.Title)
	if len(a) > len(b) {
		a, b = b, a
	}
	return p.sameForm() && utf8.RuneCountInString(a) > 1 && strings.Contains(b, a)
}

// facts are the fields that tell one round of a piece of work from the next.
var facts = map[string]func(*project.Item) string{
	"assignee":  func(i *project.Item) string { return string(i.Assignee) },
	"status":    func(i *project.Item) string { return string(i.Status) },
	"due":       func(i *project.Item) string { return string(i.Due) },
	"priority":  func(i *project.Item) string { return string(i.Priority) },
	"note":      func(i *project.Item) string { return i.Note },
	"evidence":  func(i *project.Item) string { return strings.Join(i.Evidence, "\n") },
	"milestone": func(i *project.Item) string { return i.Milestone },
	"completed": func(i *project.Item) string { return string(i.Completed) },
}

// edited reports whether the row states any fact otherwise than the earlier table did.
func (p pair) edited() bool {
	return slices.ContainsFunc(p.row.Fields, func(name string) bool {
		get := facts[name]
		return get != nil && get(&p.row.Task) != get(&p.was.Item)
	})
}

// replaces reports whether the row has something new where the earlier table had filled in any of these facts.
func (p pair) replaces(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		get := facts[name]
		said, says := get(&p.was.Item), get(&p.row.Task)
		return slices.Contains(p.row.Fields, name) && said != "" && says != said && says != get(p.now)
	})
}

// behind reports whether the task is finished and the row does not say so.
func (p pair) behind() bool { return !p.now.Open() && p.row.Task.Open() }

// reopens reports whether such a row also says something new, and so is not just out of date.
func (p pair) reopens() bool { return p.behind() && (!p.titled || p.edited()) }

// setBack reports whether the row has the work less far along than it was.
func (p pair) setBack() bool {
	return p.reopens() || p.was.Status != project.Todo && p.row.Task.Status == project.Todo && slices.Contains(p.row.Fields, "status")
}

// edition is how the rows stand to one earlier table.
type edition struct {
	name    string
	records []*record
	pairs   []pair
	// kept counts the pairs with alike titles, and replaced those that share only a number.
	kept, replaced int
	// Of the kept, so many have their number too, have another, have their milestone, are edited, and are planned anew.
	numbered, moved, placed, edited, replanned int
	// back counts the pairs that are set back, and steady those that were under way or finished and are not.
	back, steady int
	// started counts the pairs that either table has under way or finished, and resprinted the kept that changed their milestone for another.
	started, resprinted int
	// turnover is set where rows have both gone and come.
	turnover bool
	// rows is how many were left to match.
	rows int
}

func count(n *int, when bool) {
	if when {
		*n++
	}
}

func (e *edition) add(p pair) {
	e.pairs = append(e.pairs, p)
	count(&e.back, p.setBack())
	count(&e.started, p.was.Status != project.Todo || p.row.Task.Status != project.Todo)
	if !p.alike() {
		e.replaced++
		return
	}
	e.kept++
	count(&e.numbered, p.numbered)
	count(&e.moved, !p.numbered && p.row.number() != "" && p.was.number() != "")
	count(&e.placed, titleKey(p.row.Task.Milestone) == titleKey(p.was.Milestone))
	count(&e.edited, p.edited() || !p.titled)
	count(&e.replanned, p.behind() || p.replaces("assignee", "due"))
	count(&e.resprinted, p.replaces("milestone") && p.row.Task.Milestone != "")
	count(&e.steady, p.was.Status != project.Todo && !p.setBack())
}

// startsOver reports whether the rows look like the next round of the earlier table's work, and not like news of it.
func (e *edition) startsOver() bool {
	return e.back > e.steady && (e.back > 1 || e.turnover) || e.turnover && e.kept > 1 && e.replanned == e.kept
}

// byNumbers reports whether the numbers mostly stand for the same titles as before.
func (e *edition) byNumbers() bool {
	return e.numbered > e.replaced || e.numbered == 1 && e.replaced == 1
}

// byTitles reports whether the two share over half the rows of the shorter. One row out of several proves nothing.
func (e *edition) byTitles() bool {
	return 2*e.placed > min(len(e.records), e.rows) && (e.placed > 1 || len(e.records) == 1 || e.edited == 0)
}

// proves reports whether a row is surely its pair's task.
func (e *edition) proves(p pair) bool {
	switch {
	case !p.numbered:
		rewrites := p.reopens() || !p.now.Open() && p.replaces("assignee", "due", "priority", "note", "evidence", "milestone", "completed")
		return e.byTitles() && !e.startsOver() && !rewrites
	case p.row.Unique:
		return true
	case p.counted():
		return e.provesCounted(p)
	case p.dated() && (p.titled || p.row.Task.Type == p.was.Type && (p.sameForm() || e.byNumbers())):
		return e.replaced <= e.kept || e.back <= max(e.steady, 1)
	case e.replaced > 0 && e.startsOver():
		return false
	case p.alike():
		return true
	}
	// With no other row to go by, a new title needs the same person on it, and a small number needs all else the same.
	const small = 2
	alone := e.replaced == 1 && p.sameForm() && !p.setBack() && p.was.Assignee != "" && p.was.Assignee == p.row.Task.Assignee
	return e.renames(p) || alone && (len(p.row.number()) > small || !p.edited())
}

// provesCounted judges a number that next sprint's table may have too.
func (e *edition) provesCounted(p pair) bool {
	switch {
	case e.startsOver() || !e.byNumbers() && !e.byTitles():
		return false
	case e.steady == 0 && e.resprinted == e.kept && e.kept > 0:
		return false // the same numbers, in another sprint
	case e.started == 0 && e.replaced > 0:
		// With no work to go by, the next sprint's table looks just like this one with a row renamed. So no row replaces anything.
		return p.titled && !p.reopens() && !p.replaces(slices.Collect(maps.Keys(facts))...)
	case p.alike():
		return !p.reopens() || e.kept > 1
	}
	return e.renames(p) && !p.setBack()
}

// renames reports whether the other rows vouch for one that has only its number in common with the task.
func (e *edition) renames(p pair) bool {
	tie := e.numbered == e.replaced
	return e.byNumbers() && e.moved == 0 && p.row.Task.Type == p.was.Type && (!tie || p.sameForm() && !p.setBack() && !p.replaces("assignee"))
}
