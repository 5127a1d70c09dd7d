package dates

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	cardinals = strings.Fields(`one two three four five six seven eight nine ten eleven twelve thirteen
		fourteen fifteen sixteen seventeen eighteen nineteen`)
	ordinals = strings.Fields(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh
		twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`)
	months   = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")
	weekdays = strings.Fields("mon tue wed thu fri sat sun")

	// Teens come first: an alternation takes the first branch that fits.
	enCardinal = `(?:(?:twenty|thirty|forty|fifty)(?:[- ](?:` + anyOf(cardinals[:9]) + `))?|` + anyOf(cardinals[9:]) + `|` + anyOf(cardinals[:9]) + `)`
	enOrdinal  = `(?:\d{1,2}(?:st|nd|rd|th)|twentieth|thirtieth|(?:(?:twenty|thirty)[- ])?(?:` + anyOf(ordinals) + `))`
	enDay      = `(` + enOrdinal + `|\d{1,2}|` + enCardinal + `)`
	enCount    = `(\d{1,3}|an?|` + enCardinal + `)`
	enClock    = `(?:(?:a )?(?:quarter|half|` + enCardinal + ` minutes) (?:to|past) )?(?:\d{1,2}(?:[:.]\d\d){0,2}|noon|midnight|` +
		enCardinal + `(?:[- ]` + enCardinal + `)?)(?: minutes| ?[ap]\.?m| o'clock)?`
)

const (
	enMonth   = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember|t)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
	enWeekday = `(mon(?:day)?|tue(?:sday|s)?|wed(?:nesday)?|thu(?:rsday|rs|r)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?)`
	enWhich   = `(this|next|last|the following|the next)`
	enYear    = `(?:\.?,? (\d{4}))?`
	enPart    = `(?:in the )?(?:early |late )?(?:morning|afternoon|evening|night|eod)`
	enNamed   = `(today|tonight|tomorrow|tmrw?|yesterday|now)`
	enUnit    = `(day|week|month)s?`
)

var (
	clockBefore = regexp.MustCompile(`^(?:` + enClock + `(?: ` + enPart + `)?|eod),? (?:on )?`)
	clockAfter  = func() *regexp.Regexp {
		pattern := regexp.MustCompile(`^(?:(?: ` + enPart + `)?(?:(?:,| -)? (?:at )?` + enClock + `)?(?: ` + enPart + `)?|` + zhClock + `)`)
		pattern.Longest()
		return pattern
	}()
	// englishStarts are the words that an expression can start with.
	englishStarts = func() map[string]bool {
		starts := map[string]bool{}
		for _, word := range slices.Concat(cardinals, ordinals, months, weekdays, strings.Fields(`
			january february march april june july august sept september october november december
			monday tues tuesday wednesday thur thurs thursday friday saturday sunday
			today tonight tomorrow tmr tmrw yesterday twenty thirty forty fifty twentieth thirtieth
			this next last the coming end eod eow eom eoy in within a an day noon midnight half quarter early mid christmas new`)) {
			starts[word] = true
		}
		return starts
	}()
)

