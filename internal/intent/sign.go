package intent

import (
	"slices"

	"larkgate/internal/fold"
	"larkgate/internal/intent/tag"
)

// placed stands, in a passage, for a character that the grammar has accounted for.
const placed = '\uFFFC'

// passage is a stretch of the message, as far as the grammar could not place it.
type passage struct {
	// start is its position in the message.
	start int
	text  []rune
	// signs are those of data/signs.yaml that it holds, placed within text.
	signs tokens
}

func (g *grammar) passage(start int, text []rune) passage {
	s := passage{start: start, text: text}
	for i := 0; i < len(text); {
		m, n := g.signs.longest(text[i:])
		if n == 0 {
			i += latinWord(text[i:])
			continue
		}
		s.signs = append(s.signs, &token{meaning: m, start: i, end: i + n})
		i += n
	}
	return s
}

// unplaced returns a clause with only its spare tokens and its fillers left to read.
func (p *parser) unplaced(c clause, spare tokens) passage {
	text := slices.Clone(p.folded[c.start:c.end])
	for _, t := range c.ts {
		if !slices.Contains(spare, t) || t.is(tag.Quoted, tag.Item, tag.NamedProject, tag.Person, tag.URL) {
			for i := t.start; i < t.end; i++ {
				text[i-c.start] = placed
			}
		}
	}
	return p.passage(c.start, text)
}

// between returns the signs that lie within two positions of the message.
func (s passage) between(from, to int) tokens {
	return slices.DeleteFunc(slices.Clone(s.signs), func(t *token) bool { return s.start+t.start < from || s.start+t.end > to })
}

// endsInSequel reports whether one of the tokens ends as "上线后" does.
func (s passage) endsInSequel(ts tokens) bool {
	return slices.ContainsFunc(s.signs.only(tag.Sequel), func(sign *token) bool {
		return sign.start > 0 && s.text[sign.start-1] != placed && slices.ContainsFunc(ts, func(t *token) bool { return t.end == s.start+sign.end })
	})
}

// hasSign reports whether some words hold a sign of that kind.
func (g *grammar) hasSign(words string, kind tag.Tag) bool {
	return g.passage(0, []rune(fold.String(words))).signs.has(kind)
}
