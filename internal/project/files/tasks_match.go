package files

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/project"
)

// match is the stored task that a row is.
type match struct {
	// item is nil for a new task, and may be a deleted one. record is nil unless a table has spoken of it.
	item   *project.Item
	record *record
	// table is the name under which a new record is kept.
	table string
	// keyed is set where the row gave the task's own ID.
	keyed bool
	// borrowed is set where the task came from elsewhere, and the row says only what it already holds.
	borrowed bool
	// doubt is a task that the row may be, and that is left alone.
	doubt doubt
	// follows is the task whose place in the table the row's new one takes.
	follows project.ItemID
	// foreign is set where the row gave the ID of a task that another table brought.
	foreign bool
}

// doubt is a task, and the key that says why a row was not taken for it.
type doubt struct {
	item *project.Item
	why  string
}

// matcher finds each row's task: by its ID, or in an earlier edition of the same table. Where it is not sure it finds
// none, since a second task can be deleted and an overwritten one is lost.
type matcher struct {
	table Table
	// name is the table's, or that of its closest earlier edition.
	name    string
	stored  []*project.Item
	living  map[project.ItemID]*project.Item
	records map[project.ItemID]*record
	// titles holds each row's, folded.
	titles []string
	// passes are the ways to pair rows with tasks, the surest first.
	passes []pass
	// fresh is set where some row has a title that the project has never had.
	fresh bool
	// found holds each row's task, and taken the same as a set. free counts the rows with none.
	found   []project.ItemID
	taken   map[project.ItemID]bool
	free    int
	matches []match
}

func matchRows(ctx context.Context, tx TableTx, in project.ID, stored []*project.Item, table Table) ([]match, error) {
	records, err := readRecords(ctx, tx, in)
	if err != nil {
		return nil, err
	}
	m := &matcher{
		table: table, stored: stored, records: records, living: byID(stored), taken: map[project.ItemID]bool{},
		found: make([]project.ItemID, len(table.Rows)), matches: make([]match, len(table.Rows)), free: len(table.Rows),
	}
	for i, row := range table.Rows {
		m.titles = append(m.titles, titleKey(row.Task.Title))
		m.take(i, row.Task.ID)
	}
	m.checkKeys()
	m.byEditions()

	matches := m.matches
	items := maps.Clone(m.living)
	if err := findOthers(ctx, tx, items, m.found); err != nil {
		return nil, err
	}
	for i, id := range m.found {
		matches[i].item, matches[i].record, matches[i].table, matches[i].keyed = items[id], records[id], m.name, table.Rows[i].Task.ID != ""
	}
	m.namesakes()
	return matches, nil
}

// take makes a task the row's, unless either is spoken for.
func (m *matcher) take(row int, id project.ItemID) {
	if id != "" && m.found[row] == "" && !m.taken[id] {
		m.found[row], m.taken[id] = id, true
		m.free--
	}
}

// checkKeys marks the rows whose IDs another table has used for other work, as two that both start at T-1 do.
func (m *matcher) checkKeys() {
	var e edition
	for i, id := range m.found {
		if r := m.records[id]; r != nil && !r.Undone {
			e.add(m.pairOf(i, r))
		}
	}
	e.turnover = e.replaced > 0
	for _, p := range e.pairs {
		outvoted := e.replaced > max(e.kept, 2) || e.startsOver() && len(e.pairs) > 1
		m.matches[p.at].foreign = !p.alike() && (p.apart() || !p.dated() && outvoted)
	}
}

// earlier groups what tables have said by table, the newest first. A task that came in a workspace file has only its source's ID.
func (m *matcher) earlier() (editions []*edition) {
	records := slices.Collect(maps.Values(m.records))
	for _, item := range m.stored {
		if r := m.records[item.ID]; item.SourceID != "" && (r == nil || r.number() == "") {
			records = append(records, &record{Item: *item, origin: origin{Table: "elsewhere"}})
		}
	}
	followed := map[project.ItemID]bool{}
	for _, r := range records {
		followed[r.Follows] = true
	}
	slices.SortFunc(records, func(a, b *record) int { return cmp.Or(a.ID.Compare(b.ID), cmp.Compare(a.Table, b.Table)) })
	named := map[string]*edition{}
	for _, r := range records {
		if r.Undone || followed[r.ID] || r.Keyed && r.SourceID == "" {
			continue
		}
		if named[r.Table] == nil {
			named[r.Table] = &edition{name: r.Table}
			editions = append(editions, named[r.Table])
		}
		named[r.Table].records = append(named[r.Table].records, r)
	}
	slices.Reverse(editions)
	return editions
}

// byEditions goes through the earlier tables, the closest first. Each is judged by the rows that are still free.
func (m *matcher) byEditions() {
	editions := m.earlier()
	if len(editions) > 0 {
		m.index()
	}
	for _, e := range editions {
		m.compare(e)
	}
	slices.SortStableFunc(editions, func(a, b *edition) int {
		return cmp.Or(b.kept-a.kept, min(a.edited+a.replaced, 1)-min(b.edited+b.replaced, 1))
	})
	for _, e := range editions {
		if e.rows != m.free {
			m.compare(e)
		}
		m.settle(e)
	}
	if m.name != "" {
		return
	}
	m.name = nameOf(m.table)
	for slices.ContainsFunc(editions, func(e *edition) bool { return e.name == m.name }) { // the same titles, for another round
		m.name = digest(m.name)
	}
}

