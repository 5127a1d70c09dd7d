package console

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"larkgate/internal/chat"
	"larkgate/internal/console/review"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
	"larkgate/internal/trace"
)

const (
	// maxRanked is how many turns the ranking is made of, and maxShownTurns how many it shows for a word.
	maxRanked, maxShownTurns = 2000, 5
	// usualUnreadDays is the period that it covers at first.
	usualUnreadDays = 30
)

type unreadView struct {
	Days     int
	Periods  []int
	Projects project.Projects
	Words    []*unreadWord
	Pager    pager
	// Cut is how many turns were ranked, if the period has more.
	Cut int
}

// unreadWord is a word, with the turns of one scope that left it unread.
type unreadWord struct {
	Word   string
	Scope  trace.Scope
	Count  int
	People map[chat.PersonID]bool
	// Turns are the newest.
	Turns     []review.Entry
	Teachable bool
}

// From returns the turn to teach the word from: one with a complaint, since that closes it, or else the newest.
func (w unreadWord) From() review.Entry {
	return w.Turns[max(0, slices.IndexFunc(w.Turns, func(e review.Entry) bool { return e.Rated() != nil && e.Rated().Rating < 0 }))]
}

// unreadWords ranks only what the visitor may review, so a word of an unshared direct chat is not even counted.
func (v *visit) unreadWords() error {
	view := unreadView{Days: usualUnreadDays, Periods: periods, Projects: v.reviewed(v.audience.Projects)}
	if asked := int(number(v.field("days"))); slices.Contains(periods, asked) {
		view.Days = asked
	}
	entries, err := v.Store.StrangeTurns(v.ctx(), v.audience, review.Filter{
		Project: project.ID(number(v.field("project"))), From: v.Now.AddDate(0, 0, -view.Days), Reviewable: true, Limit: maxRanked + 1,
	})
	if err != nil {
		return err
	}
	if len(entries) > maxRanked {
		entries, view.Cut = entries[:maxRanked], maxRanked
	}
	words := v.rank(entries)
	view.Words, view.Pager = paged(words[min(v.offset(), len(words)):], v.offset())
	return show(v, http.StatusOK, "lessons", "unread", view)
}

// rank puts first the words that the most turns, and then the most people, have used.
func (v *visit) rank(entries []review.Entry) (ranked []*unreadWord) {
	found := map[string]*unreadWord{}
	for _, e := range entries {
		for _, word := range v.wordsToTeach(e.Turn, v.reviewed(e.Scope)) {
			key := fmt.Sprint(e.Scope, fold.String(word))
			if found[key] == nil {
				found[key] = &unreadWord{Word: word, Scope: e.Scope, People: map[chat.PersonID]bool{}, Teachable: v.teachable(e)}
				ranked = append(ranked, found[key])
			}
			w := found[key]
			w.Count++
			w.People[e.Person] = true
			if len(w.Turns) < maxShownTurns {
				w.Turns = append(w.Turns, e)
			}
		}
	}
	slices.SortStableFunc(ranked, func(a, b *unreadWord) int { return cmp.Or(b.Count-a.Count, len(b.People)-len(a.People)) })
	return ranked
}

// taughtIn reports whether a word of the text has a lesson, which may be for more or less of it: "ice box" for "ice".
func taughtIn(libraries project.Projects, text, word string) bool {
	text, word = fold.String(text), fold.String(word)
	for _, library := range libraries {
		for _, l := range library.Lessons {
			taught := fold.String(l.Word)
			if holdsWord(word, taught) || holdsWord(taught, word) && holdsWord(text, taught) {
				return true
			}
		}
	}
	return false
}

// holdsWord reports whether the text has the word, and not just as some letters of a Latin one.
func holdsWord(text, word string) bool {
	for at := range text {
		if rest, found := strings.CutPrefix(text[at:], word); found && !midWord(text[:at], word) && !midWord(word, rest) {
			return true
		}
	}
	return false
}

func midWord(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	return fold.IsLatin(last) && fold.IsLatin(first)
}

// wordsToTeach lists the words that a turn left unread, and that have no lesson yet.
func (v *visit) wordsToTeach(t trace.Turn, in project.Projects) (words []string) {
	for _, stretch := range t.Unexplained() {
		stretch = v.Bot.Planner.WholeVerb(v.saying(t.Text, in), stretch)
		found := v.Bot.Planner.Teachable(v.saying(stretch, in))
		// A word may be made of known ones: 讲真.
		if len(found) == 0 && v.Bot.Planner.CheckLesson(v.saying("", in), project.Lesson{Word: stretch, Kind: project.FillerLesson}) == nil {
			found = []string{stretch}
		}
		for _, word := range found {
			if !taughtIn(in, t.Text, word) && !slices.ContainsFunc(words, func(other string) bool { return fold.String(other) == fold.String(word) }) {
				words = append(words, word)
			}
		}
	}
	return words
}
