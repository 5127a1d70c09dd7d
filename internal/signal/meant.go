package signal

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"larkgate/internal/text/fold"
	"larkgate/internal/text/search"
)

const (
	nounZH = `(?:告警|报警|警报|预警|警告|信号)`
	nounEN = `(?:alert|alarm|signal|warning|incident)`
	// recencyZH and recencyEN are the words that point back at something just seen.
	recencyZH = `刚才|刚刚|方才|刚|上面|上边|前面|上一?[个条次]|最新|最后|最近一[个条次]`
	recencyEN = `last|latest|newest|previous|above`
	comesZH   = `出现|收到|触发|推送|发出|发生|发|报|来|有`
)

var (
	nouns = strings.FieldsFunc(nounZH+nounEN, func(r rune) bool { return !unicode.IsLetter(r) })
	// pointing matches "this alert" and its like.
	pointing = regexp.MustCompile(`(?:[这那该此]|` + recencyZH + `)(?:[一个条次的这那]|群里|` + comesZH + `)*` + nounZH +
		`|\b(?:this|that|the|` + recencyEN + `) (?:most recent |new )?` + nounEN + `\b`)
	several = regexp.MustCompile(`[这那](?:些|几|么多)|\b` + nounEN + `s\b`)
	noun    = regexp.MustCompile(nounZH + `|\b` + nounEN + `s?\b|\bfiring\b`)
	// framing matches the words around a question about an alert that say nothing of its subject.
	framing = regexp.MustCompile(`(?:会|又|有|出现|收到|触发|产生)*` + nounZH + `|` + recencyZH + `|[这那](?:一?[条次]|些|几[个条]|么多|是)|[会又]?[这那]样|` +
		`第.{1,2}[个条]|导致|引起|造成|根因|啥|(?:怎么|如何|咋)(?:处理|解决|办|弄)|\b(?:` + nounEN + `s?|` + recencyEN +
		`|fir(?:e|ed|ing)|trigger(?:ed)?|caused|happen(?:ed|ing)?|go(?:ing)? off|went off|look (?:into|at)|check|handle|fix|do about|just|now|got|these|those|many|with|wrong|recent)\b`)
)

// Ref names a stored signal.
func (s Signal) Ref() string {
	return string(s.Source) + "/" + s.Key + "/" + strconv.FormatInt(s.Received.UnixMilli(), 10)
}

// Named reports whether a text speaks of alerts as such.
func Named(text string) bool { return noun.MatchString(fold.String(text)) }

// PointedAt reports whether a text says "this alert", "the last alert" or the like.
func PointedAt(text string) bool {
	text = fold.String(text)
	return fold.HasAny(text, nouns...) && pointing.MatchString(text)
}

// Subject returns a question without the words that only say that it is about an alert.
func Subject(question string) string {
	return framing.ReplaceAllString(pointing.ReplaceAllString(fold.String(question), " "), " ")
}

// quotedRunes is how much of a signal's line every card and list shows.
const quotedRunes = 120

// Quoted returns the signals that a message shows.
func Quoted(message string, signals []Signal) []Signal {
	message = strings.Join(strings.Fields(message), " ")
	return slices.DeleteFunc(slices.Clone(signals), func(s Signal) bool {
		line := []rune(s.Line())
		return len(line) == 0 || !strings.Contains(message, string(line[:min(len(line), quotedRunes)]))
	})
}

// Shown is the signals that someone saw together, the newest first.
type Shown struct {
	Signals []Signal
	// InView is set when they are quoted or were only just shown, so that a bare "why?" is about them.
	InView bool
}

// describes is how much of a question must be in a signal, where it does not say that it is about one.
const describes = 0.75

// Meant returns the signal that a question is about: the one that its words
// describe, else the newest if it points at one. It is nil if there is none.
func (s Shown) Meant(question string) *Signal {
	if len(s.Signals) == 0 || several.MatchString(fold.String(question)) {
		return nil
	}
	subject := Subject(question)
	words := search.Parse(subject)
	hits := search.Rank(words, s.Signals, Signal.Line)
	if len(hits) > 0 && (hits[0].Share >= describes || hits[0].Direct && Named(question)) {
		return &hits[0].Document
	}
	saysNoMore := search.Vague(subject) || Named(question) && len(words.Terms) == 0
	if PointedAt(question) || s.InView && saysNoMore {
		return &s.Signals[0]
	}
	return nil
}
