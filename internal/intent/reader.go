package intent

import (
	"cmp"
	"slices"
	"strings"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/project"
)

// reader reads one message, clause by clause.
type reader struct {
	*lexer
	planner *Planner
	// operations are the grammar's, and those of the team's tools that the message may call.
	operations []*operation
	all        tokens
	clauses    []clause

	// requests are the steps so far, and current those that the last write made.
	requests, current []*request
	// others are the clauses that ask for no write: questions and remarks.
	others []*sense
	// pending is free text that the next clause may continue.
	pending *freeText
	cues    []boundary.Cue
	// doubts are words that may forbid the writes, though the rules cannot tell how.
	doubts []string
	// refused are the writes that the message says not to make.
	refused []*request
	unread  []Span
	// focus is what the message has named last, and named its last project.
	focus []reference
	named *token
	// stranger is what the message calls a project that the speaker does not have.
	stranger string
	// retraction is an "on second thought" that nothing has followed yet.
	retraction *token
	// reporting is set while the words are someone else's.
	reporting bool
	// inert are the kinds of write that were only reported, or told of as past.
	inert []boundary.Workflow
	// guessed is set when the reading rests on more than the message's plain words.
	guessed bool
	// questioned is set once a clause has asked to be told something.
	questioned bool
	// amending is set when the requests begin with those of the live draft.
	amending bool
	// report is the description that the next lines go on with.
	report *report
	// points is set when a request is about the material in view, and borrows when that is to give it its title.
	points, borrows bool
	// tooMany is how many items a change in bulk would take, where that is over the limit.
	tooMany int
}

// maxRequests stops the reading of a message that is already too much for one plan.
const maxRequests = 2 * action.MaxSteps

// readClauses reads the message as a request of its own.
func (r *reader) readClauses() Reading {
	if reading, ok := r.aboutMaterial(); ok {
		return reading
	}
	if r.attachesMaterial() {
		return r.finish()
	}
	r.all.mark(false)
	r.takeMinutes()
	for _, c := range r.clauses {
		if r.asked() > maxRequests {
			return Reading{Act: TooMany}
		}
		r.readClause(c)
		r.takePasted(c)
	}
	r.closeText()
	if reading, ok := r.followUp(); ok {
		return reading
	}
	r.settleOthers()
	return r.settleDraft(r.finish())
}

func (r *reader) readClause(c clause) {
	if r.takeReport(c) || r.continuesText(c) {
		return
	}
	c.ts.mark(false)
	if r.takesBack(c) || r.takeException(c) {
		return
	}
	c = r.takePointer(c)
	r.reporting = r.reporting && c.gap < stopGap && !c.ts.has("polite", "but", "therefore")
	c = r.selectMany(c)
	s := r.analyse(c)
	if colon := s.ts.index("colon"); colon > 0 && colon < len(s.ts)-1 && (!s.trigger.found() || s.trigger.from > colon) && r.isHeading(s.ts[:colon]) {
		r.readClause(clause{ts: c.ts[:colon+1], gap: c.gap})
		r.readClause(clause{ts: c.ts[colon+1:], gap: commaGap})
		return
	}
	r.named = cmp.Or(s.project, r.named)
	if t := s.ts.first("retract"); t != nil && len(s.ts.before(t).unread()) == 0 {
		r.retraction, r.guessed = t, true
		s.ts.take("retract")
	}
	if r.restatesRemoval(s) {
		r.noteCues(s.cues)
		return
	}
	if s.writes() && !r.isQuestion(s) && !r.belongsToMessage(s) {
		if r.mayBeForRecipient(s) {
			r.leave(s.ts)
			r.lastRequest().askRemainder()
			return
		}
		if r.readWrite(s) {
			return
		}
	}
	if s.reported || !r.absorbs(s) && !r.echoes(s) {
		r.readOther(s)
	}
}

