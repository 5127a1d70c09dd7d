package bot

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"larkgate/internal/action"
	"larkgate/internal/auth"
	"larkgate/internal/chat"
	"larkgate/internal/intent"
	"larkgate/internal/material"
	"larkgate/internal/project"
	"larkgate/internal/project/files/grid"
	"larkgate/internal/project/files/importing"
	"larkgate/internal/project/files/table"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
	"larkgate/session"
)

// pastedIn starts the table's slot while the bot is asking for the project. The ID of the message that holds the table follows.
const pastedIn = "pasted:"

// tableSource is where a table is to be had: as text, as an attachment or behind a link.
type tableSource struct {
	pasted  string
	message chat.MessageID
	files   []chat.Attachment
	links   []material.Link
	// drafted is the step of the draft on show, whose table is meant.
	drafted *action.Step
	// err says why the quoted message could not be read.
	err error
}

func (s tableSource) count() int {
	if s.drafted != nil {
		return 1
	}
	return min(len(s.pasted), 1) + len(s.files) + len(s.links)
}

// tableShown returns the table that the speaker is pointing at.
func (t *turn) tableShown(ctx context.Context) tableSource {
	shown := t.shown(ctx)
	s := tableSource{message: shown.Message, err: shown.Err}
	s.files = slices.DeleteFunc(slices.Clone(shown.Attachments), func(a chat.Attachment) bool { return a.Kind != chat.File })
	s.links = slices.DeleteFunc(slices.Clone(shown.Links), func(l material.Link) bool { return l.Kind == material.Docx || l.Kind == material.Minutes })
	if _, pasted := intent.SplitTable(auth.Redact(shown.Talk.Text())); pasted != "" && len(s.files) == 0 && !shown.Talk.Forward {
		s.pasted, s.links = pasted, nil // a link in it is one of its cells
	}
	return s
}

func (t *turn) showsTable(ctx context.Context) bool { return t.tableShown(ctx).count() > 0 }

func (t *turn) tableInView(ctx context.Context) intent.TableShown {
	switch s := t.tableShown(ctx); {
	case slices.ContainsFunc(s.files, isTable), slices.ContainsFunc(s.links, material.Link.IsTable):
		return intent.SurelyTable
	case s.count() > 0, t.draftedImport() != nil:
		return intent.MaybeTable
	}
	return intent.NoTable
}

// draftedImport returns the import that the speaker's last request drafted, if it is still waiting.
func (t *turn) draftedImport() *action.Step {
	last := t.memory.Last
	if t.draft == nil || last == nil || last.Turn != t.memory.Draft || len(last.Steps) != 1 || last.Steps[0].Operation != importing.TaskImport {
		return nil
	}
	return &last.Steps[0]
}

// onlyTable reports whether the message is a pasted table, and says nothing of what to do with it.
func (t *turn) onlyTable(ctx context.Context, text string) bool {
	words, pasted := intent.SplitTable(text)
	if pasted == "" || words != "" || t.event.Kind != chat.Said || len(t.event.Attachments) > 0 || len(t.visible) == 0 {
		return false
	}
	cells, err := grid.Read([]byte(pasted), table.Reader{}.Judge)
	if err != nil || len(cells.Rows) == 0 {
		return false
	}
	if headed, _ := (table.Reader{}).Judge(cells.Rows[:1]); headed {
		return true
	}
	// With no header, the lines may as well be requests or answers.
	asked := t.memory.Last != nil && len(t.memory.Last.Open) > 0
	return !asked && strings.Contains(pasted, "\t") && !slices.ContainsFunc(t.bot.Planner.Read(t.input(ctx, text)).Steps, writes)
}

// offerPasted keeps such a table for the speaker's next message.
func (t *turn) offerPasted() {
	t.memory.Material = &session.Material{Turn: t.event.ID, At: t.event.At, Message: t.event.Message, Fetch: true}
	t.offerChoices([]phrase.Phrase{phrase.Of("import.pasted")}, []string{"import"})
}

// findTable looks in the message, then at what it points at, and then at what the bot was asking about.
func (t *turn) findTable(ctx context.Context, step action.Step, pasted string) tableSource {
	if pasted != "" {
		return tableSource{pasted: pasted, message: t.event.Message}
	}
	id, waiting := strings.CutPrefix(step.Slots[importing.TableSlot], pastedIn)
	if !waiting || len(t.event.Attachments) > 0 || t.choseQuote() && t.showsTable(ctx) {
		return t.tableShown(ctx)
	}
	shown := t.fetchShown(ctx, chat.MessageID(id))
	_, pasted = intent.SplitTable(auth.Redact(shown.Talk.Text()))
	return tableSource{pasted: pasted, message: shown.Message, err: shown.Err}
}

