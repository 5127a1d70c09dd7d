package handoff

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/render/phrase"
)

// held returns a message with its project held, so that answers to it come
// one at a time.
func (s Service) held(ctx context.Context, id ID) (*Message, error) {
	m, err := s.Repo.Message(ctx, id)
	if err != nil {
		return nil, err
	}
	if _, err := s.Ops.Repo.Project(ctx, m.Project); err != nil {
		return nil, err
	}
	return s.Repo.Message(ctx, id)
}

// Received returns a message that waits for the person. To anyone who was not
// sent it, or has since lost the role, it is refused as if it did not exist.
func (s Service) Received(ctx context.Context, id ID, by chat.PersonID) (*Message, error) {
	hidden := action.Refuse(action.Denied, phrase.Of("refusal.not_recipient"))
	m, err := s.held(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return nil, hidden
	}
	if err != nil {
		return nil, err
	}
	p, people, err := s.Ops.Setting(ctx, m.Project)
	if err != nil && action.AsRefusal(err) == nil {
		return nil, err
	}
	if err == nil {
		m.Follow(&p, people)
	}
	switch {
	case err != nil, !slices.Contains(people.Present(m.To), by), !m.reaches(&p, by):
		return nil, hidden
	case m.State == Accepted && m.Holder != by:
		return nil, action.Refuse(action.Unneeded, phrase.Of("refusal.taken").With("person", people.Name(m.Holder)))
	case !m.WaitsFor(by):
		return nil, action.Refuse(action.Unneeded, phrase.Of("refusal.message_closed"))
	}
	return m, nil
}

// Answer carries out a recipient's answer, and returns the message that it
// sent in reply, or the accepted one.
func (s Service) Answer(ctx context.Context, id ID, by chat.PersonID, answer Answer, words string) (*Message, error) {
	m, err := s.Received(ctx, id, by)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(m.Interaction.Answers(), answer) {
		return nil, action.Refuse(action.Invalid, phrase.Of("refusal.not_recipient"))
	}
	if answer == Accept {
		return m, s.accept(ctx, m, by, words)
	}

	words = strings.TrimSpace(words)
	interaction, part := m.Interaction.reply(answer)
	if words == "" && answer != Pass && answer != Finish {
		return nil, action.Need(part, phrase.Of("refusal.say_why"))
	}
	slots := action.Slots{project.ItemSlot: string(m.Item), project.InteractionSlot: string(interaction), project.FromRoleSlot: string(m.ToRole), project.InReplyToSlot: m.ID.String()}
	if answer == AskMore {
		slots[project.PersonSlot], slots[project.ToRoleSlot] = string(m.From), string(m.FromRole)
	}
	// A second click on the same button must not ask the same thing twice.
	thread, err := s.Repo.Thread(ctx, m.Item)
	if err != nil {
		return nil, err
	}
	for _, sent := range thread {
		same := sent.From == by && sent.Interaction == interaction && sent.Part(part).Text == words
		if same && sent.ID > m.ID && sent.State != Closed {
			return nil, action.Refuse(action.Unneeded, phrase.Of("refusal.already_waiting").With("message", sent.ID.String()).Nest("role", sent.ToRole.Label()))
		}
	}
	step := action.Step{Operation: RoleMessageSend, Project: m.Project, Slots: slots.With(part, words)}
	return s.Send(ctx, action.Call{Step: step, Actor: by, Now: s.Now, Lang: m.Lang})
}

// accept gives the message to the first recipient who takes it. A verdict is
// still awaited after that; anything else has had its answer.
func (s Service) accept(ctx context.Context, m *Message, by chat.PersonID, words string) error {
	if m.State == Accepted {
		return action.Refuse(action.Unneeded, phrase.Of("refusal.already_accepted"))
	}
	m.State, m.Holder = Accepted, by
	if !slices.Contains(m.Interaction.Answers(), Pass) {
		m.WakeAt = time.Time{}
	}
	if err := s.record(ctx, m, ChangedEvent, Entry{Kind: Acknowledged, By: by, Text: words}); err != nil || m.Interaction.ExpectsAnswer() {
		return err
	}
	return s.close(ctx, m, by)
}

// Remark enters a recipient's blocker or note. The sender hears of a blocker.
func (s Service) Remark(ctx context.Context, m *Message, e Entry) error {
	entries, err := s.Repo.Entries(ctx, m.Item)
	if err != nil {
		return err
	}
	if len(entriesOf(m, entries, Blocker, Note)) >= MaxHops {
		return s.halt(ctx, m, e.By, hopLimit())
	}
	if e.Kind == Blocker {
		return s.record(ctx, m, BlockedEvent, e)
	}
	return s.record(ctx, m, ChangedEvent, e)
}

// Due lists the messages that are due their delivery, a reminder or an escalation.
func (s Service) Due(ctx context.Context) ([]ID, error) { return s.Repo.DueMessages(ctx, s.Now) }

// Tick delivers a note to oneself when it is due. It reminds the recipients of
// an unanswered request once, and after that escalates it once.
func (s Service) Tick(ctx context.Context, id ID) error {
	m, err := s.held(ctx, id)
	if err != nil || m.WakeAt.IsZero() || s.Now.Before(m.WakeAt) {
		return err
	}
	m.WakeAt = time.Time{}
	item, err := s.Ops.Repo.Item(ctx, m.Item)
	switch {
	case err != nil:
		return err
	case item.Deleted:
		return s.close(ctx, m, "")
	case m.State == Scheduled:
		m.State = Open
		return s.record(ctx, m, SentEvent, Entry{Kind: Reminder})
	case !m.Reminded:
		// An escalation has nowhere further to go.
		m.Reminded = true
		if m.Interaction != Escalation {
			m.WakeAt = s.Now.Add(Patience)
		}
		return s.record(ctx, m, RemindedEvent, Entry{Kind: Reminder})
	}
	return s.record(ctx, m, EscalatedEvent, Entry{Kind: Escalated})
}

// CloseThread closes what is still open about an item, if that has been deleted.
func (s Service) CloseThread(ctx context.Context, id project.ItemID) error {
	item, err := s.Ops.Repo.Item(ctx, id)
	if errors.Is(err, project.ErrNotFound) {
		return nil // a step may make something that is no item, such as a reminder
	}
	if err != nil || !item.Deleted {
		return err
	}
	if _, err := s.Ops.Repo.Project(ctx, item.Project); err != nil { // holds it, as an answer does
		return err
	}
	thread, err := s.Repo.Thread(ctx, id)
	for _, m := range thread {
		if m.State != Closed {
			err = errors.Join(err, s.close(ctx, m, ""))
		}
	}
	return err
}

// Setbacks lists what holds up the messages that the person sent and that are
// still open: blockers, escalations and failed deliveries. People are told of
// these in chat; an agent has to ask.
func (s Service) Setbacks(ctx context.Context, visible project.Projects, person chat.PersonID) ([]Entry, error) {
	open, err := s.Repo.OpenMessages(ctx, visible.IDs())
	if err != nil {
		return nil, err
	}
	var setbacks []Entry
	for _, m := range open {
		if m.From != person {
			continue
		}
		entries, err := s.Repo.Entries(ctx, m.Item)
		if err != nil {
			return nil, err
		}
		setbacks = append(setbacks, entriesOf(m, entries, Blocker, Escalated, Undeliverable)...)
	}
	return setbacks, nil
}

// entriesOf keeps a message's entries of these kinds.
func entriesOf(m *Message, entries []Entry, kinds ...EntryKind) []Entry {
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.Message != m.ID || !slices.Contains(kinds, e.Kind) })
}
