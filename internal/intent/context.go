package intent

import (
	"slices"
	"strconv"
	"strings"

	"larkgate/internal/project"
)

// settle decides the words whose meaning depends on their neighbours.
func (l *lexer) settle(ts tokens) tokens {
	ts = l.settleLabels(l.settleMilestones(joinStrays(ts)))
	l.settleNumbers(ts)
	var person, candidate *token
	library := l.planned(ts)
	for i, t := range ts {
		switch {
		case t.is("mention"):
			t.people = t.people[:1] // a mention is that person, whoever shares the name
		case t.is("him") && person != nil:
			t.merge(meaning{parts: []part{"person"}, people: person.people})
		case t.is("it") && candidate != nil:
			t.merge(meaning{parts: []part{"candidate"}, listed: candidate.listed})
		case t.is("ordinal"):
			if entry, _ := l.in.entry(t.n); entry.Candidate != "" {
				t.meaning = meaning{parts: []part{"candidate"}, listed: &entry}
			} else if entry.Reminder != "" && t.through == 0 {
				t.meaning = meaning{parts: []part{"reminder_id"}, listed: &entry}
			}
		case l.dropsNeedless(ts, i), l.picksSense(ts, i):
		case t.is("number", "date", "word") && l.isAmount(ts, i):
			t.meaning = meaning{parts: []part{"number"}, n: t.n, name: string(l.folded[t.start:t.end])} // "估点改成 1.5" names no day
			if l.folded[t.start-1] == '-' {
				t.meaning = unknown
			}
		case t.is("date") && t.date().Days > 0 && t.date().Months == 0 && ts[max(i-2, 0):i].has("estimate_field") && !strings.ContainsAny(string(l.folded[t.start:t.end]), "周星w"):
			t.meaning = meaning{parts: []part{"number"}, n: t.date().Days} // "估 3 天"
		case t.is("word") && t.latin && strings.HasSuffix(string(l.folded[t.start:t.end]), "ed"):
			t.add("narrative")
		case t.is("word") && !t.is("remind", "nudge") && l.looksLikeName(t):
			t.add("name")
		case t.is("date") && t.date().Days != 0:
			t.add("duration")
		case t.is("sprint"):
			l.settleSprint(library, t, ts.at(i-1))
		case t.is("vague_priority") && !isPriority(ts, i):
			t.drop("p0", "p1", "p2", "p3") // 高 and "normal" are priorities only where one is spoken of
		}
		if t.is("person") {
			person = t
		}
		if t.is("candidate") {
			candidate = t
		}
	}
	l.settleSubtasks(ts)
	l.settleOwners(ts)
	l.settleRivals(ts)
	return l.joinRanges(ts)
}

// dropsNeedless empties a word that its neighbours make needless, and reports whether it did.
func (l *lexer) dropsNeedless(ts tokens, i int) bool {
	before, t, after := ts.at(i-1), ts[i], ts.at(i+1)
	switch {
	case t.is("past") && before.is("date") && !t.latin && !after.is("set", "ba", "create"):
		t.merge(nothing) // "元旦那天"
	case before.is("from") && after.is("set", "to", "give", "postpone") && t.is("todo", "doing", "blocked", "done", "p0", "p1", "p2", "p3", "date", "person", "milestone") && (ts.has("item") || !ts.has("sprint", "milestone")) && !l.picksMany(ts[max(i-maxClause, 0):i]):
		t.meaning, before.meaning = nothing, nothing // the old value, in "从 P2 改成 P1"
	case before.is("is_not") && isReplaced(ts[i:]):
		t.meaning, before.meaning = nothing, playing("misspoke", "filler") // "不是小王，是小陈"
	case t.is("person") && after.is("de") && l.owns(t, ts.at(i+2)):
		t.meaning = nothing // "小陈的 T-1" says no more than "T-1"
	case t.is("must") && ts[max(i-5, 0):i].has("not"): // "不建不行" says to do it
		t.meaning, ts[max(i-5, 0):i].first("not").meaning = nothing, nothing
	case t.is("it") && before.is("for") && !t.latin && after.is("set", "put", "give", "call_off", "delete", "close", "postpone", "tagging"): // "给它挪到…"
		before.meaning, t.meaning = nothing, playing("filler", "courtesy", "it")
	case t.is("sprint") && !t.is("milestone") && before.is("milestone"): // "the Beta milestone"
		t.meaning = nothing
	case t.is("sprint") && !t.is("milestone") && before.is("that") && ts.at(i-2).is("milestone"): // "期末联考这个里程碑"
		t.meaning, before.meaning = nothing, nothing
	case t.is("requirement") && after.is("item") && !after.is("title") && ts[i:].has("task", "bug") && !before.is("det", "create", "new"): // "需求 R-2 的任务"
		t.meaning = nothing
	case t.is("lasting") && after.is("time"): // "以后每天…"
		t.meaning = nothing
	case t.is("task", "requirement") && before.is("that") && ts.at(i-2).is("item"): // "R-3 这个需求"
		t.meaning, before.meaning = nothing, nothing
	case t.is("that") && after.is("sprint") && before.is("current"): // "当前这个迭代"
		before.meaning = nothing
	case t.is("comma") && before.is("item") && after.is("item") && !after.is("title") && onlyListed(ts[:i]): // "T-2, T-4 and T-11"
		t.meaning = playing("and", "filler", "courtesy")
	case l.spelt(t, "以及") && before.is("item") && after.is("item") && (onlyListed(ts[:i]) || i+2 == len(ts)): // elsewhere it may start another request
		t.meaning = playing("and", "filler", "courtesy")
	case t.is("and") && before.is("item") && after.is("item"):
		t.merge(nothing)
	default:
		return false
	}
	return true
}

