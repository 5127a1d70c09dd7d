// Package event is the registry of what the program announces to itself once a
// change has committed. An event holds IDs and states only: a listener that
// wants more reads it, under its own permissions.
package event

import "fmt"

// Type names a kind of event.
type Type string

// The events.
const (
	PlanChanged       Type = "plan.changed"
	ApprovalRequested Type = "plan.approval_requested"
	StepDone          Type = "plan.step_done" // and nothing else has changed
	PlanSettled       Type = "plan.settled"   // it has stopped running, for good or for now
	OutcomeUnknown    Type = "plan.outcome_unknown"
	PlanReminded      Type = "plan.reminded"
	RunChanged        Type = "run.changed"
	BurstGrew         Type = "signal.burst_grew"
	MessageSent       Type = "message.sent"
	MessageChanged    Type = "message.changed"
	MessageReminded   Type = "message.reminded"
	MessageEscalated  Type = "message.escalated"
	MessageBlocked    Type = "message.blocked"
)

// versions holds each type's current payload version.
var versions = map[Type]int{
	PlanChanged: 1, ApprovalRequested: 1, StepDone: 1, PlanSettled: 1, PlanReminded: 1,
	MessageSent: 1, MessageChanged: 1, MessageReminded: 1, MessageEscalated: 1, MessageBlocked: 1,
	OutcomeUnknown: 1, RunChanged: 1, BurstGrew: 1,
}

// Event is the whole of an event's payload.
type Event struct {
	Type    Type `json:"type"`
	Version int  `json:"version"`
	// Subject is what a live card shows, such as the plan "P-12" or the role message "M-3".
	Subject string `json:"subject"`
	// Sequence is the subject's version once the change was made.
	Sequence int64  `json:"sequence"`
	State    string `json:"state"`
	// Step is the number of the step that has just had its effect, counting from 1.
	Step int `json:"step,omitempty"`
}

// New returns an event of the type's current version.
func New(t Type, subject string, sequence int64, state string) Event {
	return Event{Type: t, Version: versions[t], Subject: subject, Sequence: sequence, State: state}
}

// Check refuses an event that this program does not know how to read.
func (e Event) Check() error {
	if known := versions[e.Type]; known == 0 || e.Version < 1 || e.Version > known {
		return fmt.Errorf("event %s version %d is not registered", e.Type, e.Version)
	}
	return nil
}

// Publisher queues events, to go out when its transaction has committed.
type Publisher interface {
	Publish(e Event)
}
