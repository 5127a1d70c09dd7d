package ops

import (
	"larkgate/internal/action"
	"larkgate/internal/project"
)

// TaskCreate adds a task or a bug.
var TaskCreate = operations.Declare("task.create", Service.Member, Service.Create, action.Spec{
	Workflow: "task_flow:create", Risk: action.Low, Acts: project.Task,
	Required: []action.Slot{project.TitleSlot},
	Optional: project.WithPlain(project.Task, project.TypeSlot, project.AssigneeSlot, project.DueSlot, project.PrioritySlot, project.NoteSlot, project.EvidenceSlot,
		project.LabelsSlot, project.ParentSlot, project.DependsOnSlot, project.MilestoneSlot),
	About: "add a task or a bug",
	Says: []action.Saying{
		Making("create", "task", project.TitleSlot, nil),
		{Text: project.TitleSlot, Subject: project.ParentSlot, As: []string{
			"&item|it requirement|task? under!under_next? to_me? create|create_weak|split again? det|number|several? new? subtask", "&item|it requirement|task? under!under_next to_me? create|create_weak|split det|number|several? new? task",
			"for &item create|split det|number|several? new? task", "split &item? number|several? subtask|task",
			"create|split det|number|several? new? subtask|task under|to|for|at &item colon|named", "create|new det? subtask &item colon|named", "^ &item subtask colon", "create !item det|number|several? new? subtask",
		}},
		{Text: project.TitleSlot, Subject: project.ParentSlot, Sets: action.Slots{project.TypeSlot: string(project.Bug)}, As: []string{"&item under create|'报' det? bug"}},
		{Text: project.TitleSlot, Sets: action.Slots{project.TypeSlot: string(project.Bug)}, As: []string{"^ new? bug colon", "^ new bug", "^ heading", "'发现'|'遇到'|'碰到'|'found' le? det|number new? bug"}},
		{Text: project.TitleSlot, As: []string{"arrange &person|name ~2 &word"}},
		Making("create|'报'|'report'", "bug", project.TitleSlot, action.Slots{project.TypeSlot: string(project.Bug)}),
	},
	Identity: []action.Slot{project.TitleSlot, project.AssigneeSlot},
	Undo:     TaskUndo,
})
