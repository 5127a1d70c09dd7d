package intent

import (
	"slices"
	"strings"

	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/session"
)

// settleOwners marks the item that a link's noun belongs to, since that fixes the link's direction.
// In "T-3's parent" and "a prerequisite of T-3", T-3 is the lower item. In "T-1 的子任务", T-1 is the upper one.
func (l *lexer) settleOwners(ts tokens) {
	for i, t := range ts {
		var noun *token
		switch {
		case !t.is("item"):
			continue
		case ts.at(i+1).is("under") && !ts[i+1].latin:
			t.add("upper_item")
		case ts.at(i+1).is("det") && ts.at(i+2).is("subtask") && ts[i+1].latin, // "T-3 a subtask of"
			ts.at(i+1).is("is") && ts.at(i+2).is("who", "which", "wh") && ts[i:min(i+6, len(ts))].has("subtask") && !ts[i+1].latin,
			ts.at(i-1).is("subtask") && ts[max(i-4, 0):i].has("delete"): // "remove subtask T-3"
			t.add("lower_item")
		case l.owning(ts.at(i + 1)):
			noun = ts.at(i + 2)
		case l.spelt(ts.at(i-1), "of"):
			noun = ts.at(i - 2)
		}
		if noun.is("parent_field", "prerequisite") || noun.is("depend") && noun.latin { // "T-3 对 T-1 的依赖" belongs to neither
			t.add("lower_item")
		} else if noun.is("subtask") {
			t.add("upper_item")
		}
	}
}

func (l *lexer) spelt(t *token, word string) bool {
	return t != nil && string(l.folded[t.start:t.end]) == word
}

func (l *lexer) owning(t *token) bool { return t.is("de") || l.spelt(t, "'s") }

// settleSubtasks reads "T-1 下面的 T-3" and "T-1's subtask T-3" as T-3, if it is one.
// Beside a word such as "remove" they may mean the link, and are left unread.
func (l *lexer) settleSubtasks(ts tokens) {
	for i := 3; i < len(ts); i++ {
		upper, first, second, t := ts[i-3], ts[i-2], ts[i-1], ts[i]
		below := first.is("under") && second.is("de") || second.is("subtask") && l.owning(first)
		if !below || !t.is("item") || !upper.is("item") || t.is("title") {
			continue
		}
		if item := l.in.Projects.Item(t.items[0]); item != nil && slices.Contains(upper.items, item.Parent) && !ts.has("clear") {
			upper.meaning, first.meaning, second.meaning = nothing, nothing, nothing
		} else {
			upper.meaning, first.meaning, second.meaning = unknown, unknown, unknown
		}
	}
}

// linked returns the items that a clause gives as a field's value, and so is not about: T-1 in "T-6 依赖 T-1".
func (r *reader) linked(ts tokens) (items tokens) {
	if !ts.has("item") {
		return nil
	}
	for _, slot := range []action.Slot{project.ParentSlot, project.DependsOnSlot} {
		var best match
		for _, s := range r.fields[slot].sayings {
			if m := s.patterns.find(ts); m.took.has("item") && m.better(best) {
				best = m
			}
		}
		items = append(items, best.took.only("item")...)
	}
	return items
}

// linkedItems returns the items that the chosen write takes as values.
func (s *sense) linkedItems() (items tokens) {
	for _, v := range s.values {
		if v.field.Type == project.ItemRef {
			items = append(items, v.words.only("item")...)
		}
	}
	return items
}

// restatesRemoval reports whether a bare "remove it" only says again that a label or a link is to go.
func (r *reader) restatesRemoval(s *sense) bool {
	last := r.lastRequest()
	return last != nil && last.removes && s.ts.has("delete", "call_off") && !s.ts.has("item", "task", "ordinal") && len(s.ts.unread()) == 0 && len(s.values) <= 1 && !s.ts.has("label")
}

// fillLinks gives a field the items or labels that a value names. A list's slot holds the whole resulting list.
func (r *reader) fillLinks(req *request, v value) {
	if rest := r.all.after(v.words.last()); v.words.has("waiting") && v.edit == action.Adds && r.phrase("only_then", rest).found() {
		r.doubts = append(r.doubts, r.words(v.words)) // "等 T-6 做完再改成完成" sets a condition
	}
	var given []string
	for _, t := range v.words.only(v.field.values...) {
		r.guessed = r.guessed || t.is("fresh") || v.words.has("waiting")
		if v.field.Type != project.ItemRef {
			given = append(given, t.name)
			continue
		}
		ids, ok := r.itemsOf(req, v.field.Slot, r.references(tokens{t}))
		if !ok {
			return
		}
		given = append(given, ids...)
	}
	if !v.field.Many {
		r.put(req, v.field.Slot, given[len(given)-1])
		return
	}

	req.removes = v.edit == action.Removes
	list := req.Slots.List(v.field.Slot)
	if item := r.in.Projects.Item(req.Target()); len(list) == 0 && item != nil {
		list = v.field.Values(v.field.Get(item))
	}
	var gone []string
	switch v.edit {
	case action.Removes:
		gone, given = given, nil
	case action.Replaces:
		list = nil
	case action.Swaps:
		gone, given = given[:1], given[1:]
	}
	list = slices.DeleteFunc(list, func(entry string) bool { return entry == action.Cleared || slices.Contains(gone, entry) })
	for _, entry := range given {
		if !slices.Contains(list, entry) {
			list = append(list, entry)
		}
	}
	if len(list) == 0 && !req.Operation.Makes() {
		list = []string{action.Cleared}
	}
	req.set(v.field.Slot, strings.Join(list, "\n"))
	if req.Target() == "" && req.op.Target != "" && req.from == nil { // the list is not known until the item is
		req.ask(missing(v.field.Slot))
	}
}

// itemsOf returns the IDs that references give a slot, or asks about the first that is unclear.
func (r *reader) itemsOf(req *request, slot action.Slot, refs []reference) (ids []string, ok bool) {
	for _, ref := range refs {
		if ref.item == nil {
			q := ref.question
			if ref.from != nil {
				q = session.Question{About: session.WhichItem}
			}
			q.Slot = slot
			req.ask(q)
			return nil, false
		}
		r.guessed = r.guessed || ref.faint
		if req.Project == 0 {
			req.Project = ref.item.Project
		}
		ids = append(ids, string(ref.item.ID))
	}
	return ids, true
}

// fillSubject gives a saying's Subject slot the milestone or the item that the clause names.
func (r *reader) fillSubject(s *sense, req *request) {
	slot := s.saying.Subject
	if project.FieldOf(slot).Type != project.ItemRef {
		req.set(slot, s.ts.first("milestone").name)
		return
	}
	refs := certain(s.refs)
	if len(refs) == 0 {
		refs = r.implied()
	}
	if len(refs) > 1 {
		refs = []reference{{question: session.Question{About: session.WhichItem}}}
	}
	if ids, ok := r.itemsOf(req, slot, refs); ok {
		r.put(req, slot, ids[0])
	}
}
