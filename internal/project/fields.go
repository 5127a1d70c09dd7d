package project

import (
	"cmp"
	"strings"

	"larkgate/internal/action"
	"larkgate/internal/chat"
)

// Statuses are in working order, and Priorities from the most urgent. They stand
// first because Go puts off a declaration that uses a later one, and the order matters.
var (
	Statuses   = []Status{Todo, Doing, Blocked, Done, Cancelled}
	Priorities = []Priority{"P0", "P1", "P2", "P3"}
)

// The fields of an item, in the order that cards show them. The ID and the keyword are only for queries.
var (
	IDSlot = declare(Field{
		Slot: "id", Type: ItemRef,
		Asks: []action.Asking{
			{As: []string{"except item!title item* besides?"}, Test: action.Is, Not: true},
			{As: []string{"item!title item* &besides"}, Test: action.Is},
		},
		Get: func(i *Item) string { return string(i.ID) },
	})
	TitleSlot = declare(Field{
		Slot: "title", Type: LineType,
		Label: "title_field", Opens: []string{"rename ~4 to|colon|named", "rename &word|quoted", "rename $", "set LABEL ~4 to"},
		Get: func(i *Item) string { return i.Title },
		Set: func(i *Item, v string) { i.Title = v },
	})
	NameSlot = declare(Field{Slot: "name", Type: LineType, Label: "title_field", Opens: []string{"rename ~2 to|colon|named", "rename &word|quoted"}, Set: func(i *Item, v string) { i.Title = v }})
	TypeSlot = declare(Field{
		Slot: "type", Type: ChoiceType, Choices: texts([]Type{Ordinary, Bug}),
		Label: "type_field", Words: "ordinary|bug",
		Get: func(i *Item) string { return string(cmp.Or(i.Type, Ordinary)) },
		Set: func(i *Item, v string) { i.Type = Type(v) },
	})
	StatusSlot = declare(Field{
		Slot: "status", Type: ChoiceType, Choices: texts(Statuses),
		Label: "status_field", Words: "todo|doing|blocked|done|cancelled",
		Says: []action.Saying{
			{As: []string{"close", "&direct done $"}, Sets: action.Slots{"status": "done"}},
			{As: []string{"reopen"}, Sets: action.Slots{"status": "todo"}},
			{As: []string{"resume", "not blocked le"}, Sets: action.Slots{"status": "doing"}},
			{As: []string{"suspend"}, Sets: action.Slots{"status": "blocked"}},
			{As: []string{"call_off", "LABEL? set call_off", "delete cancelled", "cancelled delete|call_off"}, Sets: action.Slots{"status": "cancelled"}},
			{As: []string{"give_short|send_back|'打' VALUE"}},
		},
		Asks: []action.Asking{
			{As: []string{"open", "not done|close|deliver", "not ~1 done", "not '结'", "not do '完'"}, Test: action.Is, Values: []string{"todo", "doing", "blocked"}},
			{As: []string{"not ~1 'started'|'start'|'开始'|'开工'|'动工'"}, Test: action.Is, Values: []string{"todo"}},
			{As: []string{"call_off"}, Test: action.Is, Values: []string{"cancelled"}},
		},
		Get: func(i *Item) string { return string(i.Status) },
		Set: func(i *Item, v string) { i.Status = Status(v) },
	})
	AssigneeSlot = declare(Field{
		Slot: "assignee", Type: PersonType, Clears: true,
		Label: "assignee_field", Alone: true,
		Says: []action.Saying{
			{As: []string{
				"set? give|give_short over? person|me|to_me do* new? LABEL?", "give &these to person|me", "set? for|let|on_behalf person|myself do* LABEL?", "let? person '看'|'看下'|'看看'|'看一下'|'修'|'查'|'查下'|'排查'|'fix' $", "set? let me do do*", "give me", "set? person|me do do* !de",
				"set person|me do*", "set? to_me !set|create|delete|look|ba|direct|close|postpone|make|attach|send|draft|item|give|det|word do*",
				"set|give|attach mine", "set|give person do? LABEL", "set person to LABEL", "myself do do*", "me '来' '修'|'查'|'排查' $", "myself &create|create_weak", "to_me &create|create_weak &task|bug", "count_as|set|attach|give person work $", "count_as person de $", "LABEL set? give person|me|to_me",
				"give|for|let name do*", "set? LABEL set|colon? name", "give word $",
			}},
			{As: []string{"unassign"}, Sets: action.Slots{"assignee": action.Cleared}},
			{As: []string{"give $", "'换人'|'换个人' do?"}, Sets: action.Slots{"assignee": ""}},
		},
		Asks: []action.Asking{
			{As: []string{"mine", "give|give_short mine", "give_short to person|me", "give|for person|me", "person|me do", "give to_me", "myself", "'belong'|'belongs' person|me"}, Test: action.Is},
			{As: []string{"unassigned", "nobody do* !doing|start_field|updated", "not give anything|chatter chatter?", "not give|give_short|arrange|put over|chatter? !person|me|to|for"}, Test: action.Empty},
			{As: []string{"per|each 'person'|'人' tally|grouped?", "tally|grouped? by 'person'", "everyone", "who ~3 most"}, Groups: true},
		},
		Get: func(i *Item) string { return string(i.Assignee) },
		Set: func(i *Item, v string) { i.Assignee = chat.PersonID(v) },
	})
	DueSlot = declare(Field{
		Slot: "due", Type: DateType, Clears: true,
		Label: "due_field|time_field", Alone: true,
		Says: []action.Saying{
			{As: []string{
				"set|new? LABEL set|postpone|advance|colon? back? by? date before? deliver?", "postpone|advance back? LABEL? by|more? date before? deliver?",
				"postpone|advance by? date back", "'bring' 'forward' date", "set back? by? date before? LABEL|deliver?", "deliver? by date before? deliver?",
				"date before? LABEL|deliver", "to 'fix' by date", "date want do|done", "date before", "give|for more? duration", "later|earlier duration", "duration later|earlier",
				"set? due_field set|postpone|colon|by? word|number", "word before due_field|deliver $", "postpone to word",
			}},
			{As: []string{"postpone back? LABEL? $", "LABEL postpone $"}, Sets: action.Slots{"due": ""}},
		},
		Asks: []action.Asking{
			{As: []string{"date ~4!done|open|created|updated LABEL|deliver!done LABEL|deliver?", "LABEL|deliver!done|'finish' ~2 date", "'finish' by date", "date ~2 want done|deliver|do", "want ~1 done ~1 date", "date de &task|bug"}, Test: action.Between},
			{As: []string{"overdue", "beyond ~1 LABEL", "LABEL beyond"}, Test: action.Overdue},
			{As: []string{"overdue above|at_least? duration or_more?", "above|at_least? duration or_more? overdue"}, Test: action.Overdue},
			{As: []string{"'due␣first'|'due␣soonest'", "earliest LABEL|deliver", "LABEL earliest", "overdue time_field? longest", "overdue ~1 longest", "slow '得'? longest overdue?", "longest|'most' overdue"}, Sort: &action.Order{Field: "due"}, Top: true},
			{As: []string{"latest LABEL|deliver", "LABEL latest"}, Sort: &action.Order{Field: "due", Descending: true}, Top: true},
			{As: []string{"soon LABEL", "LABEL soon", "soon LABEL date", "soon date"}, Test: action.Between},
		},
		Get: func(i *Item) string { return string(i.Due) },
		Set: func(i *Item, v string) { i.Due = Date(v) },
	})
	PrioritySlot = declare(Field{
		Slot: "priority", Type: ChoiceType, Choices: texts(Priorities), Ranked: true, Clears: true,
		Label: "priority_field", Words: "p0|p1|p2|p3", Alone: true,
		Says: []action.Saying{{As: []string{"urgent"}, Sets: action.Slots{"priority": "P0"}}, {As: []string{"set &these VALUE", "LABEL ~1 VALUE", "to VALUE $", "'提'|'升'|'降' VALUE $"}}},
		Asks: []action.Asking{
			{As: []string{"'高优'|'high-priority' LABEL?", "'高'|'high' LABEL", "LABEL '高'|'high'"}, Test: action.Is, Values: []string{"P0", "P1"}},
		},
		Get: func(i *Item) string { return string(i.Priority) },
		Set: func(i *Item, v string) { i.Priority = Priority(v) },
	})
	NoteSlot = declare(Field{
		Slot: "note", Type: TextType, Clears: true,
		Label: "note_field",
		Get:   func(i *Item) string { return i.Note },
		Set:   func(i *Item, v string) { i.Note = v },
	})
	DescriptionSlot = declare(Field{Slot: "description", Type: TextType, Clears: true, Label: "description_field", Set: func(i *Item, v string) { i.Note = v }})
	KindSlot        = declare(Field{
		Slot: "kind", Type: ChoiceType, Choices: texts([]SourceKind{Webhook, Feed}), Fixed: true,
		Words: "'webhook'|'rss'",
		Get:   func(i *Item) string { return string(i.SourceKind) },
		Set:   func(i *Item, v string) { i.SourceKind = SourceKind(v) },
	})
	URLSlot = declare(Field{
		Slot: "url", Type: LinkType,
		Label: "url_field|'feed'", Alone: true, About: "a feed's address", Says: action.As("LABEL|connect LABEL colon? VALUE"),
		Get: func(i *Item) string { return i.URL },
		Set: func(i *Item, v string) { i.URL = v },
	})
	EvidenceSlot = declare(Field{
		Slot: "evidence", Type: LinkType, Many: true, Appends: true,
		Label: "evidence_field", Alone: true, Says: action.As("attach LABEL* colon? VALUE", "LABEL LABEL* colon? VALUE", "attach|put|set VALUE LABEL?", "VALUE attach|put|create|set|turn_into* LABEL", "LABEL attach|create LABEL? VALUE"),
		Get: func(i *Item) string { return strings.Join(i.Evidence, "\n") },
		Set: func(i *Item, v string) { i.Evidence = lines(v) },
	})
	LabelsSlot = declare(Field{
		Slot: "labels", Type: NameType, Many: true, Clears: true, Label: "label_field", Words: "label",
		Says: []action.Saying{
			{As: []string{"again? tagging '上'|preceding? number? new? VALUE VALUE|and* number? LABEL", "tagging? '上'? number? LABEL tagging|colon|named|with? VALUE VALUE|and*", "VALUE LABEL tagging"}},
			{As: []string{"LABEL set|is VALUE VALUE|and*", "set LABEL to VALUE VALUE|and*"}, Edit: action.Replaces},
			{As: []string{"VALUE LABEL set VALUE"}, Edit: action.Swaps},
			{As: []string{
				"delete|clear|cancel|neg|'untag' VALUE VALUE|and* LABEL", "delete|clear|cancel &item '上'|'身上' VALUE VALUE|and* LABEL", "&item '上'|'身上' VALUE VALUE|and* LABEL delete|clear|cancel|'去了'|'拿了'", "delete|clear|cancel LABEL colon? VALUE VALUE|and*", "'untag' VALUE", "VALUE LABEL from &item '上'|'身上'? delete|clear",
				"VALUE VALUE|and* LABEL delete|clear|cancel|neg|needless|'去了'|'拿了'", "LABEL VALUE delete|clear|cancel", "LABEL delete|clear VALUE VALUE|and*", "'take' VALUE LABEL off",
			}, Edit: action.Removes},
			{As: []string{"tagging LABEL $", "that LABEL delete|clear|cancel|tagging", "&item LABEL delete|clear|cancel $", "delete|clear|cancel &item LABEL $"}, Sets: action.Slots{"labels": ""}},
		},
		Asks: []action.Asking{{As: []string{"with VALUE"}, Test: action.Is}},
		Get:  func(i *Item) string { return strings.Join(i.Labels, "\n") },
		Set:  func(i *Item, v string) { i.Labels = lines(v) },
	})
	ParentSlot = declare(Field{
		Slot: "parent", Type: ItemRef, Clears: true, Label: "parent_field",
		Says: []action.Saying{
			{As: []string{
				"put|set|attach|give|turn_into|link &item? requirement|task? VALUE under|'下'|'名下'!under_next", "&item!upper_item link|put requirement|task? VALUE $", "link &item to requirement? VALUE",
				"&item set|turn_into|count_as|is VALUE subtask $", "set|put|attach? &item|it!upper_item subtask VALUE $", "set|put|attach|give|turn_into|link &item|it under_next VALUE", "^ put|attach? under VALUE $",
				"attach &item 'to' VALUE 'as' subtask $", "set|attach|'make' &item 'as'? det? subtask 'of' VALUE $",
				// The parent comes first in these.
				"set|attach|create|create_weak|'make'? VALUE is|to? det? LABEL 'of'|for &item", "set? VALUE is|set|to|turn_into|count_as &lower_item LABEL $",
				"LABEL 'of' &item is VALUE $", "VALUE under!under_next put|attach '上'? &item $",
				// The last is the new one.
				"set? LABEL from VALUE set|to VALUE $", "from VALUE under set|put VALUE under $",
			}},
			{As: []string{"&item from VALUE under? delete", "delete|'take' &item 'out'? from|'of' under_next VALUE", "&item not again? put|attach VALUE under? le?", "'remove' subtask &item from VALUE $", "VALUE '去掉'|'移除' subtask &item $"}, Sets: action.Slots{"parent": action.Cleared}},
		},
		Asks: []action.Asking{{As: []string{"item!lower_item ~3!delete subtask", "subtask item!lower_item", "item under!under_next ~1 subtask", "requirement? item requirement? contain|including|inside &which|wh|tally ~1 &task", "requirement? item '包含哪些'", "item!lower_item '下'? ~4 &task|bug", "item split '来'?", "item link le? &which|tally|task", "split from item", "item under!under_next", "under item"}, Test: action.Is}},
		Get:  func(i *Item) string { return string(i.Parent) },
		Set:  func(i *Item, v string) { i.Parent = ItemID(v) },
	})
	DependsOnSlot = declare(Field{
		Slot: "depends_on", Type: ItemRef, Many: true, Clears: true, Label: "depend|prerequisite",
		Says: []action.Saying{
			{As: []string{
				"VALUE is prerequisite task? for? &item", "VALUE VALUE* is|set|turn_into|attach &item prerequisite|depend task?", "VALUE blocks le? &item $",
				"set|attach|tagging|create|create_weak|'make'? VALUE VALUE* is|to? det? prerequisite|'dependency' task? 'of'|for &item", "VALUE '被' &item depend $", "set VALUE blocks &item $", "tagging LABEL VALUE 'to' &item $",
				"set &item LABEL VALUE VALUE*", "tagging|let|'make'? preceding? number? LABEL task? again? tagging|colon? VALUE VALUE* done? then_start?", "&item ~1!neg|not|needless waiting VALUE VALUE* done|close|deliver? le? sequel? then_start? $",
				"&item '被' VALUE VALUE* blocked le?", "&item tagging '对'? VALUE VALUE* LABEL", "&item VALUE done sequel? then_start", "tagging|set VALUE VALUE* to LABEL for? &item",
			}},
			{As: []string{"LABEL task? set VALUE VALUE*"}, Edit: action.Replaces},
			{As: []string{"set? LABEL from VALUE set|to VALUE $"}, Edit: action.Swaps},
			{As: []string{
				"needless|not|neg|no_longer again? waiting|LABEL VALUE VALUE* done? le?", "delete|clear|cancel &item '对'|and VALUE LABEL", "&item delete|clear|cancel '对'|and? VALUE LABEL",
				"'对' VALUE LABEL delete|clear|cancel", "&item and VALUE between? LABEL delete|clear|cancel", "delete|clear|cancel &item LABEL at VALUE", "&item delete|clear|cancel LABEL colon? VALUE", "&item LABEL delete|clear|cancel VALUE", "&item LABEL VALUE delete|clear|cancel",
				"delete|clear LABEL at? VALUE from &item", "delete|clear VALUE from &item LABEL", "delete|clear VALUE from|to LABEL &item",
			}, Edit: action.Removes},
			{As: []string{"tagging LABEL $", "that|it LABEL delete|clear|cancel|tagging", "LABEL tagging $", "delete|clear|tagging that|it LABEL", "&item LABEL delete|clear|cancel $", "delete|clear|cancel &item LABEL $"}, Sets: action.Slots{"depends_on": ""}},
		},
		Asks: []action.Asking{{As: []string{"depend|waiting by? item", "item will? blocks", "item open will? blocks", "item ~3 &which ~1 depend|waiting it", "'以' item prerequisite", "prerequisite is|have|contain item", "blocks by item", "'被' item blocked|blocks"}, Test: action.Is}},
		Get:  func(i *Item) string { return strings.Join(texts(i.DependsOn), "\n") },
		Set: func(i *Item, v string) {
			i.DependsOn = nil
			for _, id := range lines(v) {
				i.DependsOn = append(i.DependsOn, ItemID(id))
			}
		},
	})
	MilestoneSlot = declare(Field{
		Slot: "milestone", Type: NameType, Clears: true, Label: "sprint", Words: "milestone", Alone: true,
		Says: []action.Saying{
			{As: []string{"put|set|attach|turn_into|postpone|advance|give|schedule &these? back? '进'? LABEL? VALUE LABEL? do? '中'?"}},
			{As: []string{"delete|'take'|'pull' from? VALUE $", "from VALUE delete|'挪出'|'拿出'|'拿出来'|'挪出去'|'移出去'", "'挪出' VALUE"}, Sets: action.Slots{"milestone": action.Cleared}},
			{As: []string{"put|set|attach|turn_into|postpone following|current|that? LABEL $"}, Sets: action.Slots{"milestone": ""}},
		},
		Get: func(i *Item) string { return i.Milestone },
		Set: func(i *Item, v string) { i.Milestone = v },
	})
	EstimateSlot = declare(Field{
		Slot: "estimate", Type: NumberType, On: []Kind{Task}, Clears: true, Label: "estimate_field",
		Says: action.As("LABEL LABEL? set|turn_into|at|colon? VALUE LABEL?", "set|attach|for? '大概'|'约'? points attach?", "set LABEL from VALUE to VALUE", "LABEL from VALUE set VALUE", "set VALUE LABEL"),
		Asks: []action.Asking{
			{As: []string{"LABEL LABEL? at|between? VALUE through|and VALUE between?", "between? VALUE through|and points between?"}, Test: action.Between},
			{As: []string{"points"}, Test: action.Is},
		},
	})
	CreatedSlot = declare(Field{
		Slot: "created", Type: DateType,
		Asks: []action.Asking{
			{As: []string{"date ~2 new? created", "created ~2 date", "date new"}, Test: action.Between},
			{As: []string{"earliest created", "created time_field? earliest"}, Sort: &action.Order{Field: "created"}, Top: true},
			{As: []string{"most? recent new? created", "created most? recent", "newest"}, Sort: &action.Order{Field: "created", Descending: true}},
		},
		Get: func(i *Item) string { return string(i.Created) },
	})
	UpdatedSlot = declare(Field{
		Slot: "updated", Type: DateType,
		Asks: []action.Asking{
			{As: []string{"date ~2!not updated", "updated ~2 date"}, Test: action.Between},
			{As: []string{"above|at_least? date or_more|before? not|nobody|empty ~1 updated updated?", "not|needless ~1 updated above|at_least? date"}, Test: action.AtMost},
			{As: []string{"'gone'? longest not|'without' updated", "not updated longest", "'stalest'", "'least␣recently' updated"}, Sort: &action.Order{Field: "updated"}, Top: true},
		},
		Get: func(i *Item) string { return string(i.Updated) },
	})
	CompletedSlot = declare(Field{
		Slot: "completed", Type: DateType,
		Asks: []action.Asking{
			{As: []string{"date ~3!not|want|open|due_field done|close", "date ~1!not|want deliver le", "done|close|'finish' ~2!due_field|by date"}, Test: action.Between},
			{As: []string{"recent done|close", "done|'finish' most? recent"}, Sort: &action.Order{Field: "completed", Descending: true}},
		},
		Get: func(i *Item) string { return string(i.Completed) },
	})
	KeywordSlot = declare(Field{
		Slot: "keyword", Type: TextType, About: "words in the title or the note",
		Asks: []action.Asking{{Test: action.Contains, As: []string{
			"and ... related", "related ... de &task|requirement|bug", "related ... $", "^ ... related",
			"search? title_field|note_field|keyword inside? contain|have|is|colon ... de $", "search? title_field|note_field|keyword inside? contain|have|is|colon ... de &task|requirement",
			"search? title_field|note_field|keyword inside? contain|have|is|colon ... $", "keyword ... $",
			"contain ... de", "contain ... title_field", "search task? for|colon? !det|me ... &task|requirement? $", "&task|requirement contain|'about' ... $",
		}}},
		Get: func(i *Item) string { return i.Title + "\n" + i.Note },
	})
)

