package boundary

import "slices"

// CueKind is what a phrase says about how far to go.
type CueKind string

// The kinds of cue, each with words that give it.
const (
	ForbidDraft    CueKind = "forbid_draft"    // "no draft"
	ForbidExecute  CueKind = "forbid_execute"  // "don't run it yet", "let me see it first"
	ForbidWorkflow CueKind = "forbid_workflow" // "but file no requirement"
	AdviceOnly     CueKind = "advice_only"     // "suggestions only"
	Musing         CueKind = "musing"          // "should we", "what do you recommend"
	WantDraft      CueKind = "want_draft"      // "show me a draft"
	GoAhead        CueKind = "go_ahead"        // "just do it"
	Unexplained    CueKind = "unexplained"     // words beside a request that could not be read
	Contrast       CueKind = "contrast"        // "but"
	Retract        CueKind = "retract"         // "on second thought"
	Lasting        CueKind = "lasting"         // "from now on"
	Lift           CueKind = "lift"            // "back to normal"
)

// Cue is one phrase of a message that bears on the boundary.
type Cue struct {
	Kind  CueKind `json:"kind"`
	Words string  `json:"words"`
	// Workflow is what a ForbidWorkflow cue forbids.
	Workflow Workflow `json:"workflow,omitempty"`
}

// Limits is what a person allows. The zero value allows the usual: an answer
// to a question and a draft for a write.
type Limits struct {
	// Ceiling is the highest level allowed, if one was set.
	Ceiling Level `json:"ceiling,omitempty"`
	// Wish is the level asked for in so many words, if any. Ceiling beats it.
	Wish Level `json:"wish,omitempty"`
	// Forbidden lists single kinds of write that must not happen.
	Forbidden []Workflow `json:"forbidden,omitempty"`
	// Lasting is set when the limits are to hold for later messages too.
	Lasting bool `json:"lasting,omitempty"`
	// Lifts is set when the message ends a lasting limit.
	Lifts bool `json:"lifts,omitempty"`
	// Cues are the phrases that these limits rest on.
	Cues []Cue `json:"cues,omitempty"`
}

// Read folds a message's cues, in the order written, into limits. A
// prohibition beats a request, and only a retraction lets later words win.
func Read(cues []Cue) Limits {
	cues = afterRetraction(cues)
	var limits Limits
	for _, cue := range cues {
		switch cue.Kind {
		case ForbidDraft:
			if !skipsDraft(cues) {
				limits = limits.Cap(Recommendation)
			}
		case AdviceOnly, Musing:
			limits = limits.Cap(Recommendation)
		case ForbidExecute:
			limits = limits.Cap(Draft)
		case WantDraft:
			limits = limits.Cap(Draft)
			limits.Wish = max(limits.Wish, Draft)
		case GoAhead:
			limits.Wish = Execute
		case ForbidWorkflow:
			limits.Forbidden = append(limits.Forbidden, cue.Workflow)
		case Lasting:
			limits.Lasting = true
		case Lift:
			limits.Lifts = true
		case Unexplained:
			if has(cues, GoAhead) {
				limits = limits.Cap(Draft)
			}
			continue
		case Contrast, Retract:
			continue
		}
		limits.Cues = append(limits.Cues, cue)
	}
	// "From now on, just do it" sets nothing: only a restriction can last.
	limits.Lasting = limits.Lasting && limits.Restricts()
	return limits
}

// afterRetraction drops what the person took back. A retraction followed by
// a request with no cue of its own still takes the earlier limits back.
func afterRetraction(cues []Cue) []Cue {
	for i, cue := range slices.Backward(cues) {
		if cue.Kind == Retract {
			return cues[i+1:]
		}
	}
	return cues
}

// skipsDraft tells "no draft, just do it" from a contradiction: nothing else
// holds the bot back, and no "but" sets the two against each other.
func skipsDraft(cues []Cue) bool {
	return has(cues, GoAhead) && !has(cues, ForbidExecute, WantDraft, Contrast)
}

func has(cues []Cue, kinds ...CueKind) bool {
	return slices.ContainsFunc(cues, func(c Cue) bool { return slices.Contains(kinds, c.Kind) })
}

// Said reports whether the limits rest on a cue of one of these kinds.
func (l Limits) Said(kinds ...CueKind) bool { return has(l.Cues, kinds...) }

// Restricts reports whether the limits rule anything out.
func (l Limits) Restricts() bool { return l.Ceiling != 0 || len(l.Forbidden) > 0 }

// Cap returns limits that go no further than level. It never loosens them.
func (l Limits) Cap(level Level) Limits {
	if level != 0 && (l.Ceiling == 0 || level < l.Ceiling) {
		l.Ceiling = level
	}
	return l
}

// Under returns l tightened by other.
func (l Limits) Under(other Limits) Limits {
	l.Forbidden = slices.Concat(l.Forbidden, other.Forbidden)
	l.Cues = slices.Concat(l.Cues, other.Cues)
	return l.Cap(other.Ceiling)
}

// After returns the lasting limit that stands once a message with these
// limits has been heard. Asking for a draft by that word ends a limit that
// forbids drafts.
func (l Limits) After(message Limits) Limits {
	forbidsDrafts := len(l.Forbidden) > 0 || l.Ceiling != 0 && l.Ceiling < Draft
	if message.Lifts || forbidsDrafts && message.Said(WantDraft) && message.Ceiling == Draft {
		l = Limits{}
	}
	if message.Lasting {
		l = Limits{Lasting: true, Ceiling: l.Ceiling, Forbidden: l.Forbidden}.Under(message)
		slices.Sort(l.Forbidden)
		l.Forbidden = slices.Compact(l.Forbidden)
	}
	return l
}
