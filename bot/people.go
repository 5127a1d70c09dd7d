package bot

import (
	"cmp"
	"context"
	"slices"

	"larkgate/internal/chat"
	"larkgate/internal/project"
)

// meet returns the person behind a mention or a member list, and remembers a
// name that the bot did not have. An outsider's message teaches it nothing.
func (t *turn) meet(seen chat.User) chat.Person {
	person, known := t.people.Identify(seen.OpenID)
	learnsName := person.Name == "" && seen.Name != ""
	if !known || learnsName {
		person.Name = seen.Name
		t.people = t.people.With(person)
		if len(t.visible) > 0 || t.Staff.MayCreate(t.speaker) {
			t.learnt = append(t.learnt, person)
		}
	}
	return person
}

func (t *turn) learn(person chat.Person) {
	t.people, t.learnt = t.people.With(person), append(t.learnt, person)
	if person.ID == t.speaker.ID {
		t.speaker = person
	}
}

// meetSpeaker makes sure that the speaker is stored, with a name if Feishu gives one.
func (t *turn) meetSpeaker(ctx context.Context) {
	if _, known := t.people.Get(t.speaker.ID); known && t.speaker.Name != "" {
		return
	}
	person := t.speaker
	var err error
	person.Name, err = through(ctx, t, t.bot.Gates.Messages, func() (string, error) { return t.bot.Feishu.Name(ctx, person.OpenID) })
	if err != nil {
		t.bot.Log.Warn("name not read from the contact API", "turn", t.event.ID, "error", err)
	}
	t.learn(person)
}

// savePeople adds what was learnt to each person as they are stored now, which
// another turn may have changed meanwhile.
func (t *turn) savePeople(ctx context.Context) error {
	if len(t.learnt) == 0 {
		return nil
	}
	stored, err := t.holdPeople(ctx)
	if err != nil {
		return err
	}
	merged := map[chat.PersonID]chat.Person{}
	for _, learnt := range t.learnt {
		person, known := merged[learnt.ID]
		if !known {
			person, known = stored.Get(learnt.ID)
		}
		if !known {
			person = learnt
		}
		person.Name = cmp.Or(person.Name, learnt.Name)
		for _, alias := range learnt.Aliases {
			if !slices.Contains(person.Aliases, alias) {
				person.Aliases = append(slices.Clip(person.Aliases), alias)
			}
		}
		merged[person.ID] = person
		if err := t.tx.SavePerson(ctx, person); err != nil {
			return err
		}
	}
	return nil
}

// holdPeople returns the directory, and keeps other turns from changing it.
func (t *turn) holdPeople(ctx context.Context) (*chat.People, error) {
	if _, err := t.tx.Value(ctx, project.PeopleKey); err != nil {
		return nil, err
	}
	return t.tx.People(ctx)
}

// amend changes one stored person.
func (t *turn) amend(ctx context.Context, id chat.PersonID, change func(*chat.Person)) error {
	people, err := t.holdPeople(ctx)
	if err != nil {
		return err
	}
	person, _ := people.Get(id)
	change(&person)
	return t.tx.SavePerson(ctx, person)
}

func (t *turn) claimed() bool { return t.Staff.Claimed(t.people) }
