package importing

import (
	"context"
	"encoding/json"

	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/project/files/table"
	"larkgate/render/phrase"
)

// TaskImportUndo removes the tasks that an import added, and puts back those that it changed.
var TaskImportUndo = operations.Declare("task.import_undo", Service.member, Service.undo, action.Spec{
	Workflow: "task_flow:undo", Risk: action.Low, Internal: true, Lengthy: true,
})

func (s Service) undo(ctx context.Context, call action.Call) (action.Prepared, error) {
	var receipt files.Receipt
	if err := json.Unmarshal(call.Restore, &receipt); err != nil {
		return action.Prepared{}, err
	}
	p, people, err := s.Ops.Setting(ctx, call.Project)
	if err != nil {
		return action.Prepared{}, err
	}
	v, err := receipt.Reverse(ctx, s.Repo, p)
	switch {
	case err != nil:
		return action.Prepared{}, err
	case len(v.Problems) > 0:
		return action.Prepared{}, action.Refuse(action.Stale, v.Problems[0])
	case len(v.Kept) > 0 && len(v.Removed)+len(v.Restored) == 0:
		return action.Prepared{}, action.Refuse(action.Stale, phrase.Of("refusal.all_changed"))
	}
	summary := call.Done("").Count("removed", len(v.Removed)).Count("restored", len(v.Restored))
	if len(v.Kept) > 0 {
		summary = phrase.Of("import.undone_but").Nest("done", summary).Nest("items", table.First(4*maxNamed, phrase.Texts(v.Kept))...)
	}
	return action.Prepared{Preview: action.Preview{Headline: call.Headline("")}, Store: func(ctx context.Context) (action.Result, error) {
		d := draft{project: &p, people: people}
		notices := append(d.notices(call, "import.notice.removed", v.Removed), d.notices(call, "import.notice.restored", v.Restored)...)
		return action.Result{Summary: summary, Notices: notices}, v.Store(ctx, s.Repo, project.OriginOf(call))
	}}, nil
}
