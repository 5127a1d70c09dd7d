package project

import (
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// Digest is when a project's digest is posted: a time and the days, such as
// "09:00 mon-fri". The days are as cron spells them.
type Digest string

// Next returns the first time after t, in t's zone, or zero if the schedule cannot be read.
func (d Digest) Next(t time.Time) time.Time {
	clock, days, _ := strings.Cut(string(d), " ")
	at, err := time.Parse("15:04", clock)
	if err != nil {
		return time.Time{}
	}
	if days == "daily" {
		days = "*"
	}
	schedule, err := cron.ParseStandard(at.Format("4 15") + " * * " + days)
	if err != nil {
		return time.Time{}
	}
	return schedule.Next(t)
}
