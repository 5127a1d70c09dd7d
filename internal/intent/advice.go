package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/internal/signal"
)

// seeksAdvice reports whether a message with no write asks what to do.
func (r *reader) seeksAdvice(ts tokens) bool {
	if r.lastingWord() != nil || has(r.cues, boundary.Lift) || r.asksOfAlert(ts) || r.phrase("load", ts).found() || r.phrase("my_work", ts).found() && !ts.has("advice", "next") {
		return false
	}
	if m := r.phrase("in_time", ts); m.found() && !ts.has("which", "why", "task", "advice") {
		r.cues = append(r.cues, boundary.Cue{Kind: boundary.Musing, Words: r.words(ts[m.from:m.to])})
		return ts.has("milestone", "sprint", "date", "item", "project", "named_project", "we") || !ts.has("word")
	}
	if m := r.phrase("judgement", ts); m.found() && r.leavesToJudge(ts) {
		r.cues = append(r.cues, boundary.Cue{Kind: boundary.Musing, Words: r.words(ts[m.from:m.to])})
		return true
	}
	if last := r.in.Pending.Last; ts.has("elaborate") && ts.has("ordinal", "candidate") && last != nil && last.Limits.Ceiling == boundary.Recommendation {
		r.cues = append(r.cues, boundary.Cue{Kind: boundary.Musing, Words: r.words(ts)}) // "展开讲讲第一条"
	}
	cued := has(r.cues, boundary.Musing) || has(r.cues, boundary.AdviceOnly) && (ts.has("advice") || !r.phrase("only_asking", ts).found())
	// A change that was not understood, with "no draft", is still a matter for advice.
	cued = cued || has(r.cues, boundary.ForbidDraft) && !ts.without("ma").has("question", "look") && ts.has("word") && ts.has("item", "task", "requirement", "source")
	if !cued || r.diagnoses(ts) && !ts.without("examine").has("advice", "muse") {
		return false
	}
	if !ts.without("mere_talk").has("advice", "muse", "talk_only", "elaborate") && !has(r.cues, boundary.ForbidDraft) && ts.only("word").size() > 3 {
		return false // "订个会议室讨论 T-1"
	}
	if colon := ts.first("colon"); colon != nil && ts.before(colon).has("item") && ts.before(colon).has("word", "chatter", "signal_like") && !ts.before(colon).has("muse", "advice") && !ts.has("you", "question_mark") {
		return false // the words after "给 R-2 留个言：" are not for the bot
	}
	return r.wantsOurAdvice(ts)
}

// leavesToJudge reports whether words such as 工作量 ask for a judgement, and not for a fact or a change.
func (r *reader) leavesToJudge(ts tokens) bool {
	aboutField := ts.has("item") && (ts.has("of_priority") || ts.has("number") && !ts.has("question")) // "T-7 工作量估成 8"
	aboutWork := ts.without("capacity").has("item", "task", "project", "named_project", "we") || ts.only("word").size() <= 2
	return aboutWork && !aboutField && !r.diagnoses(ts)
}

// wantsOurAdvice tells "有什么建议", which is about the project in hand, from "推荐一部电影".
func (r *reader) wantsOurAdvice(ts tokens) bool {
	general := len(ts.only("word")) == 0 || ts.has("counsel") || ts.without("recommend", "examine").has("advice")
	whatFirst := ts.has("you") && ts.has("muse", "recommend") && ts.has("question") && ts.has("provisional", "next")
	return general || whatFirst || ts.has("recommend") && ts.has("if", "connect") || len(r.refused) > 0 || r.concernsProject(ts)
}

// addAdvice makes one step of the other clauses, whose words these are. The words that it cannot use are asides.
func (r *reader) addAdvice(ts tokens) {
	req, query := r.newRequest(action.QueryAnswer, ts[0].start), &action.Query{}
	for _, s := range r.others[:min(len(r.others), maxClause)] {
		for _, ref := range certain(s.refs) {
			if ref.item != nil && !slices.Contains(query.Items, ref.item.ID) {
				req.Project, query.Items = ref.item.Project, append(query.Items, ref.item.ID)
			}
		}
	}
	for _, t := range ts.only("person") {
		if !t.is("him") {
			query.People = append(query.People, t.people...)
		}
	}
	if t := ts.first("number"); t != nil {
		query.Count = t.n
	}
	switch t := ts.first("candidate"); {
	case t != nil:
		req.Project = t.entry().Project
		query = adviceOn([]action.Step{{Operation: signal.SourceOnboard, Project: req.Project, Slots: action.Slots{project.NameSlot: t.entry().Candidate}}}).Query
	case len(query.Items) == 0 && (r.phrase("in_time", ts).found() && !ts.has("advice") || ts.has("milestone") && ts.has("risk")):
		query.Topic = action.AdviseDeadline
		if t := ts.first("milestone"); t != nil {
			query.Milestone = t.name
		} else if t := ts.first("date"); t != nil && !t.date().To.IsZero() {
			query.To = string(project.DateOf(t.date().To))
		}
	case ts.has("source", "connect") && len(query.Items) == 0:
		query.Topic = action.AdviseSources
	case ts.has("who") || len(query.People) > 1 || ts.has("capacity") && !ts.has("next"):
		query.Topic = action.AdviseCapacity
	case len(query.Items) > 0:
		query.Topic = action.AdviseItem
	case ts.has("risk"):
		query.Topic = action.AdviseRisk
	default:
		query.Topic = action.AdviseNext
	}
	for _, s := range r.others {
		if s.ts.without("described").has("word") {
			r.setAside(s.ts)
		}
	}
	req.Query, r.requests = query, append(r.requests, req)
}
