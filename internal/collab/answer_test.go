package collab_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/action"
	"larkgate/internal/collab"
	"larkgate/internal/project"
)

func TestAButtonAnswersItsOwnMessageAndWordsTheNewest(t *testing.T) {
	o := newOffice(t)
	first, second, third := o.send("zhao", collab.InfoRequest), o.send("zhou", collab.InfoRequest), o.send("sun", collab.InfoRequest)
	reply, _ := o.answer(first, "chen", collab.Supply, "here")
	require.Equal(t, first.ID, reply.Answers)
	require.Equal(t, []project.PersonID{"zhao"}, reply.To)
	require.Equal(t, third.ID, o.send("chen", collab.InfoResponse).Answers)
	require.Equal(t, []collab.ID{second.ID}, o.inbox("chen"))
	require.Equal(t, "refusal.message_closed", refusalOf(o.answer(first, "chen", collab.Supply, "here")))
}

func TestTheFirstToAcceptHasItUntilTheyLoseTheRole(t *testing.T) {
	o := newOffice(t)
	request := o.send("chen", collab.ReviewRequest)
	require.Equal(t, "refusal.not_recipient", refusalOf(o.answer(request, "du", collab.Pass, "")))
	require.Empty(t, refusalOf(o.answer(request, "zhao", collab.Accept, "")))
	require.Empty(t, o.inbox("feng"))
	require.Equal(t, "refusal.taken", refusalOf(o.answer(request, "feng", collab.Pass, "")))

	o.change(holders("reviewer.development", "feng"), holders("member", "zhao"))
	require.Equal(t, "refusal.not_recipient", refusalOf(o.answer(request, "zhao", collab.Pass, "")))
	require.Equal(t, []collab.ID{request.ID}, o.inbox("feng"))

	o.change(holders("reviewer.development", "du"))
	require.Equal(t, []collab.ID{request.ID}, o.inbox("du"), "when all its recipients are gone, it is for the new holders")
	require.Empty(t, refusalOf(o.answer(request, "du", collab.Pass, "")))
	require.Equal(t, "passed", o.workspace().Libraries[0].Item("T-1").Review)
}

func TestWorkThatBecomesTheReviewersOwnCanOnlyBeReturned(t *testing.T) {
	o := newOffice(t)
	request := o.send("chen", collab.ReviewRequest)
	o.change(assignee("zhao"))
	require.Equal(t, "refusal.own_work", refusalOf(o.answer(request, "zhao", collab.Pass, "")))
	require.Empty(t, refusalOf(o.answer(request, "zhao", collab.Return, "mine now")))
}

func TestNothingIsAskedTwiceWhileItWaits(t *testing.T) {
	o := newOffice(t)
	request := o.send("chen", collab.ReviewRequest)
	require.Equal(t, "refusal.already_waiting", refusalOf(o.try(call("wang", collab.ReviewRequest))))
	require.Empty(t, refusalOf(o.answer(request, "zhao", collab.AskMore, "which day?")))
	require.Equal(t, "refusal.already_waiting", refusalOf(o.answer(request, "zhao", collab.AskMore, "which day?")))
}

func TestANoteToOneselfComesOnceAndToNobodyElse(t *testing.T) {
	o := newOffice(t)
	note := o.send("chen", collab.SelfMessage, action.Check, "quota granted", action.Due, "2026-12-25")
	require.Equal(t, "refusal.already_waiting", refusalOf(o.try(call("chen", collab.SelfMessage, action.Check, "again"))))
	o.change(holders("developer", "wang"), holders("member", "chen"))
	o.tick(note, 46*time.Hour)
	require.Empty(t, o.inbox("chen"))
	for range 3 {
		o.tick(note, collab.Patience)
	}
	require.Equal(t, []collab.ID{note.ID}, o.inbox("chen"))
	require.Empty(t, o.inbox("wang"))
	require.Equal(t, []int{1, 0}, []int{o.count(collab.Reminder), o.count(collab.Escalated)})
}

func TestASenderCanAskWhatHoldsTheirMessagesUp(t *testing.T) {
	o := newOffice(t)
	setbacks := func(person project.PersonID) (found []string) {
		shelf := o.workspace().VisibleTo(person)
		o.within(func(office collab.Office) error {
			entries, err := office.Setbacks(t.Context(), shelf, person)
			for _, e := range entries {
				found = append(found, string(e.Kind)+" "+e.Text)
			}
			return err
		})
		return found
	}
	m := o.send("bot1", collab.Handoff, action.ToRole, "planner")
	for _, e := range []collab.Entry{{Kind: collab.Note, By: "bot2", Text: "looking"}, {Kind: collab.Blocker, By: "bot2", Text: "no access"}} {
		o.within(func(office collab.Office) error { return office.Remark(t.Context(), m, e) })
	}
	for range 4 {
		o.tick(m, collab.Patience)
	}
	require.Equal(t, []string{"blocker no access", "escalated "}, setbacks("bot1"))
	require.Empty(t, setbacks("bot2"))
	o.answer(m, "bot2", collab.Finish, "")
	require.Empty(t, setbacks("bot1"))
}

func TestTheHopLimitIsEnteredOnceAndAPersonLiftsIt(t *testing.T) {
	o := newOffice(t)
	ping := call("bot1", collab.Handoff, action.ToRole, "planner")
	for hop := range collab.MaxHops + 3 {
		require.Equal(t, hop >= collab.MaxHops, refusalOf(o.try(ping)) == "refusal.hops", "hop %d", hop)
	}
	require.Equal(t, []int{collab.MaxHops, 1}, []int{o.count(collab.Sent), o.count(collab.Halted)})

	m := o.send("chen", collab.Handoff, action.ToRole, "builder")
	require.Empty(t, refusalOf(o.try(ping)))
	for range collab.MaxHops + 3 {
		o.within(func(office collab.Office) error {
			return office.Remark(t.Context(), m, collab.Entry{Kind: collab.Note, By: "bot1", Text: "still here"})
		})
	}
	require.Equal(t, []int{collab.MaxHops, 2}, []int{o.count(collab.Note), o.count(collab.Halted)})
}

func TestAReturnThatHasBeenDealtWithWaitsForNobody(t *testing.T) {
	for name, next := range map[string]action.Call{
		"supplied":         call("chen", collab.InfoResponse),
		"submitted again":  call("chen", collab.ReviewRequest),
		"passed after all": call("zhao", collab.ReviewResult),
	} {
		o := newOffice(t)
		returned := o.send("zhao", collab.ReviewFeedback, action.Blockers, "more evidence")
		require.Empty(t, refusalOf(o.try(o.drafted(next))), name)
		require.NotContains(t, o.inbox("chen"), returned.ID, name)
	}
}

func TestEndingAnEscalationDoesNotCallTheItemDone(t *testing.T) {
	o := newOffice(t)
	ended, _ := o.answer(o.send("chen", collab.Escalation, action.Blockers, "no quota"), "lin", collab.Finish, "")
	require.Equal(t, "message.resolved.summary", ended.Part(action.Summary).Key)
	ended, _ = o.answer(o.send("chen", collab.Handoff, action.ToRole, "qa"), "qian", collab.Finish, "")
	require.Equal(t, "message.completion_notice.summary", ended.Part(action.Summary).Key)
}
