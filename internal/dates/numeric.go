package dates

import (
	"strconv"
	"time"
)

var numeric = []rule{
	newRule(`(\d{4})[-/.· ](\d{1,2})[-/.· ](\d{1,2})(?:t\d\d:\d\d(?::\d\d)?)?[日号]?`, yearFirst),
	newRule(`(20\d\d)(\d\d)(\d\d)`, yearFirst),
	newRule(`(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})`, yearLast),
	newRule(`(\d{1,2})[-/.·](\d{1,2})[日号]?`, func(g []string, today time.Time) Match {
		return inYear(today, 0, atoi(g[1]), atoi(g[2]))
	}),
}

func yearFirst(g []string, _ time.Time) Match { return exact(atoi(g[1]), atoi(g[2]), atoi(g[3])) }

// yearLast reads only what has one reading: 01/02/2027 has two.
func yearLast(g []string, _ time.Time) Match {
	a, b, year := atoi(g[1]), atoi(g[2]), atoi(g[3])
	switch {
	case a > 12:
		return exact(year, b, a)
	case b > 12 || a == b:
		return exact(year, a, b)
	}
	return Match{}
}

func atoi(s string) int {
	n, _ := strconv.Atoi(s)
	return n
}