// importTable answers a request to import a table with one draft. Nothing is fetched for one that may not be drafted.
func (t *turn) importTable(ctx context.Context, reading intent.Reading, pasted string) error {
	resolved := intent.Resolve(reading)
	t.record(reading, resolved)
	if reading.Act == intent.Outside {
		t.outside()
		return nil
	}
	if len(resolved.Blocked) > 0 {
		t.downloaded = true // the reply says why it was not
		t.tell(append([]phrase.Phrase{phrase.Of("import.held_back")}, t.heldBack(reading, resolved)...)...)
		return nil
	}
	step := reading.Steps[0]
	source := t.findTable(ctx, step, pasted)
	drafted := t.draftedImport()
	if source.count() == 0 && source.err == nil && drafted != nil && drafted.Project != step.Project && len(resolved.Questions) == 0 {
		source.drafted, t.confidential = drafted, t.confidential || t.memory.Last.Confidential
	}
	switch n := source.count(); {
	case n == 0 && source.err != nil:
		t.tell(phrase.Of("notice.quote_unreadable"), material.Explain(source.err))
		return nil
	case n == 0:
		t.trace.Outcome = trace.Clarify
		t.tell(phrase.Of("import.how"))
		return nil
	case n > 1:
		t.downloaded = true
		t.tell(phrase.Of("import.one_at_a_time"))
		return nil
	}

	slot := ""
	if source.pasted != "" {
		slot = pastedIn + string(source.message)
	}
	if len(resolved.Questions) == 0 {
		id, err := t.storeTable(ctx, step.Project, source)
		if err != nil {
			t.bot.Log.Warn("table not read", "turn", t.event.ID, "error", err)
			t.tell(phrase.Of("import.unread").With("name", t.nameOf(source)).Nest("why", material.Explain(err)))
			return nil
		}
		slot = string(id)
	}
	if drafted != nil && (reading.Replaces || source.drafted != nil) {
		t.withdrawDraft()
	}
	// The step carries these words, so that the draft has them even if a question comes first.
	unapplied := clipped(slices.Concat(step.Slots.List(importing.UnappliedSlot), reading.Words(false)))
	step.Slots, reading.Unread = action.Slots{}.With(importing.TableSlot, slot).Adding(importing.UnappliedSlot, unapplied...), nil
	reading.Steps, resolved.Steps = []action.Step{step}, []action.Step{step}
	t.trace.Describe(resolved.Steps)
	return t.request(ctx, reading, resolved)
}

// nameOf names a table by nothing that a group may not see.
func (t *turn) nameOf(s tableSource) string {
	switch {
	case len(s.files) > 0:
		return cmp.Or(phrase.Clip(s.files[0].Name, 60), t.voice().Say(phrase.Of("material.a_file")))
	case len(s.links) > 0:
		return t.voice().Say(phrase.Of("import.linked"))
	}
	return t.voice().Say(phrase.Of("import.pasted"))
}

// storeTable reads a table's cells, and keeps them for the draft.
func (t *turn) storeTable(ctx context.Context, in project.ID, s tableSource) (material.FileID, error) {
	if d := s.drafted; d != nil {
		file, err := txn.Get(ctx, t.bot.Store, func(tx Tx) (material.Stored, error) {
			return tx.File(ctx, d.Project, material.FileID(d.Slots[importing.TableSlot]))
		})
		if err != nil {
			return "", t.noteStoreErr(err)
		}
		return t.saveFile(ctx, in, material.File{Name: file.Name, Data: file.Data})
	}
	earlier, err := txn.Get(ctx, t.bot.Store, func(tx Tx) (table.Mapping, error) { return table.EarlierRules(ctx, tx, in) })
	if err != nil {
		return "", t.noteStoreErr(err)
	}
	name, cells, err := t.readTable(ctx, s, table.Reader{Earlier: earlier}.Judge)
	if err != nil {
		return "", err
	}
	file, err := importing.Pack(cmp.Or(name, t.nameOf(s)), cells)
	if err != nil {
		return "", err
	}
	return t.saveFile(ctx, in, file)
}

func (t *turn) readTable(ctx context.Context, s tableSource, judge grid.Judge) (name string, cells grid.Grid, err error) {
	file := material.File{Data: []byte(s.pasted)}
	switch {
	case len(s.links) > 0 && s.links[0].Kind == material.Sheets:
		return "", cells, material.Refuse("material.sheets")
	case len(s.links) > 0:
		t.confidential = true // it was read on one person's right
		base, err := through(ctx, t, t.bot.Gates.Files, func() (material.Grid, error) {
			return t.bot.Material.Bitable(ctx, s.links[0], t.asker(), t.Now.Location())
		})
		if err == nil {
			cells, err = grid.Of(base)
		}
		return base.Title, cells, err
	case len(s.files) > 0:
		file, err = t.download(ctx, s.files[0])
	}
	if err == nil {
		cells, err = grid.Read(file.Data, judge)
	}
	return file.Name, cells, err
}
