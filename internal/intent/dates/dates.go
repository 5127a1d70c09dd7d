// Package dates reads days as people write them, in Chinese and English.
// Weeks start on Monday, and a day given without its year or month is the next
// such day, today included. Times of day are passed over. An expression is
// taken whole: where a part of it is vague, it names no day at all.
package dates

import (
	"strings"
	"time"
	"unicode/utf8"

	"larkgate/internal/text/fold"
)

// Match is an expression of time found in a text.
type Match struct {
	// Length is how many characters the expression takes.
	Length int
	// From and To bound the days meant, at midnight UTC. Both are zero for a
	// bare duration, and for what is too vague or does not exist (30 February).
	From, To time.Time
	// Days is set for a bare duration, such as "three days". A month counts 30.
	Days int
	// Months is set beside Days where the duration is whole months or years.
	Months int
	// Workdays says that Days counts only Monday to Friday.
	Workdays bool
	// Ago marks a day counted back from today. Its 前 is part of the match,
	// though the speaker may have meant "within": 三天前交.
	Ago bool
}

// Day returns the one day meant, if the expression names exactly one.
func (m Match) Day() (time.Time, bool) { return m.To, !m.To.IsZero() && m.From.Equal(m.To) }

// After shifts a day by a bare duration: later if sign is 1, earlier if it is
// -1. Any other match leaves the day as it is. Public holidays are not known.
func (m Match) After(day time.Time, sign int) time.Time {
	switch {
	case m.Months > 0:
		return addMonths(day, sign*m.Months)
	case m.Workdays:
		return addWorkdays(day, sign*m.Days)
	}
	return day.AddDate(0, 0, sign*m.Days)
}

// longest is the most characters that one expression may take.
const longest = 96

// At reads the expression that folded text starts with. A "by" before it and a
// 之前 after it are left to the caller.
func At(text []rune, now time.Time) (Match, bool) { return at(text, now, ahead) }

// Span reads a folded text that is one whole expression, as a question means it.
// With back, a day or month that lacks its year or week is the latest such one
// up to today. Without, it is as At reads it, except that a month, or a date
// with its month, that passed under three months ago is that past one.
func Span(text []rune, now time.Time, back bool) (from, to time.Time, ok bool) {
	look := nearby
	if back {
		look = behind
	}
	m, ok := at(text, now, look)
	if !ok || m.Length != len(text) || m.To.IsZero() {
		return time.Time{}, time.Time{}, false
	}
	return m.From, m.To, true
}

// Parse reads a text that is one day and nothing else.
func Parse(text string, now time.Time) (time.Time, bool) {
	runes := []rune(strings.TrimSpace(fold.String(text)))
	match, ok := At(runes, now)
	if !ok || strings.Trim(string(runes[match.Length:]), " 之以前。.") != "" {
		return time.Time{}, false
	}
	return match.Day()
}

func at(text []rune, now time.Time, l look) (Match, bool) {
	text = text[:min(len(text), longest)]
	if !mayStart(text) {
		return Match{}, false
	}
	window := string(text)
	r, size := expression(window, viewFrom(now, l), 0)
	r.Length = utf8.RuneCountInString(window[:size])
	return r.Match, size > 0
}
