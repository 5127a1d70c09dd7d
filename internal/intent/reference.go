package intent

import (
	"slices"

	"larkgate/internal/project"
	"larkgate/internal/text/fold"
	"larkgate/session"
)

// maxOptions is the most answers that a question offers.
const maxOptions = 5

// reference is what some words point at: a stored item, the result of an
// earlier request, or else a question.
type reference struct {
	item     *project.Item
	from     *request
	question session.Question
	// faint is set where a short word only happens to be in the item's title,
	// and pronoun where the words are "it".
	faint, pronoun bool
	// compared is set on each of several items of which a remark says something that the rules cannot read.
	compared bool
	// bulk is set on each of many items. Where they are too many, the first stands for them all and among is their number.
	bulk  bool
	among int
}

func (ref reference) kind() project.Kind {
	switch {
	case ref.item != nil:
		return ref.item.Kind
	case ref.from != nil:
		return ref.from.op.Acts
	}
	return ""
}

// certain returns the references that the words plainly make.
func certain(refs []reference) []reference {
	return slices.DeleteFunc(slices.Clone(refs), func(ref reference) bool {
		return ref.faint || ref.pronoun && ref.item == nil && ref.from == nil
	})
}

// nouns are the parts that name each kind of item.
var nouns = map[project.Kind][]part{project.Task: {"task", "bug"}, project.Requirement: {"requirement"}, project.Source: {"source"}}

// nounKind returns the kind that the first noun names, or "".
func nounKind(ts tokens) project.Kind {
	noun := ts.first("task", "bug", "requirement", "source")
	for _, kind := range []project.Kind{project.Task, project.Requirement, project.Source} {
		if noun.is(nouns[kind]...) {
			return kind
		}
	}
	return ""
}

// references resolves the items that the tokens name.
func (r *reader) references(ts tokens) (refs []reference) {
	for _, t := range ts {
		switch {
		case t.is("many"):
			refs = append(refs, r.many(t)...)
		case t.is("item"):
			ref := r.choose(t.items, r.words(tokens{t}))
			ref.faint = t.is("word")
			refs = append(refs, ref)
		case t.is("ordinal") && !t.is("step"):
			for n := t.n; n == t.n || t.n > 0 && n <= t.through; n++ {
				refs = append(refs, r.listed(n, r.words(tokens{t})))
			}
		}
	}
	if len(refs) > 0 {
		return refs
	}
	if m := r.phrase("those", ts); m.found() && len(r.focus) == 0 && len(r.in.Pending.Shown.Entries) > 1 {
		return r.shown(m.took)
	}
	if r.phrase("indefinite", ts).found() && ts.has("delete") {
		return []reference{{question: session.Question{About: session.WhichItem}, pronoun: true}}
	}
	if r.phrase("pronoun", ts).found() {
		for _, ref := range r.implied() {
			ref.pronoun = true
			refs = append(refs, ref)
		}
	}
	return refs
}

// quotedItems returns the one item whose ID stands in a quotation, if there is just one.
func (r *reader) quotedItems(quoted *token) []reference {
	inner := r.planner.newReader(r.in.saying(r.words(tokens{quoted})))
	if named := inner.all.only("item").without("title"); len(named) == 1 {
		return inner.references(named)
	}
	return nil
}

// implied returns what a clause is about when it does not say: what the
// message named last, else what the bot showed last.
func (r *reader) implied() []reference {
	if len(r.focus) > 0 {
		return r.focus
	}
	if item := r.in.Projects.Item(r.in.Pending.Focus); item != nil {
		return []reference{{item: item}}
	}
	if shown := r.in.Pending.Shown; len(shown.Entries) == 1 && shown.Entries[0].Item != "" {
		return []reference{r.listed(shown.First, "")}
	}
	return []reference{{question: session.Question{About: session.WhichItem}}}
}

func (r *reader) listed(n int, words string) reference {
	entry, ok := r.in.entry(n)
	if !ok {
		return reference{question: session.Question{About: session.NoSuchEntry, Words: words}}
	}
	if entry.Reminder != "" {
		return reference{question: session.Question{About: session.WhichItem}}
	}
	return r.choose([]project.ItemID{entry.Item}, string(entry.Item))
}

