// Package dates reads days as people write them, in Chinese and English.
// Weeks start on Monday, and a day given without its year or month is the next
// such day, today included. Times of day are passed over.
package dates

import (
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"larkgate/internal/fold"
)

// Match is an expression of time found in a text.
type Match struct {
	// Length is how many characters the expression takes.
	Length int
	// From and To bound the days meant, at midnight UTC. Both are zero for a
	// bare duration, and for what is too vague or does not exist (30 February).
	From, To time.Time
	// Days is set for a bare duration, such as "three days".
	Days int
}

// Day returns the one day meant, if the expression names exactly one.
func (m Match) Day() (time.Time, bool) { return m.To, !m.To.IsZero() && m.From.Equal(m.To) }

// rule reads one shape of expression. Its function gets the pattern's groups.
type rule struct {
	pattern *regexp.Regexp
	read    func(groups []string, today time.Time) Match
}

func newRule(pattern string, read func([]string, time.Time) Match) rule {
	return rule{regexp.MustCompile(`^(?:` + pattern + `)`), read}
}

// longest is the most characters that one expression may take.
const longest = 64

// At reads the expression that folded text starts with.
func At(text []rune, now time.Time) (Match, bool) {
	if len(text) == 0 || !mayStart(text) {
		return Match{}, false
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	window := string(text[:min(len(text), longest)])

	match, size := longestAt(window, today)
	if lead := len(clockBefore.FindString(window)); lead > 0 {
		if later, n := longestAt(window[lead:], today); n > 0 && lead+n > size {
			match, size = later, lead+n
		}
	}
	if size == 0 {
		return Match{}, false
	}
	if _, single := match.Day(); single {
		if n := len(clockAfter.FindString(window[size:])); !splitsWord(window, size+n) {
			size += n
		}
	}
	match.Length = utf8.RuneCountInString(window[:size])
	return match, true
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

func longestAt(text string, today time.Time) (best Match, size int) {
	first, _ := utf8.DecodeRuneInString(text)
	sets := [][]rule{chinese}
	switch {
	case first >= '0' && first <= '9':
		sets = [][]rule{numeric, chinese, english}
	case fold.IsLatin(first):
		sets = [][]rule{english}
	}
	for _, rules := range sets {
		for _, r := range rules {
			groups := r.pattern.FindStringSubmatch(text)
			if groups != nil && len(groups[0]) > size && !splitsWord(text, len(groups[0])) {
				best, size = r.read(groups, today), len(groups[0])
			}
		}
	}
	return best, size
}

// splitsWord reports whether an expression ending at i would cut a word, a
// clock time or a version number in two.
func splitsWord(text string, i int) bool {
	if i >= len(text) || !fold.IsLatin(rune(text[i-1])) {
		return false
	}
	digitFollows := i+1 < len(text) && text[i+1] >= '0' && text[i+1] <= '9'
	return fold.IsLatin(rune(text[i])) || digitFollows && strings.ContainsRune(":.", rune(text[i]))
}

// mayStart spares the patterns most positions of most texts.
func mayStart(text []rune) bool {
	if !fold.IsLatin(text[0]) {
		return strings.ContainsRune(chineseStarts, text[0]) && reachesUnit(text)
	}
	end := 0
	for end < len(text) && text[end] >= 'a' && text[end] <= 'z' {
		end++
	}
	return end == 0 || englishStarts[string(text[:end])]
}

func day(t time.Time) Match { return Match{From: t, To: t} }

func vague([]string, time.Time) Match { return Match{} }

// exact returns that day, or nothing if the calendar lacks it.
func exact(year, month, dom int) Match {
	t := time.Date(year, time.Month(month), dom, 0, 0, 0, 0, time.UTC)
	if int(t.Month()) != month || t.Day() != dom {
		return Match{}
	}
	return day(t)
}

// next returns the first day from today on that passes the test, looking far
// enough to reach any 29 February.
func next(today time.Time, test func(time.Time) bool) Match {
	for i := range 8 * 366 {
		if t := today.AddDate(0, 0, i); test(t) {
			return day(t)
		}
	}
	return Match{}
}

// inYear returns the day in that year, or the next such day if year is 0.
func inYear(today time.Time, year, month, dom int) Match {
	if year != 0 {
		return exact(year, month, dom)
	}
	for year := today.Year(); year <= today.Year()+8; year++ {
		if m := exact(year, month, dom); !m.To.IsZero() && !m.To.Before(today) {
			return m
		}
	}
	return Match{}
}

func nextDayOfMonth(today time.Time, dom int) Match {
	if dom < 1 || dom > 31 {
		return Match{}
	}
	return next(today, func(t time.Time) bool { return t.Day() == dom })
}

// weekday numbers Monday 1 and Sunday 7.
func weekday(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }

func nextWeekday(today time.Time, wd int) time.Time {
	return today.AddDate(0, 0, (wd-weekday(today)+7)%7)
}

// week returns the whole week that many weeks from this one.
func week(today time.Time, offset int) Match {
	monday := today.AddDate(0, 0, 7*offset+1-weekday(today))
	return Match{From: monday, To: monday.AddDate(0, 0, 6)}
}

func inWeek(today time.Time, offset, wd int) Match {
	return day(week(today, offset).From.AddDate(0, 0, wd-1))
}

// month returns the whole month that many months from this one.
func month(today time.Time, offset int) Match {
	first := time.Date(today.Year(), today.Month()+time.Month(offset), 1, 0, 0, 0, 0, time.UTC)
	return Match{From: first, To: first.AddDate(0, 1, -1)}
}

func monthNamed(today time.Time, number int) Match {
	if number < 1 || number > 12 {
		return Match{}
	}
	return month(today, (number-int(today.Month())+12)%12)
}

func inMonth(m Match, dom int) Match { return exact(m.From.Year(), int(m.From.Month()), dom) }

func nthWeekday(m Match, n, wd int) Match {
	t := nextWeekday(m.From, wd).AddDate(0, 0, 7*(n-1))
	if t.After(m.To) || n < 1 {
		return Match{}
	}
	return day(t)
}

// monthsLater keeps to the month's last day where it is shorter.
func monthsLater(from time.Time, n int) Match {
	m := month(from, n)
	return inMonth(m, min(from.Day(), m.To.Day()))
}
