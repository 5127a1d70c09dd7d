package remindercard

import (
	"context"
	"slices"

	"larkgate/internal/chat"
	"larkgate/internal/reminder"
	"larkgate/render/phrase"
)

// Sweep is the txn.Deadlines of reminders. It goes by setter, so that one whose
// items were closed in bulk gets one notice.
type Sweep struct{ Card }

// Due lists those who have set a reminder that is to come now, or to stop.
func (s Sweep) Due(ctx context.Context) ([]chat.PersonID, error) {
	upcoming, err := s.Reminders.Repo.UpcomingReminders(ctx)
	var setters []chat.PersonID
	for _, r := range upcoming {
		if !r.Next.After(s.Now) || r.Obstacle(s.Snapshot) != "" {
			setters = append(setters, r.Setter)
		}
	}
	slices.Sort(setters)
	return slices.Compact(setters), err
}

// Tick fires or stops the setter's reminders. It holds them, so another instance finds the work done.
func (s Sweep) Tick(ctx context.Context, setter chat.PersonID) error {
	waiting, err := s.Reminders.Repo.RemindersSetBy(ctx, setter)
	if err != nil {
		return err
	}
	var stopped []*reminder.Reminder
	for _, r := range waiting {
		switch obstacle := r.Obstacle(s.Snapshot); {
		case obstacle != "":
			stopped, err = append(stopped, r), s.Reminders.Stop(ctx, r, obstacle, "")
		case !r.Next.After(s.Now):
			err = s.Reminders.Fire(ctx, r)
		}
		if err != nil {
			return err
		}
	}
	if len(stopped) > 0 {
		lines := phrase.Each(stopped, func(r *reminder.Reminder) phrase.Phrase {
			return s.about(r, "reminder.line.stopped").Nest("why", s.about(r, "reminder.stop."+string(r.Stopped)))
		})
		notice := phrase.Of("reminder.notice_stopped").Count("n", len(lines)).Nest("reminders", lines...)
		s.Tell(ctx, stopped[0].Lang, keyOf(stopped[0])+"/stopped", notice, setter)
	}
	return nil
}
