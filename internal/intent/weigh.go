package intent

import (
	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/project"
)

// givesReason reports whether a clause opens with "because".
func (s *sense) givesReason() bool { return s.ts.bare().at(0).is("because") }

// holdsBack reports whether a remark puts the writes off, hedges them or takes them back.
func (r *reader) holdsBack(s *sense, cues []boundary.Cue) bool {
	ts, left, after := s.ts, s.ts.unread(), s.follows != nil
	asksColleague := !after && has(cues, boundary.Musing) && r.requests[0].Slots[project.InteractionSlot] == "info_request"
	switch {
	case s.givesReason(), s.explainsDelay(), r.explainsRemoval(s), asksColleague, has(cues, boundary.ForbidExecute):
		return false
	case r.phrase("conditional", ts).found(), !after && left.has("frame"):
		return true
	case after && ts.has("ma") && !ts.has("polite"):
		return true
	case has(r.cues, boundary.WantDraft), s.reported:
		return false
	}
	refusesDraft := left.has("draft") && ts.has("neg", "not", "waive") && !has(r.cues, boundary.GoAhead)
	return refusesDraft || after && r.phrase("holds_back", ts).found()
}

// explainsDelay reports whether "在等配额" says why a task is blocked or put off, and so sets no condition.
func (s *sense) explainsDelay() bool {
	if s.follows == nil || !s.ts.has("waiting") || s.ts.has("again") {
		return false
	}
	blocks := s.follows.Slots[project.StatusSlot] == string(project.Blocked)
	postpones := s.follows.op.Amends && s.follows.Slots[project.DueSlot] != ""
	return blocks || postpones
}

// explainsRemoval reports whether "不需要了" says why a task is cancelled, and so takes nothing back.
func (r *reader) explainsRemoval(s *sense) bool {
	cancels := s.follows != nil && s.follows.Slots[project.StatusSlot] == string(project.Cancelled)
	return cancels && r.phrase("no_longer_needed", s.ts).found()
}

// mayMatter reports whether a remark could change the request, or be one more.
func (r *reader) mayMatter(s *sense, besideWrite bool) bool {
	left := s.ts.unread()
	switch {
	case s.reported, s.givesReason(), r.explainsRemoval(s):
		return false
	case r.soundsLikeRequest(s, besideWrite):
		return true
	case !besideWrite:
		return s.mayNarrow()
	case s.mayGiveSlot(), r.mayExcept(s.ts), s.mayFinishWrite():
		return true
	}
	disputesDraft := has(s.cues, boundary.WantDraft) && !has(s.cues, boundary.ForbidExecute) && left.has("not", "neg", "if", "doubt", "hear")
	if disputesDraft { // "你要弹草稿我可不认"
		return !r.phrase("holds_back", s.ts).found()
	}
	changesMore := s.follows != nil && s.ts.first(changeVerbs...) != nil && !s.ts.first(changeVerbs...).read && !s.ts.has("le", "did", "neg", "not", "past")
	mayLimit := left.has("draft", "except") && !has(r.cues, boundary.GoAhead)
	listsMore := s.gap == bulletGap && left.has("word")
	return changesMore || mayLimit || listsMore || r.mayForbid(s)
}

func (r *reader) soundsLikeRequest(s *sense, besideWrite bool) bool {
	if !r.phrase("requests", s.ts).found() || s.ts.last().is("colon") {
		return false
	}
	if besideWrite {
		return s.follows != nil || s.joined()
	}
	return s.ts.has("polite", "ba", "set", "delete", "give") && !s.ts.has("le", "did", "past", "me", "want")
}

// mayNarrow reports whether a remark beside a question could be one of its conditions.
func (s *sense) mayNarrow() bool {
	left := s.ts.unread()
	singlesOut := left.has("person", "done", "doing", "blocked") && s.ts.has("only", "misspoke")
	filters := left.has("except", "besides", "per", "sort", "above", "below", "p0", "p1", "p2", "p3", "priority_field", "due_field", "label_field", "including")
	excludes := left.has("neg") && s.follows == nil && s.ts.has("look", "de")
	return singlesOut || filters || excludes
}

// mayFinishWrite reports whether a remark that no punctuation sets apart could be the rest of the write before it:
// another item, or the field that a removal is about.
func (s *sense) mayFinishWrite() bool {
	if s.follows == nil || s.gap > spaceGap || s.follows.op.Target == "" {
		return false
	}
	left := s.ts.unread()
	return left.all("item") || s.follows.op.Risk == action.High && left.has(clearable...)
}

// mayGiveSlot reports whether a remark could bear on a deadline, or give a new item its owner.
func (s *sense) mayGiveSlot() bool {
	left := s.ts.unread()
	if s.follows == nil && left.has("date") && left.has("start_field") { // "下周一开始，周五结束": that Friday is not this week's
		return true
	}
	if s.follows == nil || !s.follows.Operation.Makes() {
		return false
	}
	deadline := left.has("date") && s.ts.has("before", "by", "due_field", "deliver")
	owner := left.has("person") && s.ts.has("let", "give", "do") && s.follows.Slots[project.AssigneeSlot] == ""
	return deadline || owner
}

// mayForbid reports whether a remark's "don't" could be meant for the bot.
func (r *reader) mayForbid(s *sense) bool {
	left, neg := s.ts.unread(), s.ts.index("neg")
	if !left.has("neg") || left.has("elsewhere") || has(r.cues, boundary.WantDraft) {
		return false
	}
	ownWish := s.ts.at(neg-1).is("we", "me") || s.ts.at(neg+1).is("particle")
	return !ownWish && r.phrase("forbids", s.ts).found()
}