// choose picks among the items that share a name, preferring the project in hand.
func (r *reader) choose(ids []project.ItemID, words string) reference {
	var items []*project.Item
	for _, id := range ids {
		if item := r.in.Projects.Item(id); item != nil {
			items = append(items, item)
		}
	}
	here := slices.DeleteFunc(slices.Clone(items), func(item *project.Item) bool { return item.Project != r.likelyProject() })
	if len(here) > 0 {
		items = here
	}
	if len(items) == 0 {
		return reference{question: session.Question{About: session.UnknownItem, Words: words}}
	}
	ref := reference{question: session.Question{About: session.WhichItem, Words: words}}
	for _, item := range items[:min(len(items), maxOptions)] {
		ref.question.Options = append(ref.question.Options, session.Option{Label: item.Label(), Says: string(item.ID)})
	}
	if len(items) == 1 {
		ref.item = items[0]
	}
	return ref
}

// maxDescribed bounds how many of a message's words are sought in the titles.
const maxDescribed = 16

// describeItems makes an item of each run of words that is part of a title:
// "看板那个任务". Unless the run is long or marked as naming an item, it stays
// an unknown word as well.
func (r *reader) describeItems() {
	budget := maxDescribed
	for n := range r.clauses {
		ts := r.clauses[n].ts
		namesItem := ts.without("described").has("item", "ordinal")
		for i := 0; i < len(ts) && budget > 0 && !namesItem; i++ {
			if ts[i].is("word", "quoted", "signal_like") && !ts[i].is("item", "url", "person", "named_project", "label", "remind", "nudge", "follow") && (!ts[i].is("export") || !ts.has("workbook")) {
				budget--
				ts, i = r.describe(ts, i)
			}
		}
		r.clauses[n].ts = ts
	}
}

// describe widens the i-th token as far as a title holds it, and makes one token of that.
func (r *reader) describe(ts tokens, i int) (tokens, int) {
	from, to := i, i+1
	for to < len(ts) && len(r.holding(ts[from:to+1])) > 0 {
		to++
	}
	for from > 0 && !ts[from-1].is("described") && len(r.holding(ts[from-1:to])) > 0 {
		from--
	}
	for ts[from].harmless && ts[from].latin && from < i {
		from++
	}
	ids := r.holding(ts[from:to])
	if before := ts.at(from - 1); before.is("described") {
		both := slices.DeleteFunc(slices.Clone(ids), func(id project.ItemID) bool { return !slices.Contains(before.items, id) })
		if len(both) > 0 {
			from, ids = from-1, both
		}
	}
	if len(ids) == 0 || ts[from:to].size() < 2 {
		return ts, i
	}
	t := &token{start: ts[from].start, end: ts[to-1].end, spaced: ts[from].spaced, latin: ts[from].latin}
	t.items, t.parts = ids, []part{"item", "title", "described"}
	after := ts[to:].without("de").at(0)
	marked := after.is("that", "it", "task", "bug", "requirement", "source", "matter") || ts.at(from-1).is("task", "requirement", "source")
	if to-from == 1 {
		t.add(ts[from].parts...)
		t.drop("word")
	}
	if !marked && !t.is("quoted") && ts[from:to].size() < 4 {
		if !ts[from:to].has("word") {
			return ts, i
		}
		t.add("word")
	}
	return slices.Concat(ts[:from], tokens{t}, ts[to:]), from
}

// holding lists the items whose titles hold the words, or both halves of them: 睡袋采购 is 采购儿童睡袋.
func (r *reader) holding(ts tokens) (ids []project.ItemID) {
	words := []rune(fold.String(r.words(ts)))
	for cut := len(words); cut >= 2 && len(ids) == 0; cut-- {
		if cut < len(words) && (len(ts) > 1 || ts[0].latin || len(words) > 12) {
			break
		}
		first, second := string(words[:cut]), string(words[cut:])
		for _, index := range r.titles {
			for _, item := range index.holding(first) {
				title := fold.String(item.Title)
				if fold.Contains(title, first) && (second == "" || len(words)-cut > 1 && fold.Contains(title, second)) {
					ids = append(ids, item.ID)
				}
			}
		}
	}
	return ids
}
