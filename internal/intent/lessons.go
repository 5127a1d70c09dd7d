package intent

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
	"larkgate/render/phrase"
)

var (
	// forbidding are the parts that forbid, doubt, put off or take back a write. No lesson touches a word that plays one.
	forbidding = []part{
		"neg", "deny", "needless", "not", "must", "is_not", "no_longer", "except", "unchanged", "waive", "cancel", "halt", "reject", "undo",
		"talk_only", "only_asks", "mere_talk", "advice", "draft", "first_see", "lasting", "muse", "if", "condition", "doubt", "deferral",
		"unhurried", "retract", "withdrawal", "misspoke", "hearsay", "nearly",
	}
	// consenting are the parts that say yes to a plan, or skip its draft. No lesson holds a word that plays one.
	consenting = []part{"confirm", "approve", "go", "direct", "lift"}
	// delaying are harmless within a name such as 待联调, but a filler would drop them.
	delaying = []part{"waiting", "sequel", "later", "past"}
)

// Why a word cannot be taught.
var (
	ErrForbids  = errors.New("it holds a word that forbids or holds back")
	ErrConsents = errors.New("it holds a word that gives consent")
	ErrKnown    = errors.New("the word has a meaning already")
)

// CheckLesson returns why a lesson would have no effect among these people and projects.
func (p *Planner) CheckLesson(in Input, l project.Lesson) error {
	if err := l.Check(); err != nil {
		return err
	}
	return objection(l, p.newReader(in.saying(l.Word)).all)
}

// objection returns why the lesson may not stand for these tokens.
func objection(l project.Lesson, ts tokens) error {
	switch {
	case ts.has(forbidding...), l.Kind == project.FillerLesson && ts.has(delaying...):
		return ErrForbids
	case ts.has(consenting...), len(ts) == 1 && ts.has("yes"):
		return ErrConsents
	case len(ts) == 1 && !ts.has("word", "described"), ts.without("title", "described").has("item", "plan"):
		return ErrKnown
	}
	return nil
}

// taughtWords adds the lessons to the vocabulary.
func taughtWords(lessons []project.Lesson) *trie {
	t := &trie{}
	for _, l := range lessons {
		switch l.Kind {
		case project.VerbLesson, project.StatusLesson:
			t.meaning(l.Word).add(part(l.Means))
		case project.PersonLesson:
			addPerson(t, l.Word, chat.PersonID(l.Means))
			addPerson(t, "@"+l.Word, chat.PersonID(l.Means))
		case project.LabelLesson:
			t.meaning(l.Word).merge(meaning{parts: []part{"label"}, name: l.Means})
		case project.FillerLesson:
			t.meaning(l.Word).add("filler")
		}
	}
	return t
}

// withLessons reads a message again with one project's lessons, if it holds any of their words. The
// plain reading, which r made without them, says what they may not change, and stands unless they help.
func (r *reader) withLessons(plain Reading) Reading {
	if plain.Act == Decide || plain.Act == Stop {
		return plain
	}
	for _, library := range r.in.Projects {
		if len(library.Lessons) == 0 {
			continue
		}
		in := *r.in
		in.Lessons = r.usable(library.Lessons, plain)
		if len(in.Lessons) == 0 {
			continue
		}
		again, taught := r.planner.read(in)
		taught = taught.callingOff(in.Draft)
		taught.Lessons = slices.DeleteFunc(in.Lessons, func(l project.Lesson) bool { return !again.hasToken(l.Word) })
		if len(taught.Lessons) > 0 && taught.within(library.ID) && again.keepsForbidding(r) && taught.improves(plain) {
			taught.holdTo(plain)
			taught.bound(in)
			return taught
		}
	}
	return plain
}

// callingOff reads 「别核销」 after a draft as a prohibition that withdraws that draft. With a
// built-in verb it is a decision, which could also stop a plan that runs.
func (r Reading) callingOff(draft []action.Step) Reading {
	if r.Act != Decide || r.Decision != (Decision{Action: "cancel"}) || len(draft) == 0 {
		return r
	}
	return Reading{Act: Limit, Replaces: true, Lang: r.Lang, Project: draft[0].Project}
}

// complete reports whether the message was understood with nothing left to ask.
func (r Reading) complete() bool {
	return len(r.Unread) == 0 && len(r.Questions) == 0 && r.Act != OffTopic
}

// usable returns the lessons whose words the message holds, and only where they may apply.
func (r *reader) usable(lessons []project.Lesson, plain Reading) (found []project.Lesson) {
	text := string(r.folded)
	for _, l := range lessons {
		word := fold.String(l.Word)
		if !strings.Contains(text, word) {
			continue
		}
		allowed, needed := true, false
		for _, ts := range r.covering(word) {
			why := objection(l, ts)
			if errors.Is(why, ErrKnown) { // it is part of a longer name, or of a quotation
				continue
			}
			// Without the filler, a forbidding word would govern some other word.
			allowed = allowed && why == nil && (l.Kind != project.FillerLesson || !r.clauseForbids(ts[0]))
			needed = needed || !plain.complete() || r.mayBeSwallowed(l, ts, plain)
		}
		if allowed && needed {
			found = append(found, l)
		}
	}
	return found
}

// mayBeSwallowed reports whether a reading with nothing unread may have taken the word for free
// text: "建个任务：对账，再核销 T-3", "标签是服务侧的任务". Someone who asks for a search means the word itself.
func (r *reader) mayBeSwallowed(l project.Lesson, ts tokens, plain Reading) bool {
	writing := slices.ContainsFunc(plain.Steps, writes)
	switch l.Kind {
	case project.FillerLesson:
		return false
	case project.VerbLesson:
		return writing && ts.has("word")
	}
	return writing || !r.all.has("search", "title_field", "keyword")
}