var english = []rule{
	newRule(`(?:(?:the )?end of )?(today|tonight|tomorrow|tmrw?|yesterday)`, func(g []string, today time.Time) Match {
		return day(namedDay(g[1], today))
	}),
	newRule(`(?:the )?(?:end of (?:the )?day|eod)|this (?:morning|afternoon|evening)`, daysAway(0)),
	newRule(`(?:the )?day after tomorrow`, daysAway(2)),
	newRule(`(?:(?:this )?coming |this )?`+enWeekday, func(g []string, today time.Time) Match {
		return day(nextWeekday(today, weekdayNumber(g[1])))
	}),
	newRule(`(next|last) `+enWeekday, whichWeekday(1, 2)),
	newRule(enWhich+` week,? (?:on )?`+enWeekday, whichWeekday(1, 2)),
	newRule(enWeekday+`,? (?:of )?`+enWhich+` week`, whichWeekday(2, 1)),
	newRule(enWhich+` week`, func(g []string, today time.Time) Match { return week(today, enOffset(g[1])) }),
	newRule(enWhich+` month`, func(g []string, today time.Time) Match { return month(today, enOffset(g[1])) }),
	newRule(`(?:the )?end of (?:`+enWhich+` |the )?month|eom`, func(g []string, today time.Time) Match {
		return day(month(today, enOffset(g[1])).To)
	}),
	newRule(`(?:the )?end of `+enMonth, func(g []string, today time.Time) Match {
		return day(monthNamed(today, monthNumber(g[1])).To)
	}),
	newRule(`(?:the )?end of (?:the |this )?year|eoy`, yearly(12, 31)),
	newRule(`christmas(?: day)?`, yearly(12, 25)),
	newRule(`new year'?s day`, yearly(1, 1)),
	newRule(`(?:the )?end of (?:`+enWhich+` |the )?(?:week|quarter|sprint)|eow|`+enWhich+` (?:weekend|year|quarter|sprint)|`+
		`(?:early|mid)[- ](?:`+enMonth+`|next \w+)`, vague),
	newRule(`(?:`+enWeekday+`,? )?(?:next )?`+enMonth+`\.? ?(?:the )?`+enDay+enYear, func(g []string, today time.Time) Match {
		return onWeekday(inYear(today, atoi(g[4]), monthNumber(g[2]), enNumber(g[3])), g[1])
	}),
	newRule(`(?:`+enWeekday+`,? )?(?:next |the )?`+enDay+`(?:\.? | of |-)`+enMonth+enYear, func(g []string, today time.Time) Match {
		return onWeekday(inYear(today, atoi(g[4]), monthNumber(g[3]), enNumber(g[2])), g[1])
	}),
	newRule(`next (\d{1,2})/(\d{1,2})`, func(g []string, today time.Time) Match {
		return inYear(today.AddDate(0, 0, 1), 0, atoi(g[1]), atoi(g[2]))
	}),
	newRule(`the (\d{1,2})(?:st|nd|rd|th)`, func(g []string, today time.Time) Match { return nextDayOfMonth(today, atoi(g[1])) }),
	newRule(enWeekday+`,? (?:the )?(`+enOrdinal+`|\d{1,2})`, func(g []string, today time.Time) Match {
		wd, dom := weekdayNumber(g[1]), enNumber(g[2])
		return next(today, func(t time.Time) bool { return t.Day() == dom && weekday(t) == wd })
	}),
	newRule(enWeekday+` \d{1,2} ?[ap]m`, func(g []string, today time.Time) Match {
		return day(nextWeekday(today, weekdayNumber(g[1])))
	}),
	newRule(`(?:the )?(`+enOrdinal+`) of `+enWhich+` month`, func(g []string, today time.Time) Match {
		return inMonth(month(today, enOffset(g[2])), enNumber(g[1]))
	}),
	newRule(`(?:the )?(`+enOrdinal+`) `+enWeekday+` (?:of|in) (?:`+enWhich+` month|`+enMonth+`)`, func(g []string, today time.Time) Match {
		whole := month(today, enOffset(g[3]))
		if g[4] != "" {
			whole = monthNamed(today, monthNumber(g[4]))
		}
		return nthWeekday(whole, enNumber(g[1]), weekdayNumber(g[2]))
	}),
	newRule(`(?:with)?in `+enCount+` `+enUnit, func(g []string, today time.Time) Match { return after(today, g[1], g[2]) }),
	newRule(`(?:`+enWeekday+`,? )?`+enCount+` `+enUnit+` (?:later|(?:from|after) (?:`+enNamed+`|`+enWeekday+`|`+enMonth+` `+enDay+`))`,
		func(g []string, today time.Time) Match {
			from := namedDay(g[4], today)
			if g[5] != "" {
				from = nextWeekday(today, weekdayNumber(g[5]))
			} else if g[6] != "" {
				from = inYear(today, 0, monthNumber(g[6]), enNumber(g[7])).To
			}
			return onWeekday(after(from, g[2], g[3]), g[1])
		}),
	newRule(enCount+` `+enWeekday+`s? (?:later|from now)`, func(g []string, today time.Time) Match {
		return day(nextWeekday(today.AddDate(0, 0, 1), weekdayNumber(g[2])).AddDate(0, 0, 7*(enNumber(g[1])-1)))
	}),
	newRule(enCount+` (?:more )?(day|week)s?`, func(g []string, _ time.Time) Match { return Match{Days: enDays(g[1], g[2])} }),
}

func anyOf(words []string) string { return strings.Join(words, "|") }

func whichWeekday(which, name int) func([]string, time.Time) Match {
	return func(g []string, today time.Time) Match {
		return inWeek(today, enOffset(g[which]), weekdayNumber(g[name]))
	}
}

// onWeekday drops a date that contradicts the weekday written beside it.
func onWeekday(m Match, name string) Match {
	if name != "" && weekday(m.To) != weekdayNumber(name) {
		return Match{}
	}
	return m
}

func namedDay(name string, today time.Time) time.Time {
	switch name {
	case "tomorrow", "tmr", "tmrw":
		return today.AddDate(0, 0, 1)
	case "yesterday":
		return today.AddDate(0, 0, -1)
	}
	return today
}

func after(from time.Time, count, unit string) Match {
	switch {
	case from.IsZero():
		return Match{}
	case unit == "month":
		return monthsLater(from, enNumber(count))
	}
	return day(from.AddDate(0, 0, enDays(count, unit)))
}

func enDays(count, unit string) int {
	if unit == "week" {
		return 7 * enNumber(count)
	}
	return enNumber(count)
}

func enOffset(which string) int {
	switch which {
	case "", "this":
		return 0
	case "last":
		return -1
	}
	return 1
}

func monthNumber(name string) int   { return slices.Index(months, name[:3]) + 1 }
func weekdayNumber(name string) int { return slices.Index(weekdays, name[:3]) + 1 }

// enNumber reads "3", "3rd", "a", "three" or "twenty-third".
func enNumber(text string) int {
	n := atoi(strings.TrimRight(text, "stndrh"))
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '-' }) {
		switch {
		case word == "a" || word == "an":
			n++
		case strings.HasPrefix(word, "twent"):
			n += 20
		case word == "thirty" || word == "thirtieth":
			n += 30
		case word == "forty":
			n += 40
		case word == "fifty":
			n += 50
		default:
			n += max(slices.Index(cardinals, word), slices.Index(ordinals, word)) + 1
		}
	}
	return n
}