// picksSense chooses between the senses of a word, and reports whether it did.
func (l *lexer) picksSense(ts tokens, i int) bool {
	before, t, after := ts.at(i-1), ts[i], ts.at(i+1)
	switch {
	case t.is("latest") && after.is("create_alone", "ba", "for") && !t.latin && !ts.at(i+2).is("de"):
		t.meaning = playing("then") // "…最后建个任务"
	case t.is("deferral") && l.folded[t.start] == '再' && after.is("word") && !after.spaced:
		t.meaning = unknown // "再定方案" has an object, and puts nothing off
	case t.is("retract") && l.folded[t.start] == '算' && before.is("word", "later") && !t.spaced && after.is("word", "date", "number", "det") && !after.spaced:
		t.meaning = unknown // "多算了一天" counts
	case l.spelt(t, "整") && l.spelt(after, "个") && !before.is("me", "to_me", "person", "polite", "again", "direct", "neg") && !ts[i:].has("colon", "quoted"):
		t.meaning = nothing // 整个 is "the whole", and makes nothing
	case t.is("role") && t.latin && before.is("number"):
		t.meaning = unknown // "2 pm"
	case t.is("remind") && after.is("me") && ts.has("self_note") && !ts.has("time"):
		t.meaning = nothing // "提醒我稍后自查" is a message to oneself
	case t.is("among") && before.is("milestone") && ts.at(i-2).is("put", "set", "turn_into", "attach", "schedule", "filler"):
		t.meaning = playing("inside")
	case t.is("bug") && before == nil && after.is("word") && after.spaced && !after.latin && !after.is("label", "milestone") && !ts.has("question", "tally", "listing", "grouped"):
		t.add("heading") // "bug 金额显示错了"
	case t.is("load") && !t.latin && ts[i:min(i+4, len(ts))].has("number", "estimate_field"):
		t.meaning = playing("estimate_field") // "工作量改成 5"
	case t.is("run") && t.is("yes") && before.is("neg", "not"):
		t.drop("yes")
	case t.is("still") && before.is("inside", "among"):
		t.meaning = nothing
	case t.is("still") && after.is("set", "give", "create", "create_weak", "for", "to_me", "neg", "delete", "let", "polite", "ba", "provisional", "direct", "me", "postpone", "want"):
		t.meaning = playing("filler", "wavers") // "还是给我吧" offers no choice
	case t.is("wh") && (after.is("even") || after.is("de") && before.is("draft") || before.is("not") && !ts.at(i-2).is("have")):
		t.meaning = playing("anything") // 干啥都 and 没啥 ask nothing
	default:
		return false
	}
	return true
}

// isAmount reports whether a token is a plain number just after the name of a field that takes one.
func (l *lexer) isAmount(ts tokens, i int) bool {
	if !ts[i].latin || l.folded[ts[i].start] > '9' {
		return false
	}
	near := ts[max(i-2, 0):i]
	if near.last().is("comma") { // a minus sign is lexed as one
		near = ts[max(i-3, 0):i]
	}
	_, err := strconv.ParseFloat(string(l.folded[ts[i].start:ts[i].end]), 64)
	return err == nil && slices.ContainsFunc(project.Fields, func(f project.Field) bool {
		return f.Type == project.NumberType && near.has(l.fields[f.Slot].label...)
	})
}

// nothing is the meaning of a word that its neighbours make needless.
var nothing = playing("filler", "courtesy")

