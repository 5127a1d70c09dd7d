package intent

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// pattern is a phrase, as a sequence of parts. data/phrases.yaml gives the notation.
type pattern struct {
	elements []element
	// key is the sketch of one word that it needs, which rules most patterns out at a glance.
	key sketch
}

type element struct {
	// sign is one of ^ $ ~ ! & and . (free text), or 0 for a word that is read.
	sign                      byte
	parts, unless             []part
	sketch                    sketch
	optional, repeats, needed bool
	// reach is how many words a gap or a text may hold.
	reach int
}

// longestText is how many tokens "..." may take, and longestSkip how much glue may part two words.
const longestText, longestSkip = 24, 6

// compile parses a pattern. known is told of each part, and says whether it exists.
func compile(source string, known func(part) bool) (pattern, error) {
	var elements []element
	for word := range strings.FieldsSeq(source) {
		var e element
		if strings.ContainsRune("^$~!&.", rune(word[0])) {
			e.sign, word = word[0], word[1:]
		}
		switch e.sign {
		case '.':
			e.reach, word = longestText, ""
		case '~':
			reach, barred, _ := strings.Cut(word, "!")
			e.reach, _ = strconv.Atoi(reach)
			word = barred
		}
		e.repeats = strings.HasSuffix(word, "*")
		e.optional = e.repeats || strings.HasSuffix(word, "?")
		wanted, barred, _ := strings.Cut(strings.TrimRight(word, "*?"), "!")
		e.parts, e.unless = partsOf(wanted), partsOf(barred)
		for _, name := range slices.Concat(e.parts, e.unless) {
			if !known(name) {
				return pattern{}, fmt.Errorf("%q: there is no part called %q", source, name)
			}
		}
		e.sketch, e.needed = sketchOf(e.parts), !e.optional && (e.sign == 0 || e.sign == '&')
		elements = append(elements, e)
	}
	return pattern{elements, keyOf(elements)}, nil
}

// keyOf returns the sketch of the needed word that a message is least likely to have.
func keyOf(elements []element) sketch {
	key, least := everything, math.MaxInt
	for _, e := range elements {
		likelihood := len(e.parts)
		if slices.ContainsFunc(e.parts, func(p part) bool { return isHarmless(p) || slices.Contains(lexerParts, p) }) {
			likelihood += 10
		}
		if e.needed && likelihood < least {
			key, least = e.sketch, likelihood
		}
	}
	return key
}

// match is where a pattern was found.
type match struct {
	// took are the words that it reads, and text those that its "..." holds.
	took, text tokens
	// from and to bound it in the tokens searched.
	from, to int
}

func (m match) found() bool { return m.to > m.from }

// mayMatch reports whether tokens with this sketch could have every word that the pattern needs.
func (p *pattern) mayMatch(present *sketch) bool {
	for i := range p.elements {
		if e := &p.elements[i]; e.needed && !present.meets(&e.sketch) {
			return false
		}
	}
	return true
}

// find returns the pattern's first match.
func (p *pattern) find(ts tokens) match {
	m := matcher{ts: ts}
	for m.from = range ts {
		if m.rest(p.elements, m.from) && m.found() {
			return m.match
		}
		if p.elements[0].sign == '^' {
			break
		}
	}
	return match{}
}

type matcher struct {
	match
	ts tokens
}

// passable reports whether a phrase may have the token in its midst: "set T-2 to doing".
func passable(t *token) bool { return t.read || t.glue || t.is("item", "ordinal", "it") }

// rest matches what is left of a pattern from the i-th token on.
func (m *matcher) rest(p []element, i int) bool {
	if len(p) == 0 {
		m.to = i
		return true
	}
	switch e := &p[0]; e.sign {
	case '^':
		for ; !m.rest(p[1:], i); i++ {
			if i == len(m.ts) || !m.ts[i].read && !m.ts[i].harmless {
				return false
			}
		}
		return true
	case '$':
		ends := !slices.ContainsFunc(m.ts[i:], func(t *token) bool { return !passable(t) && !t.harmless })
		return ends && m.rest(p[1:], i)
	case '!':
		return !m.ts.at(i).is(e.parts...) && m.rest(p[1:], i)
	case '~':
		return m.gap(p, i)
	case '.':
		return m.freeText(p, i)
	}
	return m.word(p, i)
}

func (m *matcher) word(p []element, i int) bool {
	e, next := &p[0], p[1:]
	if e.repeats {
		next = p
	}
	for j := i; j < min(len(m.ts), i+longestSkip); j++ {
		t, kept := m.ts[j], len(m.took)
		if t.sketch().meets(&e.sketch) && !t.barred && t.is(e.parts...) && !t.is(e.unless...) && (!t.read || e.sign == '&') {
			if e.sign == 0 {
				m.took = append(m.took, t)
			}
			if m.rest(next, j+1) {
				return true
			}
			m.took = m.took[:kept]
		}
		if i == m.from || !passable(t) {
			break
		}
	}
	return e.optional && m.rest(p[1:], i)
}

func (m *matcher) gap(p []element, i int) bool {
	for passed := 0; passed <= p[0].reach; i++ {
		if m.rest(p[1:], i) {
			return true
		}
		if i == len(m.ts) || m.ts[i].is(p[0].parts...) {
			break
		}
		if !passable(m.ts[i]) {
			passed++
		}
	}
	return false
}

func (m *matcher) freeText(p []element, i int) bool {
	if m.ts.at(i).is("le", "task", "bug", "requirement", "source") {
		return false // "建过…" is past, and "建个任务…" has had its noun
	}
	for end := i + 1; end <= min(len(m.ts), i+p[0].reach) && !m.ts[end-1].is("colon"); end++ {
		within := m.ts[end-1].read && end < len(m.ts) && m.ts[end].read // text that is already set apart stays whole
		if text := m.ts[i:end]; !within && text.has("word", "quoted", "title", "signal_like") && m.rest(p[1:], end) {
			m.text = text
			return true
		}
	}
	return false
}

// patterns are the ways to say one thing.
type patterns []pattern

// find returns the match that reads the most, and the earliest of equals.
func (ps patterns) find(ts tokens) match { return ps.findIn(ts, new(ts.sketch())) }

// findIn is find for a caller that tries many on the same tokens, and so has their sketch.
func (ps patterns) findIn(ts tokens, present *sketch) (best match) {
	for i := range ps {
		if p := &ps[i]; present.meets(&p.key) && p.mayMatch(present) {
			if m := p.find(ts); m.better(best) {
				best = m
			}
		}
	}
	return best
}

func (m match) better(other match) bool {
	if !m.found() || !other.found() {
		return m.found()
	}
	size, otherSize := m.took.size(), other.took.size()
	return size > otherSize || size == otherSize && m.from < other.from
}