// settle takes the pairs that are sure, and notes the others.
func (m *matcher) settle(e *edition) {
	free := m.free
	for _, p := range e.pairs {
		if e.proves(p) {
			m.take(p.at, p.was.ID)
		}
	}
	same := m.free < free
	if same && m.name == "" {
		m.name = e.name
	}
	for _, p := range e.pairs {
		found := &m.matches[p.at]
		switch {
		case m.found[p.at] != "", found.doubt.item != nil, m.living[p.was.ID] == nil:
		case p.titled:
			found.doubt = doubt{p.now, "table.unsure.title"}
			if same && m.name == e.name {
				found.follows = p.was.ID
			}
		case e.kept > 0 || !p.counted(): // any two tables share their row numbers
			found.doubt = doubt{p.now, "table.unsure.id"}
		}
	}
}

// pass pairs the rows and tasks that have the same key. An empty key is none.
type pass struct {
	key  func(task *project.Item, title, number string) string
	rows map[string][]int
}

func (m *matcher) index() {
	stated := slices.DeleteFunc(slices.Clone(m.table.Rows[0].Fields), func(name string) bool { return facts[name] == nil })
	m.passes = []pass{
		{key: func(task *project.Item, title, number string) string {
			parts := []string{title, number}
			for _, name := range stated {
				parts = append(parts, facts[name](task))
			}
			return digest(parts...)
		}},
		{key: func(_ *project.Item, title, number string) string {
			if number == "" {
				return ""
			}
			return number + "\n" + title
		}},
		{key: func(task *project.Item, title, _ string) string { return title + "\n" + titleKey(task.Milestone) }},
		{key: func(_ *project.Item, title, _ string) string { return title }},
		{key: func(_ *project.Item, _, number string) string { return number }},
	}
	for n, p := range m.passes {
		rows := map[string][]int{}
		for i := range m.table.Rows {
			if key := p.key(&m.table.Rows[i].Task, m.titles[i], m.table.Rows[i].number()); key != "" {
				rows[key] = append(rows[key], i)
			}
		}
		m.passes[n].rows = rows
	}
	known := map[string]bool{}
	for _, r := range m.records {
		known[titleKey(r.Title)] = true
	}
	for _, item := range m.stored {
		known[titleKey(item.Title)] = true
	}
	m.fresh = slices.ContainsFunc(m.titles, func(title string) bool { return !known[title] })
}

// maxTried bounds the search among rows or tasks that share a title.
const maxTried = 20

// compare pairs the free rows with an earlier table's free tasks.
func (m *matcher) compare(e *edition) {
	*e = edition{name: e.name, records: e.records, rows: m.free}
	paired := map[int]bool{}
	spoken := func(row int) bool { return paired[row] || m.found[row] != "" }
	left := slices.DeleteFunc(slices.Clone(e.records), func(r *record) bool { return m.taken[r.ID] })
	for _, pass := range m.passes {
		skipped := map[string]int{}
		left = slices.DeleteFunc(left, func(r *record) bool {
			key := pass.key(&r.Item, titleKey(r.Title), r.number())
			rows := pass.rows[key][skipped[key]:]
			for ; len(rows) > 0 && spoken(rows[0]); rows = rows[1:] {
				skipped[key]++
			}
			for _, row := range rows[:min(len(rows), maxTried)] {
				if p := m.pairOf(row, r); !spoken(row) && !p.apart() {
					paired[row] = true
					e.add(p)
					return true
				}
			}
			return false
		})
	}
	e.turnover = e.replaced > 0 || e.numbered == 0 && m.fresh && len(left) > 0
}

// namesakes looks at the rows that are still new. One with no ID that says only what a task
// of its title already holds is that task. Any other is added, since a title proves too little to change one.
func (m *matcher) namesakes() {
	titled := map[string][]*project.Item{}
	for _, item := range m.stored {
		if item.Kind == project.Task && !m.taken[item.ID] {
			titled[titleKey(item.Title)] = append(titled[titleKey(item.Title)], item)
		}
	}
	for i, row := range m.table.Rows {
		found, items := &m.matches[i], titled[m.titles[i]]
		if m.found[i] != "" || row.Task.SourceID != "" || len(items) == 0 {
			continue
		}
		at := slices.IndexFunc(items[:min(len(items), maxTried)], func(item *project.Item) bool {
			return len(row.Rest) == 0 && item.Open() == row.Task.Open() && !slices.ContainsFunc(row.Fields, func(name string) bool {
				get := project.FieldOf(action.Slot(name)).Get
				return get(&row.Task) != "" && get(&row.Task) != get(item)
			})
		})
		if at >= 0 {
			found.item, found.borrowed = items[at], true
			items[at] = items[0]
			titled[m.titles[i]] = items[1:]
		} else if found.doubt.item == nil {
			found.doubt = doubt{items[0], "table.unsure.namesake"}
		}
	}
}
