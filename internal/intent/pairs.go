package intent

import (
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/project"
)

// Where a message names two things of one kind, these rules tell which plays which part.

// valueKinds are the things that a message may set against another of the same kind.
var valueKinds = [][]part{
	{"person", "me"}, {"date"}, {"p0", "p1", "p2", "p3"}, {"todo", "doing", "blocked", "done", "cancelled"}, {"milestone"}, {"item"},
}

// linkWords tie one item to another.
var linkWords = []part{"depend", "prerequisite", "blocks", "waiting", "parent_field", "subtask", "link"}

// settleRivals deals with a value that the message names only to leave it: "to Wang from Chen", "Monday instead of Friday".
// At the end of a change to named items it says nothing more. Anywhere else it is marked, and is never the new value.
func (l *lexer) settleRivals(ts tokens) {
	for i := 1; i < len(ts); i++ {
		before, t := ts[i-1], ts[i]
		if !before.is("from", "instead_of", "is_not") {
			continue
		}
		said := ts[i : i+1]
		if before.is("instead_of") && t.is("give", "give_short", "for", "set") && ts.at(i+1) != nil && !ts[i+1].is("item") && l.repeats(ts[max(i-maxClause, 0):i], t) {
			said, t = ts[i:i+2], ts[i+1] // "给小王，而不是给小陈"
		}
		k := slices.IndexFunc(valueKinds, func(kind []part) bool { return t.is(kind...) })
		if k < 0 {
			continue
		}
		kind, earlier, next := valueKinds[k], ts[max(i-maxClause, 0):i-1], ts.at(i+len(said))
		inText := earlier.has("colon", "remind", "comment", "note_field", "description_field", "title_field", "rename") ||
			earlier.has("create", "create_weak") && earlier.has("task", "bug", "requirement", "subtask")
		ends := next == nil || next.is("stop", "comma") && !ts.at(i+len(said)+1).is(kind...)
		needless := ends && !inText && earlier.has(kind...) && earlier.has(bulkVerbs...) && !l.picksMany(earlier)
		switch {
		case before.is("from") && needless && !t.is("item") && earlier.last().is(kind...):
			before.meaning, t.meaning = nothing, nothing
		case before.is("from") && l.folded[before.start] != '由': // 由小王负责
			t.add("former")
		case before.is("instead_of") && needless && (!t.is("item") || !earlier.has(linkWords...)), // a link would have to go, too
			before.is("is_not") && needless && !t.is("item") && earlier.last().is("comma"):
			before.meaning, said[0].meaning, t.meaning = playing("filler"), nothing, nothing // no courtesy, so the change gets a draft
		case t.is("item") && earlier.last().is("item") && !before.is("from") && !inText && (before.is("instead_of") || next.is(bulkVerbs...)):
			before.meaning = unknown // "把 T-8 而不是 T-9 删掉" must not reach T-9, nor the rest of its list
			for j := i; ts.at(j).is("item") || ts.at(j).is("and", "or", "comma") && ts.at(j+1).is("item"); j++ {
				ts[j].meaning, ts[j].spaced = unknown, false
			}
		case before.is("instead_of") && !inText && !next.is("comma") && len(said) == 1:
			before.meaning = unknown
		}
	}
}

// repeats reports whether a word stands among the earlier ones.
func (l *lexer) repeats(earlier tokens, t *token) bool {
	word := string(l.folded[t.start:t.end])
	return slices.ContainsFunc(earlier, func(e *token) bool { return l.spelt(e, word) })
}

// picksMany reports whether the words may pick tasks out by a filter, of which an old value is then a part.
func (l *lexer) picksMany(ts tokens) bool {
	for i, t := range ts {
		if t.is("task", "bug", "work", "subtask") && !ts.at(i-1).is("that", "it", "item", "ordinal") && !ts.at(i+1).is("item") && (t.is("subtask") || !l.endsInTask(ts[:i])) {
			return true
		}
	}
	return ts.has("all", "these") && !ts.has("item")
}

// endsInTask reports whether a noun after the words only says what a named task is: "T-1 的任务状态", "T-1 和 T-3 这两个任务".
func (l *lexer) endsInTask(ts tokens) bool {
	for ts.last().is("de", "that", "these", "several", "number", "measure") {
		ts = ts[:len(ts)-1]
	}
	if !ts.last().is("item") || ts.has(linkWords...) { // "依赖 T-1 的任务" is a filter
		return false
	}
	item := l.in.Projects.Item(ts.last().items[0])
	return item != nil && item.Kind == project.Task
}

// takesFormer reports whether a change would take the value that its item is to leave.
func takesFormer(w write, v value) bool {
	return w.op != nil && w.op.Amends && w.op.Target != "" && v.sets == nil && v.edit != action.Removes && v.given().is("former")
}

// keepListed leaves a write only the items that stand in one list. In "remove T-3 from T-1"
// the second plays some other part, so it stays unread.
func (r *reader) keepListed(s *sense, subjects tokens) {
	if s.op == nil || s.op.Target == "" || s.saying.Remarks != "" {
		return
	}
	named := subjects.only("item").without("word")
	for i := 1; i < len(named); i++ {
		between := s.ts.between(named[i-1], named[i])
		if !between.has("and", "or", "comma", "moreover") && !between.all("task", "bug", "requirement", "source", "that", "det", "de") {
			named[i:].mark(false)
			s.refs = r.subjects(named[:i])
			return
		}
	}
}

// actsOnPerson reports whether the words have one person do something to another: "小王接手小陈的任务".
func actsOnPerson(ts tokens) bool {
	people := ts.only("person")
	if len(people) < 2 {
		return false
	}
	between := ts.between(people[len(people)-2], people.last())
	return between.has("do", "give", "give_short", "for", "let") && !between.has("de", "task", "and", "or", "question")
}
