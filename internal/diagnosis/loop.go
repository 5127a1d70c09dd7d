package diagnosis

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"larkgate/internal/queue/fair"
	"larkgate/internal/trace"
)

//go:embed prompt.txt
var prompt string

// QuoteMark leads the message that a question quotes.
const QuoteMark = "\n> "

// Question is what a run is to answer.
type Question struct {
	Text string `json:"question"`
	// Alert is the signal that the question is about. Its words are untrusted.
	Alert string `json:"alert,omitempty"`
	// Facts are what the asker may see anyway, such as today's date.
	Facts []string `json:"context,omitempty"`
}

// Progress is a run's working state. It is stored after each round, so that
// another worker can take the run up, and is thrown away at the end.
type Progress struct {
	Tracker *Tracker  `json:"tracker"`
	History []Message `json:"history"`
	Rounds  int       `json:"rounds,omitempty"`
}

// Begin returns the state of a run that has yet to make a call.
func Begin(run ID, policy Policy, q Question) *Progress {
	return &Progress{
		Tracker: &Tracker{Run: run, Policy: policy.OrDefault()},
		History: []Message{{Role: System, Content: prompt}, {Role: User, Content: encode(q)}},
	}
}

// Loop is one run.
type Loop struct {
	*Progress
	Turn string
	// For is whose share of the model the run uses.
	For    fair.Party
	Driver Driver
	Tools  []Tool
	// Subject is the words that say what is being looked into. The facts are ordered by them.
	Subject string
	// Open is set for an open question, whose answer is advice and not a cause.
	Open bool
	Now  func() time.Time
	// Save stores the progress. Its error ends Run, which another worker may then resume.
	Save func(context.Context) error

	// Faults are the failures of the driver and the tools. They are for the log.
	Faults []error
}

// maxParallel is how many of one message's calls are considered.
const maxParallel = 8

// Run collects evidence until the driver or the harness stops, and releases
// what may be said. If ctx ends, it returns that error and no answer.
func (l *Loop) Run(ctx context.Context) (Answer, error) {
	timed, cancel := context.WithCancel(ctx)
	defer cancel()
	defer time.AfterFunc(l.Tracker.Policy.Timeout, cancel).Stop()

	report, err := l.collect(timed)
	switch {
	case ctx.Err() != nil:
		return Answer{}, ctx.Err()
	case timed.Err() != nil:
		l.Tracker.Stop = cmp.Or(l.Tracker.Stop, BudgetSpent)
	case errors.Is(err, errDriver):
		l.Tracker.Stop = Faulted
	case err != nil:
		return Answer{}, err
	}
	answer := l.release(timed, report)
	l.Tracker.Stop = cmp.Or(l.Tracker.Stop, Finished)
	return answer, ctx.Err()
}

var errDriver = errors.New("the driver failed")

// collect returns the driver's report, or nil if it went on after being told to stop.
func (l *Loop) collect(ctx context.Context) (*Report, error) {
	specs := []Spec{reportSpec}
	for _, tool := range l.Tools {
		specs = append(specs, tool.Spec().enveloped())
	}
	for t := l.Tracker; ; {
		// Refused calls cost no tool budget, so the rounds have a bound of their own.
		if l.Rounds >= 2*t.Policy.MaxCalls || (Trace{Steps: t.Steps}).spent().Total() >= t.Policy.MaxTokens {
			t.Stop = cmp.Or(t.Stop, BudgetSpent)
			return nil, nil
		}
		l.Rounds++
		message, err := l.ask(ctx, trace.Investigation, l.Rounds, trimmed(l.History, maxHistory), specs)
		if err != nil {
			return nil, err
		}
		t.NextMessage()
		l.History = append(l.History, message)
		if reports(message) {
			for _, call := range message.Calls {
				if tool := l.tool(call.Tool); tool != nil && tool.Spec().Writes {
					t.Admit(tool, []byte(call.Arguments)) // it is only noted, so it needs no answer
				}
			}
			return l.readReport(message), nil
		}
		told := t.Told
		l.answer(ctx, message.Calls)
		if told || ctx.Err() != nil {
			return nil, nil
		}
		if err := l.Save(ctx); err != nil {
			return nil, err
		}
	}
}

func (l *Loop) ask(ctx context.Context, component trace.Component, round int, history []Message, tools []Spec) (Message, error) {
	purpose := trace.Purpose{Turn: l.Turn, Run: int64(l.Tracker.Run), Component: component, Round: round, For: l.For}
	message, tokens, err := l.Driver.Converse(ctx, purpose, history, tools)
	if tokens != nil {
		l.Tracker.log(Step{Event: ModelCall, Component: component, Round: round, Tokens: *tokens})
	}
	if err != nil {
		l.Faults = append(l.Faults, err)
		return message, fmt.Errorf("%w: %w", errDriver, err)
	}
	message.Role, message.Calls = Assistant, message.Calls[:min(len(message.Calls), maxParallel)]
	for i, call := range message.Calls {
		taken := slices.ContainsFunc(message.Calls[:i], func(earlier Call) bool { return earlier.ID == call.ID })
		if call.ID == "" || taken {
			message.Calls[i].ID = "call_" + strconv.Itoa(len(l.History)) + "_" + strconv.Itoa(i)
		}
	}
	return message, nil
}

func (l *Loop) tool(name string) Tool {
	if i := slices.IndexFunc(l.Tools, func(t Tool) bool { return t.Spec().Name == name }); i >= 0 {
		return l.Tools[i]
	}
	return nil
}

// answer admits a message's calls in order, runs those admitted side by side,
// and records them in order.
func (l *Loop) answer(ctx context.Context, calls []Call) {
	type outcome struct {
		ticket *Ticket
		view   View
		result Result
		err    error
	}
	outcomes := make([]outcome, len(calls))
	var running sync.WaitGroup
	for i, call := range calls {
		tool, o := l.tool(call.Tool), &outcomes[i]
		o.ticket, o.view = l.Tracker.Admit(tool, []byte(call.Arguments))
		if o.ticket != nil {
			running.Go(func() {
				defer func() {
					if cause := recover(); cause != nil {
						o.err = fmt.Errorf("panic: %v", cause)
					}
				}()
				o.result, o.err = tool.Run(ctx, o.ticket.Input)
			})
		}
	}
	running.Wait()
	for i, o := range outcomes {
		if o.err != nil {
			l.Faults = append(l.Faults, fmt.Errorf("%s: %w", calls[i].Tool, o.err))
		}
		if o.ticket != nil {
			o.view = l.Tracker.Record(o.ticket, o.result, o.err, l.Now())
		}
		l.History = append(l.History, Message{Role: Harness, Answers: calls[i].ID, Content: encode(o.view)})
	}
}
