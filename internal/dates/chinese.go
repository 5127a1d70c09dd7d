package dates

import (
	"slices"
	"strings"
	"time"
)

const (
	chineseStarts = "几数今明后大昨前本这下上周星礼月年半元圣国春节尽零〇一二两三四五六七八九十"

	zhNumber  = `(\d{1,3}|[一二两三四五六七八九十]{1,3})`
	zhWeek    = `(?:周|星期|礼拜)`
	zhWeekday = `([一二三四五六日天1-7])`
	zhWhich   = `(本|这|下{1,3}|上)一?个?`
	zhYear    = `(?:(\d{4}|[零〇一二三四五六七八九]{4}|今|明) ?年 ?)?`
	zhClock   = `(?:的? ?(?:上午|下午|中午|晚上|早上|傍晚|凌晨|下班|早|晚))? ?(?:[\d一二两三四五六七八九十]{1,3} ?[点时](?:半|整|[\d零一二三四五六七八九十]{1,3}分?)?|\d{1,2}:\d\d(?::\d\d)?)?`
)

var chinese = []rule{
	newRule(`今[天日晚早]|今儿个?`, func(_ []string, today time.Time) Match { return day(today) }),
	newRule(`明[天日晚早]|明儿个?`, daysAway(1)),
	newRule(`昨[天日晚]|昨儿个?`, daysAway(-1)),
	newRule(`前天`, daysAway(-2)),
	newRule(`(大*)后[天日]`, func(g []string, today time.Time) Match {
		return day(today.AddDate(0, 0, 2+len([]rune(g[1]))))
	}),
	newRule(zhWeek+zhWeekday, func(g []string, today time.Time) Match {
		return day(nextWeekday(today, zhWeekdayNumber(g[1])))
	}),
	newRule(zhWhich+zhWeek+`的?`+zhWeek+`?`+zhWeekday, func(g []string, today time.Time) Match {
		return inWeek(today, zhOffset(g[1]), zhWeekdayNumber(g[2]))
	}),
	newRule(zhWhich+zhWeek, func(g []string, today time.Time) Match { return week(today, zhOffset(g[1])) }),
	newRule(`(?:`+zhWhich+`)?周末`, func(g []string, today time.Time) Match {
		return Match{From: inWeek(today, zhOffset(g[1]), 6).From, To: week(today, zhOffset(g[1])).To}
	}),
	newRule(zhWhich+`月`, func(g []string, today time.Time) Match { return month(today, zhOffset(g[1])) }),
	newRule(`(?:`+zhWhich+`月?)?月[底末]`, func(g []string, today time.Time) Match {
		return day(month(today, zhOffset(g[1])).To)
	}),
	newRule(zhWhich+`月的?`+zhNumber+` ?[号日]`, func(g []string, today time.Time) Match {
		return inMonth(month(today, zhOffset(g[1])), Number(g[2]))
	}),
	newRule(zhYear+zhNumber+` ?月份? ?`+zhNumber+`(?: ?[号日])?`, func(g []string, today time.Time) Match {
		return inYear(today, zhYearNumber(g[1], today), Number(g[2]), Number(g[3]))
	}),
	newRule(zhYear+zhNumber+` ?月(份|月?[底末])?`, func(g []string, today time.Time) Match {
		whole := monthNamed(today, Number(g[2]))
		if year := zhYearNumber(g[1], today); year != 0 && !whole.To.IsZero() {
			whole = month(exact(year, Number(g[2]), 1).From, 0)
		}
		if g[3] == "" || g[3] == "份" {
			return whole
		}
		return day(whole.To)
	}),
	newRule(`(?:`+zhWhich+`|`+zhNumber+`)月份?的?第`+zhNumber+`个`+zhWeek+zhWeekday, func(g []string, today time.Time) Match {
		whole := month(today, zhOffset(g[1]))
		if g[2] != "" {
			whole = monthNamed(today, Number(g[2]))
		}
		return nthWeekday(whole, Number(g[3]), zhWeekdayNumber(g[4]))
	}),
	newRule(zhNumber+` ?[号日]`, func(g []string, today time.Time) Match { return nextDayOfMonth(today, Number(g[1])) }),
	newRule(zhNumber+` ?个?(天|周|星期|礼拜|月)[之以]?[后内]`, func(g []string, today time.Time) Match {
		if g[2] == "月" {
			return monthsLater(today, Number(g[1]))
		}
		return day(today.AddDate(0, 0, zhDays(g[1], g[2])))
	}),
	newRule(zhNumber+` ?(天|周|个?星期|个?礼拜)`, func(g []string, _ time.Time) Match { return Match{Days: zhDays(g[1], g[2])} }),
	newRule(`半个?月[之以]?[后内]`, daysAway(15)),
	newRule(`(?:今年?)?年[底末]`, func(_ []string, today time.Time) Match { return exact(today.Year(), 12, 31) }),
	newRule(`元旦`, yearly(1, 1)),
	newRule(`国庆节?`, yearly(10, 1)),
	newRule(`圣诞节?`, yearly(12, 25)),
	newRule(`(?:元旦|国庆节?|圣诞节?|春节|节|年)[之以]?后|[几数][天周]|春节|节前|年前|年初|明年|`+
		`(?:`+zhWhich+`月?|`+zhNumber+`)?月(?:初|中旬?|[上下]旬)|`+zhNumber+` ?个工作日[之以]?[后内]?`, vague),
}

// reachesUnit reports whether a unit of time comes before any character that no date has.
func reachesUnit(text []rune) bool {
	for _, r := range text[:min(len(text), longest)] {
		if strings.ContainsRune("天日晚早儿周期拜月年号旦庆诞节", r) {
			return true
		}
		if !strings.ContainsRune(chineseStarts+"个工作 ", r) {
			break
		}
	}
	return false
}

func daysAway(n int) func([]string, time.Time) Match {
	return func(_ []string, today time.Time) Match { return day(today.AddDate(0, 0, n)) }
}

func yearly(month, dom int) func([]string, time.Time) Match {
	return func(_ []string, today time.Time) Match { return inYear(today, 0, month, dom) }
}

func zhOffset(which string) int { return strings.Count(which, "下") - strings.Count(which, "上") }

func zhDays(number, unit string) int {
	if unit == "天" {
		return Number(number)
	}
	return 7 * Number(number)
}

func zhWeekdayNumber(name string) int {
	if name == "日" || name == "天" {
		return 7
	}
	return Number(name)
}

func zhYearNumber(year string, today time.Time) int {
	switch year {
	case "今":
		return today.Year()
	case "明":
		return today.Year() + 1
	}
	return Number(year)
}

// Number reads digits, or Chinese numerals below a hundred or given digit by
// digit. It returns 0 for anything else.
func Number(text string) int {
	if n := atoi(text); n != 0 {
		return n
	}
	tens, units := 0, 0
	for _, r := range strings.NewReplacer("两", "二", "〇", "零").Replace(text) {
		digit := slices.Index([]rune("零一二三四五六七八九十"), r)
		switch digit {
		case -1:
			return 0
		case 10:
			tens, units = max(units, 1), 0
		default:
			units = units*10 + digit
		}
	}
	return tens*10 + units
}
