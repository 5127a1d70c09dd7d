package runner

import (
	"context"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/diagnosis"
	"larkgate/internal/project"
	"larkgate/internal/queue"
	"larkgate/internal/tools"
	"larkgate/render/phrase"
)

// teamTools returns the team's own tools that the asker may use here, and says which are out of reach.
func (r *Runner) teamTools(ctx context.Context, m project.Snapshot, run *diagnosis.Run) (offered []diagnosis.Tool, unusable []phrase.Phrase) {
	box := r.Tools.For(&m.Project(run.Project).Project, run.Asker)
	if run.Lookup != nil {
		box = slices.DeleteFunc(box, func(t *tools.Tool) bool { return t.Code() != run.Lookup.Operation })
	}
	failures := box.Refresh(ctx)
	for _, t := range box {
		if probe, usable := t.Probe(run.Project, tools.PersonOf(m.People, run.Asker)); usable && failures[t] == nil {
			offered = append(offered, probe)
		} else if failures[t] != nil && len(unusable) < 3 {
			unusable = append(unusable, t.Unavailable(failures[t]).Why)
		}
	}
	return offered, unusable
}

// lookup is the strategy of one call, to the tool that the person asked for.
func (r *Runner) lookup(step action.Step, offered []diagnosis.Tool) diagnosis.Strategy {
	if len(offered) == 0 {
		return nil
	}
	_, schema, err := r.Tools.Tool(step.Operation).Listed()
	if err != nil {
		return nil
	}
	arguments, _ := schema.Arguments(step.Slots) // the harness refuses those that no longer fit
	return diagnosis.Strategy{{{Tool: offered[0].Spec().Name, Input: arguments}}}
}

// propose hands the writes that the model called for to the conversation, where
// the boundary decides what becomes of them.
func (r *Runner) propose(tx Tx, m project.Snapshot, run *diagnosis.Run, proposals []diagnosis.Proposal) {
	var steps []action.Step
	for _, proposal := range proposals {
		for _, t := range r.Tools {
			if t.FunctionName() != proposal.Tool {
				continue
			}
			if step, err := t.Step(run.Project, proposal.Input); err == nil && len(steps) < action.MaxSteps {
				steps = append(steps, step)
			}
		}
	}
	if len(steps) == 0 {
		return
	}
	asker, _ := m.People.Get(run.Asker)
	e := chat.Event{
		Kind: chat.Proposed, ID: run.Turn + "/proposed", Tenant: run.Tenant, Conversation: run.Conversation, Sender: asker.OpenID,
		At: m.Now, Message: run.Message, Answers: run.Turn,
	}
	tx.Enqueue(queue.NewJob(queue.Inbox, e.Lane(), e.ID, action.Followup{Event: e, Steps: steps, Limits: run.Limits}))
}
