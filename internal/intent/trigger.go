package intent

import (
	"slices"
	"strings"

	"larkgate/internal/action"
	"larkgate/internal/fold"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
)

// trigger is one way to write an offer's trigger: whole, or around its object.
type trigger struct {
	offer      *action.Offer
	head, tail []rune
}

// triggersOf lists the triggers that may occur in a folded message.
func triggersOf(offers []action.Offer, folded string) (found []trigger) {
	for i := range offers {
		for _, words := range offers[i].Triggers {
			runes := []rune(strings.TrimSpace(fold.String(words)))
			for cut := len(runes); cut > 0; cut-- {
				head, tail := strings.TrimSpace(string(runes[:cut])), strings.TrimSpace(string(runes[cut:]))
				parts := cut == len(runes) || runes[cut] == ' ' || !fold.IsLatin(runes[cut-1]) && runes[cut-1] != ' ' && len(runes)-cut >= 2 && (cut >= 2 || len(runes) == 3)
				if parts && strings.Contains(folded, head) && strings.Contains(folded, tail) {
					found = append(found, trigger{&offers[i], []rune(head), []rune(tail)})
				}
			}
		}
	}
	return found
}

// trigger reads the longest trigger at i, if it is no shorter than the word known there.
func (l *lexer) trigger(i, known int) (meaning, int) {
	var best trigger
	size, tailAt := 0, 0
	for _, t := range l.triggers {
		if n := len(t.head) + len(t.tail); n > size && n >= known && l.startsWith(i, t.head) {
			if at, ok := l.tailOf(t, i+len(t.head)); ok {
				best, size, tailAt = t, n, at
			}
		}
	}
	if size == 0 {
		return meaning{}, 0
	}
	m := meaning{tags: tag.Of(tag.Word, tag.Trigger), offer: best.offer}
	if len(best.tail) > 0 {
		m.tags.Add(tag.TriggerOpen)
		l.tailAt, l.tailEnd = tailAt, tailAt+len(best.tail)
	}
	return m, len(best.head)
}

// address measures "../a.txt" or "10.0.0.1:8080", whose marks are no punctuation in a call.
func (l *lexer) address(i int) int {
	within := func(r rune) bool { return r > ' ' && r < 0x7f && !strings.ContainsRune(`,;"'()=`, r) }
	if len(l.triggers) == 0 || i > 0 && within(l.text[i-1]) {
		return 0
	}
	end := i
	for end < len(l.text) && within(l.text[end]) {
		end++
	}
	word := strings.TrimRight(string(l.text[i:end]), ".!?:")
	_, port, _ := strings.Cut(word, ":")
	path := strings.IndexAny(word, "/~.") == 0 && strings.ContainsFunc(fold.String(word), fold.IsLatin)
	if path || port != "" && strings.Trim(port, "0123456789") == "" {
		return len(word)
	}
	return 0
}

func (l *lexer) startsWith(i int, word []rune) bool {
	end := i + len(word)
	return end <= len(l.folded) && slices.Equal(l.folded[i:end], word) && endsWord(l.folded, end)
}

// tailOf finds a trigger's second half, past a few words that ask for nothing else.
func (l *lexer) tailOf(t trigger, i int) (int, bool) {
	const longestObject = 8 // in Chinese characters; a Latin word counts as two
	for size := 0; len(t.tail) > 0 && !l.startsWith(i, t.tail); {
		if i >= len(l.folded) || size > longestObject || l.punctuation(i) != tag.None {
			return 0, false
		}
		_, n := l.quotation(i)
		if n == 0 {
			m, _ := l.known(l.folded[i:])
			if (&token{meaning: m}).is(tag.Task, tag.Requirement, tag.Source, tag.Afterwards, tag.Again, tag.But) {
				return 0, false
			}
			n = latinWord(l.folded[i:])
		}
		if l.folded[i] != ' ' {
			size += min(n, 2)
		}
		i += n
	}
	return i, true
}

// offered returns the tools that exist in a project that the message may be about.
func (p *parser) offered() []action.Offer {
	var projects []project.ID
	for _, t := range p.all.only(tag.NamedProject) {
		projects = append(projects, t.project)
	}
	if id := p.likelyProject(); len(projects) == 0 && id != 0 {
		projects = append(projects, id)
	} else if len(projects) == 0 {
		projects = p.in.Shelf.IDs()
	}
	return slices.DeleteFunc(slices.Clone(p.in.Offers), func(o action.Offer) bool { return !slices.ContainsFunc(projects, o.In) })
}
