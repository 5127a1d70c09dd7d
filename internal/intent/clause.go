package intent

import "slices"

// gap is what parts a clause from the one before.
type gap int

// The gaps, from the weakest.
const (
	noGap gap = iota // only a word such as 然后, or a change of subject
	spaceGap
	commaGap
	stopGap
	bulletGap
)

// clause is a run of tokens with no punctuation but colons and a closing question mark.
type clause struct {
	ts  tokens
	gap gap
}

// maxClause bounds the work on one clause. A longer run is cut.
const maxClause = 48

// joined reports whether the clause opens with a word that adds one more request.
func (c clause) joined() bool { return c.ts.bare().at(0).is("then", "afterwards", "moreover") }

func split(all tokens) (clauses []clause) {
	next := clause{gap: stopGap}
	end := func(g gap) {
		if len(next.ts) > 0 {
			clauses, next = append(clauses, next), clause{}
		}
		next.gap = max(next.gap, g)
	}
	for i, t := range all {
		switch {
		case t.is("bullet"):
			end(bulletGap)
			continue
		case t.is("stop"):
			end(stopGap)
			continue
		case t.is("comma"):
			end(commaGap)
			continue
		case t.spaced && spaceParts(next.ts, t):
			end(spaceGap)
		case len(next.ts) >= maxClause, startsClause(next.ts, all[i:min(len(all), i+maxClause)]):
			end(noGap)
		}
		next.ts = append(next.ts, t)
		if t.is("question_mark") {
			end(stopGap)
		}
	}
	end(stopGap)
	return clauses
}

// spaceParts reports whether a space stands for a comma, as it does in Chinese
// unless the words before it are plainly unfinished.
func spaceParts(ts tokens, t *token) bool {
	last := ts.last()
	values := []part{"item", "date", "person", "url", "quoted", "p0", "p1", "p2", "p3", "todo", "doing", "blocked", "done", "task", "bug"}
	switch {
	case last == nil, last.latin && t.latin, last.latin && !last.is(values...), t.latin && !t.is(values...):
		return false
	case t.is("url") && last.is("evidence_field", "url_field", "attach"), last.is("url") && t.is("attach", "put", "direct", "create", "connect", "turn_into"):
		return false
	case t.is("label", "milestone") && last.is("label_field", "sprint", "put", "label", "tagging", "turn_into", "schedule", "create", "new"), last.is("label", "milestone") && t.is("number", "number_of", "label_field", "set", "postpone", "start_field", "due_field"):
		return false
	case last.is("label_field") && !ts.has("tagging", "delete", "clear") && t.is("word"), t.is("delete", "clear", "cancel") && ts.has(clearable...) && !ts.has(changeVerbs...) && !last.is("le", "particle"):
		return false
	case t.is("item") && last.is("depend", "prerequisite", "waiting", "put", "link", "'被'", "'对'", "parent_field", "follow", "unfollow"), last.is("item") && t.is("under", "then_start", "'对'"):
		return false
	case t.is("de", "inside", "colon", "question_mark", "and", "or", "or_more", "or_less", "besides"):
		return false
	case ts.unread().all("item", "person", "named_project", "date", "time", "url", "task", "requirement", "source") && !last.is("le", "task", "bug", "requirement", "source"):
		return false
	case t.is("item") && (ts.unread().all(changeVerbs...) || last.is("call_off", "depend", "reopen", "resume", "suspend") && !ts.has("item")):
		return false
	case t.is("item") && last.is("run") && ts.at(len(ts)-2).is("neg") && !ts.has("item"): // "别动 T-2"
		return false
	case last.is("item") && !ts.has(changeVerbs...) && !ts.has("look"):
		return false
	case last.is("le", "particle", "close", "delete") && ts.has("item"), last.is("note_field") && ts.has("attach"):
		return true
	}
	return !last.is("open_ended", "set", "give", "postpone", "delete", "close", "for", "to", "at", "is", "ba", "and", "or", "let", "polite", "colon", "det", "that") &&
		(!t.is("item") || !last.is("look", "task", "requirement", "source", "de", "muse", "neg", "direct", "filler", "want", "why"))
}

// clearable are the fields that "delete" may be said of, in place of their item.
var clearable = []part{"label_field", "depend", "prerequisite", "subtask", "sprint", "estimate_field", "parent_field", "due_field", "note_field", "evidence_field"}

