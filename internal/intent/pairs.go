package intent

import (
	"slices"

	"larkgate/internal/action"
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
		k := slices.IndexFunc(valueKinds, func(kind []part) bool { return t.is(kind...) })
		if k < 0 {
			continue
		}
		kind, earlier, next := valueKinds[k], ts[max(i-maxClause, 0):i-1], ts.at(i+1)
		inText := earlier.has("colon", "remind", "comment", "note_field", "description_field", "title_field", "rename") ||
			earlier.has("create", "create_weak") && earlier.has("task", "bug", "requirement", "subtask")
		ends := next == nil || next.is("stop", "comma") && !ts.at(i+2).is(kind...)
		needless := ends && !inText && earlier.has(kind...) && earlier.has(bulkVerbs...) && !picksMany(earlier)
		switch {
		case before.is("from") && needless && !t.is("item") && earlier.last().is(kind...):
			before.meaning, t.meaning = nothing, nothing
		case before.is("from") && l.folded[before.start] != '由': // 由小王负责
			t.add("former")
		case before.is("instead_of") && needless && (!t.is("item") || !earlier.has(linkWords...)), // a link would have to go, too
			before.is("is_not") && needless && !t.is("item") && earlier.last().is("comma"):
			before.meaning, t.meaning = playing("filler"), nothing // no courtesy, so the change gets a draft
		case before.is("instead_of") && !inText && !next.is("comma"):
			before.meaning = unknown
		}
	}
}

// picksMany reports whether the words may pick tasks out by a filter, of which an old value is then a part.
func picksMany(ts tokens) bool {
	for i, t := range ts {
		if t.is("task", "bug", "work", "subtask") && !ts.at(i-1).is("that", "it", "item", "ordinal") && !ts.at(i+1).is("item") {
			return true
		}
	}
	return ts.has("all", "these") && !ts.has("item")
}

// takesFormer reports whether a change would take the value that its item is to leave.
func takesFormer(w write, v value) bool {
	return w.op != nil && w.op.Amends && w.op.Target != "" && v.sets == nil && v.edit != action.Removes && v.given().is("former")
}

// keepListed leaves a write only the items that stand in one list. In "remove T-3 from T-1"
// the second plays some other part, so it stays unread.
func (r *reader) keepListed(s *sense, subjects tokens) {
	named := subjects.only("item").without("word")
	if s.op == nil || s.op.Target == "" || s.saying.Remarks != "" || len(named) < 2 {
		return
	}
	for i, t := range named[1:] {
		between := s.ts.between(named[i], t)
		if !between.has("and", "or", "comma") && !between.all("task", "bug", "requirement", "source", "that", "det", "de") {
			named[i+1:].mark(false)
			s.refs = r.subjects(named[:i+1])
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