// onlyListed reports whether the clause that the tokens end has named items, and said nothing of them yet.
func onlyListed(ts tokens) bool {
	i := len(ts) - 1
	for ts.at(i).is("item", "and") && !ts[i].is("title") {
		i--
	}
	opener := ts.at(i)
	return opener == nil || opener.is("stop", "comma", "ba", "polite") || i <= 1 && opener.latin && opener.is(changeVerbs...)
}

// isReplaced reports whether a value is followed by "but" and another of its kind.
func isReplaced(ts tokens) bool {
	next := ts[1:min(len(ts), 5)].without("comma")
	kinds := [][]part{{"person", "me"}, {"date"}, {"p0", "p1", "p2", "p3"}}
	return next.at(0).is("is", "but") && slices.ContainsFunc(kinds, func(kind []part) bool { return ts[0].is(kind...) && next.without("is", "but").at(0).is(kind...) })
}

// owns reports whether the person has the one item that the token names.
func (l *lexer) owns(person, t *token) bool {
	if !t.is("item") || t.is("title") || len(t.items) != 1 {
		return false
	}
	item := l.in.Projects.Item(t.items[0])
	return item != nil && slices.Contains(person.people, item.Assignee)
}

// joinStrays makes one unknown word of harmless characters that only look like
// words of their own: 人事 is not 人 and 事, nor 主任 an unknown 主 and 任.
func joinStrays(ts tokens) tokens {
	stray := func(t *token) bool {
		return t != nil && !t.latin && (slices.Equal(t.parts, unknown.parts) || t.end-t.start == 1 && t.is("chatter") && !t.is("measure", "let", "attach", "create", "create_weak", "do"))
	}
	out := ts[:0]
	for _, t := range ts {
		if last := out.last(); stray(t) && stray(last) && !t.spaced && !t.is("suffix") {
			last.meaning, last.end = unknown, t.end
		} else {
			out = append(out, t)
		}
	}
	return out
}

func isPriority(ts tokens, i int) bool {
	before := ts.at(i - 1)
	follows := before.is("set", "to", "priority_field") || before.is("is", "colon", "is_not", "or", "and", "for", "give") && ts[max(i-4, 0):i].has("priority_field")
	return follows || ts.at(i+1).is("priority_field") && (!ts[i].is("inside") || !before.is("project", "task", "de", "named_project"))
}

// joinRanges makes one token of "T-5 到 T-8", which is each item between.
func (l *lexer) joinRanges(ts tokens) tokens {
	out, linksTwo := ts[:0], ts.has(linkWords...) && len(ts.only("item")) == 2
	for _, t := range ts {
		first := out.at(len(out) - 2)
		dash := len(out) > 0 && strings.Trim(string(l.text[out.last().start:out.last().end]), "~～-—–") == "" && out.last().spaced == t.spaced
		if t.is("number") && t.latin && out.last().is("through") && !out.last().latin && first.is("item") && !first.is("title", "many") && t.n > first.items[0].Number() { // "T-5到8"
			t.meaning = meaning{parts: []part{"item"}, items: []project.ItemID{project.ItemID(first.items[0].Prefix() + strconv.Itoa(t.n))}}
		}
		if !t.is("item") || !out.last().is("through") && !dash || !first.is("item") || t.is("title") || first.is("title", "many", "lower_item") {
			out = append(out, t)
			continue
		}
		if out.last().is("to") && out.last().latin && (linksTwo || first.is("former") && out[max(len(out)-maxClause, 0):len(out)-2].has("item")) {
			out = append(out, t) // "add a dependency on T-1 to T-3" and "move T-3 from T-1 to T-2" name no range
			continue
		}
		from, to := first.items[0], t.items[0]
		between := l.itemsBetween(from, to)
		if len(between) == 0 {
			out = append(out, t)
			continue
		}
		first.items, first.end, out = between, t.end, out[:len(out)-1]
		first.add("many")
	}
	return out
}

// itemsBetween lists a range, given in either order, within the projects of its two ends.
func (l *lexer) itemsBetween(from, to project.ItemID) (ids []project.ItemID) {
	first := l.in.Projects.Item(from)
	if first == nil || from.Prefix() != to.Prefix() || from == to {
		return nil
	}
	projects := []project.ID{first.Project}
	if last := l.in.Projects.Item(to); last != nil && last.Project != first.Project {
		projects = append(projects, last.Project)
	}
	if from.Compare(to) > 0 {
		from, to = to, from
	}
	for _, in := range projects {
		items := l.in.Projects.Project(in).Items
		i, _ := slices.BinarySearchFunc(items, from, func(item *project.Item, id project.ItemID) int { return item.ID.Compare(id) })
		for ; i < len(items) && items[i].ID.Compare(to) <= 0; i++ {
			ids = append(ids, items[i].ID)
		}
	}
	return ids
}