// The slots that are no property of an item.
var (
	TaskSlot        = declare(Field{Slot: "task", Type: ItemRef, Fixed: true})
	RequirementSlot = declare(Field{Slot: "requirement", Type: ItemRef, Fixed: true})
	SourceSlot      = declare(Field{Slot: "source", Type: ItemRef, Fixed: true})
	ItemSlot        = declare(Field{Slot: "item", Type: ItemRef, Fixed: true})
	TextSlot        = declare(Field{Slot: "text", Type: TextType})
	StartSlot       = declare(Field{
		Slot: "start", Type: DateType, Clears: true, Label: "start_field",
		Says: action.As("from? date LABEL", "set? LABEL time_field? set|postpone|advance|colon|by? back? date", "from date !to", "from? date &through &date", "set|postpone|advance date LABEL"),
	})
	SummarySlot     = declare(Field{Slot: "summary", Type: TextType, Label: "summary_field"})
	PersonSlot      = declare(Field{Slot: "person", Type: PersonType, Fixed: true, Says: action.As("&for|let|give|to|notify|polite|ask|reply|bring_in|and person|name")})
	PeopleSlot      = declare(Field{Slot: "people", Type: PersonType, Many: true, Fixed: true})
	RoleSlot        = declare(Field{Slot: "role", Type: RoleType, Says: action.As("VALUE role_word?", "word|quoted '角色'|'role'")})
	FromRoleSlot    = declare(Field{Slot: "from_role", Type: RoleType, Fixed: true})
	ToRoleSlot      = declare(Field{Slot: "to_role", Type: RoleType, Alone: true, Says: action.As("set|give|send|for|let VALUE")})
	InteractionSlot = declare(Field{Slot: "interaction", Type: LineType, Fixed: true})
	BackgroundSlot  = declare(Field{Slot: "background", Type: TextType, Label: "'背景'|'background'"})
	ExpectedSlot    = declare(Field{Slot: "expected_action", Type: TextType, Label: "expected_field"})
	CheckSlot       = declare(Field{Slot: "how_to_check", Type: TextType, Label: "check_field", Opens: []string{"LABEL"}})
	BlockersSlot    = declare(Field{Slot: "blockers", Type: TextType, Label: "reason_field", Opens: []string{"LABEL"}})
	HowToReplySlot  = declare(Field{Slot: "how_to_reply", Type: TextType})
	SwitchSlot      = declare(Field{Slot: "switch", Type: ChoiceType, Choices: []string{On, Off}, Fixed: true})
	ScheduleSlot    = declare(Field{Slot: "schedule", Type: TextType})
	ChatSlot        = declare(Field{Slot: "chat", Type: LineType, Fixed: true})
	EnrolSlot       = declare(Field{Slot: "enrol", Type: LineType, Fixed: true})
	AtSlot          = declare(Field{Slot: "at", Type: MomentType, Says: action.As("set|postpone|advance? VALUE VALUE* '的时候'?")})
	RepeatSlot      = declare(Field{Slot: "repeat", Type: RepeatType})
	ToSlot          = declare(Field{Slot: "to", Type: PersonType, Says: action.As("for person &set|create|create_weak|make", "set remind? person")})
	// ReminderSlot is a reminder's ID, or words of its text.
	ReminderSlot = declare(Field{Slot: "reminder", Type: LineType})
	// RoutedSlot marks a to_role that the project chose. It keeps the sender's own choice, if they made one.
	RoutedSlot = declare(Field{Slot: "routed", Type: LineType, Fixed: true})
	// InReplyToSlot is the message that a button answers.
	InReplyToSlot = declare(Field{Slot: "in_reply_to", Type: LineType, Fixed: true})
)
