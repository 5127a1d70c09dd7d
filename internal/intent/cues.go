package intent

import (
	"cmp"
	"slices"

	"larkgate/boundary"
	"larkgate/internal/intent/tag"
)

// cuePatterns lists the patterns that give cues, in the order tried.
var cuePatterns = []struct {
	name string
	kind boundary.CueKind
}{
	{"no_cue", ""},
	{"lift", boundary.Lift},
	{"no_review", boundary.GoAhead},
	{"forbid_draft", boundary.ForbidDraft},
	{"forbid_execute", boundary.ForbidExecute},
	{"go_ahead", boundary.GoAhead},
	{"advice_only", boundary.AdviceOnly},
	{"want_draft", boundary.WantDraft},
	{"musing", boundary.Musing},
}

type cues []boundary.Cue

func (cs cues) has(kinds ...boundary.CueKind) bool {
	return slices.ContainsFunc(cs, func(c boundary.Cue) bool { return slices.Contains(kinds, c.Kind) })
}

func (cs cues) restrict() bool {
	return cs.has(boundary.ForbidDraft, boundary.ForbidExecute, boundary.AdviceOnly)
}

// cuesIn finds the phrases that bear on the boundary, and returns the other tokens.
func (p *parser) cuesIn(ts tokens) (cues, tokens) {
	type located struct {
		boundary.Cue
		at int
	}
	var all []located
	if ts.has(tag.Why) {
		ts = ts.without(tag.Examine) // "分析下为什么" asks for a cause, not for advice
	}
	for _, pattern := range cuePatterns {
		var found []tokens
		before := ts
		found, ts = p.take(pattern.name, ts)
		for _, match := range found {
			// Only a plain request lifts a limit: not "恢复正常了吗", nor "不要解除限制".
			doubtful := pattern.kind == boundary.Lift && (ts.has(tag.Neg, tag.Not, tag.Question, tag.How, tag.Why) || ts.has(tag.Word, tag.Date) || p.has(tag.QuestionMark, tag.Later))
			if pattern.kind != "" && !doubtful {
				all = append(all, located{boundary.Cue{Kind: pattern.kind, Words: p.words(match)}, match[0].start})
			}
		}
		// What a match only spans, or also names, is still part of the request.
		ts = p.restore(before, ts, found, pattern.kind)
	}
	slices.SortFunc(all, func(a, b located) int { return cmp.Compare(a.at, b.at) })
	var found cues
	// A prohibition that governs no write, beside the word "draft", is about the draft.
	neg := ts.index(tag.Neg)
	dangling := neg >= 0 && !ts.at(neg+1).is(tag.Le) && !ts[neg:].has(amending...) && !ts[neg:].has(tag.Create, tag.Connect, tag.Delete, tag.Send, tag.SendReview)
	dangling = dangling || ts.has(tag.Unable) // "点不了卡片"
	for _, c := range all {
		if c.Kind == boundary.WantDraft && dangling {
			c.Kind = boundary.ForbidDraft
		}
		found = append(found, c.Cue)
	}
	return found, ts
}

func (p *parser) restore(before, after tokens, found []tokens, kind boundary.CueKind) tokens {
	if len(found) == 0 {
		return after
	}
	return slices.DeleteFunc(slices.Clone(before), func(t *token) bool {
		switch {
		case slices.Contains(after, t), t.is(tag.Item, tag.Ordinal, tag.NamedProject, tag.Person, tag.Number, tag.Source, tag.Several), t.is(tag.Next) && kind != boundary.GoAhead:
			return false
		case kind == boundary.AdviceOnly:
			return t.is(tag.Only, tag.Advice, tag.Suffice, tag.TalkOnly, tag.Me, tag.You, tag.De) || t.is(tag.Word) && !slices.ContainsFunc(before, func(t *token) bool { return t.is(tag.Item) })
		case kind == boundary.GoAhead:
			return !t.is(tag.Set) || p.aside == nil || p.lastWrite() != nil // "T-1做完了，直接更新"
		case kind == boundary.ForbidExecute:
			return !t.is(tag.CreateAlone, tag.Delete)
		}
		return true
	})
}

// asideWords may stand beside a cue without making the clause a request.
var asideWords = []tag.Tag{tag.Make, tag.Look, tag.Create, tag.Question, tag.How, tag.Do, tag.Run, tag.Confirm, tag.Ask, tag.Say, tag.New, tag.It, tag.Number}

// pureCue reports whether the tokens say how far to go and nothing else.
func (p *parser) pureCue(ts tokens) bool {
	found, rest := p.cuesIn(ts)
	return len(found) > 0 && rest.idle(asideWords...)
}

// addressesBot reports whether the tokens hold a cue that is surely meant for
// the bot, and is not part of a title or message. A doubtful restriction is
// heeded; a doubtful go-ahead is not.
func (p *parser) addressesBot(c clause) bool {
	found, rest := p.cuesIn(c.ts)
	switch {
	case len(found) == 0:
		return false
	case found.restrict(), rest.idle(asideWords...):
		return true
	}
	return found.has(boundary.Musing) && (c.asks || c.ts.has(tag.You, tag.Ma, tag.Polite) || rest.has(tag.Me, tag.For))
}