var changeVerbs = []part{"set", "give", "postpone", "delete", "close"}

// startsClause reports whether the words start a clause though nothing marks it, as in dictated text.
func startsClause(ts, ahead tokens) bool {
	t, last := ahead[0], ts.last()
	switch {
	case len(ts.unread()) == 0:
		return false
	case t.is("both") && !slices.Concat(ts, ahead).has("set", "give", "postpone", "delete", "close", "create", "for"): // "阻塞了而且没人负责的"
		return false
	case t.is("but") && ahead.has("which", "tally") && ahead.has("de") && !ts.has("question", "look", "neg"): // "逾期了但是还在做的有哪些"
		return false
	case t.is("but", "because", "therefore"), t.is("retract") && !ahead.at(1).is("word", "number"):
		return true
	case followsRefusal(ts, ahead), changesSubject(ts, ahead):
		return true
	case t.is("then", "sequel"):
		return joinsClauses(ts, ahead)
	case t.is("item") && (last.is("depend", "prerequisite", "waiting", "blocks", "put", "link", "under", "parent_field", "'对'", "from") || ahead.at(1).is("under", "'下'") || ahead.at(2).is("subtask", "depend", "prerequisite")):
		return false
	case t.is("item") && ts.has("subtask", "depend", "prerequisite", "parent_field"), t.is("to_me", "again") && last.is("under"):
		return false
	case t.is("item") && !t.is("title") && ts.has("item") && !last.is("item") && (!last.is("and") || !ts.at(len(ts)-2).is("item")):
		return ts.has(changeVerbs...) || ts.has("person", "done")
	}
	finished := last.is("le", "particle", "shortfall") && !ts.unread().all(changeVerbs...) && !last.is("ever") && !last.latin
	if t.is("ba") && !t.latin && ts.has("word") && !ts.has("neg", "needless", "if", "muse", "say", "let") && ahead.has("all") && ahead.has("task", "work") {
		return true // "小王出差把他的活都给小陈"
	}
	opens := t.is("polite", "ba", "you", "direct", "neg", "only", "me", "send_review", "create_alone") || t.is("item") && !t.is("title")
	changes := t.is(changeVerbs...) || t.is("for") && ahead.at(1).is(changeVerbs...)
	return finished && (opens || changes)
}

// followsRefusal finds the turn in "别出草稿直接建" and "不要草稿我就想问问".
func followsRefusal(ts, ahead tokens) bool {
	instead := ts.last().is("create", "make", "set", "delete", "draft") && ahead[0].is("thereupon", "only", "direct") && len(ahead) > 2
	wish := ts.last().is("draft") && ahead[0].is("me") && ahead.at(1).is("only", "want")
	return ts.has("neg") && (instead || wish)
}

func changesSubject(ts, ahead tokens) bool {
	t, last := ahead[0], ts.last()
	toBot := t.is("you") && ahead.at(1).is("for", "ba", "direct", "polite", "to_me") && ts.has("word", "not", "question", "le") && !ts.has("neg", "if")
	toVerdict := t.is("review", "send_back") && last.is("le", "pass") && ts.has("item") && !last.latin
	afterChange := last.is("particle") && !last.latin && !t.harmless && ts.has(changeVerbs...)
	return toBot || toVerdict || afterChange || t.is("moreover") && ts.has("question")
}

// joinsClauses reports whether "and" or 再 stands between two clauses, and not inside one.
func joinsClauses(ts, ahead tokens) bool {
	t, last, next := ahead[0], ts.last(), ahead.at(1)
	switch {
	case t.is("then") && t.latin:
		return !last.is("item", "person", "p0", "p1", "p2", "p3", "task", "date") || !next.is("item", "person", "p0", "p1", "p2", "p3", "requirement", "source", "date")
	case t.is("sequel"):
		return t.is("then") && ts.has(changeVerbs...)
	}
	if t.is("again") && (last.is("item") && ts.unread().all("item") || last.is("under", "inside", "prerequisite", "depend", "label_field")) {
		return false
	}
	afterDay, betweenVerbs := len(ts) == 1 && last.is("date"), last.is(changeVerbs...) && next.is(changeVerbs...)
	return !last.is("neg", "want", "me", "not") && !t.is("le") && !afterDay && !betweenVerbs
}
