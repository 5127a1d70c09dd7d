// Package importing is the import of a table as an operation, which the chat drafts.
package importing

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/material"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/project/files/grid"
	"larkgate/internal/project/files/table"
	"larkgate/internal/project/ops"
	"larkgate/render/phrase"
)

// MaxRows is the most rows of a table that the chat takes. Each click on its card works the whole import out again.
const MaxRows = 2000

// maxRules is the most corrections that one draft may have.
const maxRules = 200

// Repo is what this package uses of a transaction.
type Repo interface {
	files.TableTx
	material.Repo
}

// Service imports tables within one transaction.
type Service struct {
	Repo Repo
	Ops  ops.Service
}

var operations = action.Table[Service]{}

// Operation implements action.Provider.
func (s Service) Operation(code action.Code) action.Operation { return operations.On(s, code) }

func (s Service) member(ctx context.Context, call action.Call) error { return s.Ops.Member(ctx, call) }

// The slots.
var (
	// TableSlot names the stored file that [Pack] made.
	TableSlot     = declare("table", false, func(string) bool { return true })
	mappingSlot   = declare("mapping", true, func(string) bool { return true }) // its refusal names the rule
	orderSlot     = declare("date_order", false, func(v string) bool { return slices.Contains(table.Orders, table.Order(v)) })
	overwriteSlot = declare("overwrite", false, func(v string) bool { return v == project.On || v == project.Off })
	// UnappliedSlot holds words of the request that may have been meant as a filter.
	UnappliedSlot = declare("unapplied", true, func(string) bool { return true })
	// shownSlot is a digest of all that the preview would store.
	shownSlot = declare("shown", false, func(string) bool { return true })
)

func declare(slot action.Slot, list bool, valid func(string) bool) action.Slot {
	return action.DeclareSlot(slot, action.SlotRule{List: list, Fixed: true, Check: func(text string) phrase.Phrase {
		if valid(text) {
			return phrase.Phrase{}
		}
		return phrase.Of("refusal.invalid").Nest("slot", slot.Label()).With("value", phrase.Clip(text, 40))
	}})
}

// TaskImport adds a table's tasks to a project, and changes those that came from it before.
// It shares the workflow of a new task, so whoever rules those out rules this out too.
var TaskImport = operations.Declare("task.import", Service.member, Service.prepare, action.Spec{
	Workflow: "task_flow:create", Risk: action.Medium, Internal: true, Standalone: true, Lengthy: true, Undo: TaskImportUndo,
	Required: []action.Slot{TableSlot}, Optional: []action.Slot{mappingSlot, orderSlot, overwriteSlot, UnappliedSlot, shownSlot},
})

// Pack returns a table's cells as the file that a draft names, so that what was shown is what is imported.
// An error is a *material.Refusal.
func Pack(name string, g grid.Grid) (material.File, error) {
	if len(g.Rows) > MaxRows+1 { // and its header
		return material.File{}, &material.Refusal{Why: phrase.Of("import.too_many").Count("limit", MaxRows).Count("more", table.MaxTasks)}
	}
	data, err := json.Marshal(g)
	return material.File{Name: name, Data: data}, err
}

func (s Service) unpack(ctx context.Context, call action.Call) (name string, g grid.Grid, err error) {
	file, err := s.Repo.File(ctx, call.Project, material.FileID(call.Slots[TableSlot]))
	if errors.Is(err, material.ErrNoFile) || err == nil && (file.By != call.Actor || json.Unmarshal(file.Data, &g) != nil) {
		err = action.Refuse(action.Stale, phrase.Of("import.gone"))
	}
	return phrase.Clip(file.Name, 60), g, err
}

func optionsOf(slots action.Slots) (table.Options, error) {
	mapping, err := table.ParseMapping(slots.List(mappingSlot))
	if err != nil {
		return table.Options{}, action.Refuse(action.Invalid, material.Explain(err))
	}
	if len(mapping) > maxRules {
		return table.Options{}, action.Refuse(action.Invalid, phrase.Of("refusal.too_many_values").Nest("slot", mappingSlot.Label()).Count("limit", maxRules))
	}
	return table.Options{Mapping: mapping, Order: table.Order(slots[orderSlot]), Overwrite: slots[overwriteSlot] == project.On}, nil
}

func (s Service) prepare(ctx context.Context, call action.Call) (action.Prepared, error) {
	options, err := optionsOf(call.Slots)
	if err != nil {
		return action.Prepared{}, err
	}
	p, people, err := s.Ops.Setting(ctx, call.Project)
	if err != nil {
		return action.Prepared{}, err
	}
	name, g, err := s.unpack(ctx, call)
	if err != nil {
		return action.Prepared{}, err
	}
	im, err := table.Prepare(ctx, s.Repo, p, g, options, call.Now)
	if err != nil {
		return action.Prepared{}, err
	}
	if len(im.Columns) == 0 {
		return action.Prepared{}, action.Refuse(action.Invalid, phrase.Of("import.unread").With("name", name).Nest("why", im.Problems[0].Why))
	}
	d := draft{Import: im, Options: options, project: &p, people: people, unapplied: call.Slots.List(UnappliedSlot)}
	preview := action.Preview{Headline: call.Headline(name), Changes: d.counts(), Sections: d.sections(), Choices: d.form(), Unready: len(im.Problems) > 0}
	shown := ""
	if !preview.Unready {
		shown = im.Merged.Digest()
	}
	preview.Slots = call.Slots.With(mappingSlot, "").Adding(mappingSlot, options.Mapping.Texts()...).With(shownSlot, shown)
	return action.Prepared{Preview: preview, Store: func(ctx context.Context) (action.Result, error) {
		if preview.Unready || shown != call.Slots[shownSlot] {
			return action.Result{}, action.Refuse(action.Stale, phrase.Of("import.changed"))
		}
		return s.store(ctx, call, d, name)
	}}, nil
}

func (s Service) store(ctx context.Context, call action.Call, d draft, name string) (action.Result, error) {
	origin := project.OriginOf(call)
	origin.Via = project.ViaImport
	if err := d.Merged.Store(ctx, s.Repo, origin); err != nil {
		return action.Result{}, err
	}
	receipt, err := json.Marshal(d.Merged.Receipt(origin, d.Earlier.Texts()))
	var given, taken []*project.Item
	var added []phrase.Phrase
	for i := range d.Merged.Tasks {
		task := &d.Merged.Tasks[i]
		switch {
		case task.Before == nil:
			given, added = append(given, &task.After), append(added, phrase.Text(task.After.ID))
		case task.Before.Assignee != task.After.Assignee:
			given, taken = append(given, &task.After), append(taken, task.Before)
		}
	}
	report := d.Merged.Report()
	summary := call.Done(name).Count("added", report.Added).Count("changed", report.Changed)
	if len(added) > 0 {
		summary = phrase.Of("import.done_with").Nest("done", summary).Nest("items", table.First(maxNamed, added)...)
	}
	notices := slices.Concat(d.notices(call, "import.notice.given", given), d.notices(call, "import.notice.taken", taken))
	return action.Result{Summary: summary, Before: receipt, Notices: notices}, err
}