// readOther keeps a clause that asks for no write until the whole message is known.
func (r *reader) readOther(s *sense) {
	s.ts = slices.Concat(s.ts, s.tail)
	s.follows, s.reported = r.lastRequest(), s.reported || r.reporting
	r.others = append(r.others, s)
	r.noteCues(s.cues)
	r.reporting = r.reporting || r.phrase("introduces_speech", s.ts).found() && !s.ts.has("meets")
	if quoted := s.ts.first("quoted"); quoted != nil && len(r.focus) == 0 && quoted.end-quoted.start <= project.MaxTitle {
		r.focus = r.quotedItems(quoted)
	}
	if refs := certain(s.refs); len(refs) > 0 && !r.phrase("part_of_item", s.ts).found() {
		for i := range refs {
			refs[i].compared = len(refs) > 1 && s.ts.has("word", "recite")
		}
		r.focus = refs
	}
}

// echoes reads a clause that only says the last write's verb again: "直接建就行".
func (r *reader) echoes(s *sense) bool {
	if len(r.current) == 0 && len(r.refused) > 0 && r.retraction != nil && r.phrase("echo", s.ts).found() { // "先不建了，算了还是建吧"
		req := r.refused[0]
		req.mused, r.requests, r.current = "", append(r.requests, req), []*request{req}
		if req.Operation.Makes() {
			r.pending = &freeText{requests: r.current, slot: req.slotFor(project.TitleSlot)}
		}
	}
	if len(r.current) == 0 || len(s.tail) > 0 || r.reporting || s.ts.has("ma", "question_mark") {
		return false
	}
	echo := r.takePhrase("echo", s.ts)
	pad(s.ts, s.cues)
	if !echo.found() || len(s.ts.unread()) > 0 {
		return false
	}
	if r.retraction != nil { // "先别建了，算了还是建吧"
		r.others = nil
		r.retract()
	}
	r.noteCues(s.cues)
	r.noteHaste(s.ts)
	return true
}

// isHeading reports whether the words before a colon only introduce what follows: "三件事：".
func (r *reader) isHeading(ts tokens) bool {
	labels := slices.ContainsFunc(project.Fields, func(f project.Field) bool { return ts.last().is(r.fields[f.Slot].label...) })
	return !labels && !ts.has("item", "keyword", "search") && !ts.last().is("set", "is") && !ts.has("role") && !ts.all("look")
}

// belongsToMessage reports whether a clause that reads as a change is rather part of the role message before it.
func (r *reader) belongsToMessage(s *sense) bool {
	last := r.lastRequest()
	if last == nil || last.remarks == "" || s.op == nil || s.op.code.Makes() {
		return false
	}
	if s.op.Risk == action.High && s.op.Target != "" { // "另外把日志删掉" deletes no task
		return !s.ts.without("title", "described").has("item")
	}
	tellsOn := s.saying.Remarks == "" || s.saying.Reports && s.ts.has("notify") // "…，告知开发" says whom the verdict is for
	oneMore := s.joined() && (s.saying.Remarks != "" || !s.ts.unread().has("word"))
	return tellsOn && !oneMore && !s.ts.without("described").has("item", "ordinal") && !s.ts.has("neg")
}

// mayBeForRecipient reports whether a change follows a message with nothing in it yet.
// In "告诉小王，把 T-3 删了" it could be for the bot or for 小王.
func (r *reader) mayBeForRecipient(s *sense) bool {
	last := r.lastRequest()
	if last == nil || last.remarks == "" || s.op == nil || s.op.Target == "" || s.saying.Remarks != "" || s.joined() || s.gap >= stopGap {
		return false
	}
	before := r.all.before(s.ts[0]).without("comma").bare()
	return before.last().is("person", "role") && !before.has("item")
}

func (r *reader) lastRequest() *request {
	if len(r.current) == 0 {
		return nil
	}
	return r.current[len(r.current)-1]
}

func (r *reader) phrase(name phraseName, ts tokens) match { return r.phrases[name].find(ts) }

// takePhrase reads the phrase's best match.
func (r *reader) takePhrase(name phraseName, ts tokens) match {
	m := r.phrase(name, ts)
	m.took.mark(true)
	return m
}

// words returns the message's own text, from the first token to the last.
func (r *reader) words(ts tokens) string {
	if len(ts) == 0 {
		return ""
	}
	start, end := ts[0].start, ts.last().end
	if len(ts) == 1 && ts[0].is("quoted") {
		start, end = start+1, end-1
	}
	return strings.TrimSpace(string(r.text[start:end]))
}