// covering returns the tokens that each place of a folded word overlaps.
func (r *reader) covering(word string) (places []tokens) {
	runes := []rune(word)
	for start := range len(r.folded) - len(runes) + 1 {
		end := start + len(runes)
		if !slices.Equal(r.folded[start:end], runes) || start > 0 && !endsWord(r.folded, start) || !endsWord(r.folded, end) {
			continue
		}
		if ts := r.all.where(func(t *token) bool { return t.start < end && t.end > start }); len(ts) > 0 {
			places = append(places, ts)
		}
	}
	return places
}

func (r *reader) clauseForbids(t *token) bool {
	return slices.ContainsFunc(r.clauses, func(c clause) bool { return slices.Contains(c.ts, t) && c.ts.has(forbidding...) })
}

// hasToken reports whether the word was read as one.
func (r *reader) hasToken(word string) bool {
	word = fold.String(word)
	return slices.ContainsFunc(r.all, func(t *token) bool { return strings.Trim(string(r.folded[t.start:t.end]), "@「」“”\"") == word })
}

// keepsForbidding reports whether each forbidding word of the plain reader's is the same word here.
// A lesson can move the start of the words that follow it.
func (r *reader) keepsForbidding(plain *reader) bool {
	for _, was := range plain.all.only(forbidding...) {
		now := r.all.where(func(t *token) bool { return t.start == was.start && t.end == was.end }).at(0)
		if slices.ContainsFunc(forbidding, func(p part) bool { return was.is(p) && !now.is(p) }) {
			return false
		}
	}
	return true
}

// within reports whether the reading is about this project and no other.
func (r Reading) within(id project.ID) bool {
	return r.Project == id && !slices.ContainsFunc(r.Steps, func(s action.Step) bool { return s.Project != id })
}

// improves reports whether a taught reading says more than the plain one, and consents to nothing.
func (r Reading) improves(plain Reading) bool {
	consents := r.Act == Decide || r.Act == Stop || r.Insists && !plain.Insists || r.Limits.Lifts && !plain.Limits.Lifts
	if plain.complete() {
		// Asking back is better than answering "no such tasks" from a search for the word.
		asksBack := len(r.Steps) > 0 && !slices.ContainsFunc(slices.Concat(r.Steps, plain.Steps), writes)
		return !consents && (r.complete() || asksBack) && !reflect.DeepEqual(r.Steps, plain.Steps)
	}
	return !consents && (r.Act != OffTopic || r.unreadSize() < plain.unreadSize())
}

func (r Reading) unreadSize() (n int) {
	for _, span := range r.Unread {
		n += utf8.RuneCountInString(span.Words)
	}
	return n
}

// holdTo keeps a taught reading to a draft, and to all that the plain one heard forbidden.
func (r *Reading) holdTo(plain Reading) {
	var cues []boundary.Cue
	for _, c := range plain.stated.Cues {
		restricts := slices.Contains([]boundary.CueKind{boundary.ForbidDraft, boundary.ForbidExecute, boundary.ForbidWorkflow, boundary.AdviceOnly}, c.Kind)
		if restricts && !slices.Contains(r.stated.Cues, c) {
			cues = append(cues, c)
		}
	}
	for _, refused := range plain.refused {
		if slices.ContainsFunc(r.Steps, refused.rulesOut) {
			cues = append(cues, boundary.Cue{Kind: boundary.ForbidWorkflow, Words: refused.mused, Workflow: refused.op.Workflow})
		}
	}
	r.literal = false
	r.Aliases = nil                   // one would be stored with no draft, hold in every project, and outlast the lesson
	if plain.Lang == phrase.English { // a taught phrase counts as one word, which may be too few to tell
		r.Lang = plain.Lang
	}
	if len(cues) > 0 {
		r.Limits, r.stated = r.Limits.Under(boundary.Read(cues)), r.stated.Under(boundary.Read(cues))
	}
}

// WholeVerb gives a lone unread character the one that a known verb took from it: of 核销掉 the rules
// read 销掉, and leave too little to teach. Any other stretch of the message comes back as it is.
func (p *Planner) WholeVerb(in Input, stretch string) string {
	if utf8.RuneCountInString(stretch) != 1 {
		return stretch
	}
	r := p.newReader(in)
	for i, t := range r.all {
		next := r.all.at(i + 1)
		isVerb := slices.ContainsFunc(project.Verbs, func(verb string) bool { return next.is(part(verb)) })
		if isVerb && !next.latin && next.start == t.end && string(r.text[t.start:t.end]) == stretch {
			return string(r.text[t.start : t.end+1])
		}
	}
	return stretch
}

// Teachable returns the unknown words of a text that a lesson could explain, each once.
func (p *Planner) Teachable(in Input) (words []string) {
	r := p.newReader(in)
	var run tokens
	end := func() {
		word := r.words(run)
		if run.has("word") && (project.Lesson{Word: word, Kind: project.FillerLesson}).Check() == nil && !slices.Contains(words, word) {
			words = append(words, word)
		}
		run = nil
	}
	for _, t := range r.all {
		// A known character beside an unknown one is most likely half of the same word: 搞掂.
		joins := t.is("word") || t.end-t.start == 1 && !t.latin && !t.harmless && !t.is("comma", "stop", "emoji", "ma")
		joins = joins && !t.is(forbidding...) && !t.is(consenting...)
		if !joins || t.spaced || t.latin || run.last().isLatin() {
			end()
		}
		if joins {
			run = append(run, t)
		}
	}
	end()
	return words
}
