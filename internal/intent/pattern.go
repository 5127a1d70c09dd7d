package intent

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"larkgate/internal/intent/tag"
)

// pattern is a sequence of parts. data/patterns.yaml gives the notation.
type pattern struct {
	elements       []element
	atStart, atEnd bool
}

type element struct {
	tags     tag.Mask
	min, max int
	// gap matches as few tokens as it can, and none that has one of the tags.
	gap bool
}

// maxRepeat bounds "*", which keeps matching linear in the clause's length.
const maxRepeat = 4

func compile(source string) (pattern, error) {
	var p pattern
	for field := range strings.FieldsSeq(source) {
		e := element{min: 1, max: 1}
		switch {
		case field == "^":
			p.atStart = true
			continue
		case field == "$":
			p.atEnd = true
			continue
		case field[0] == '~':
			size, barred, _ := strings.Cut(field[1:], "!")
			n, err := strconv.Atoi(size)
			if err != nil || n < 1 || n > 9 {
				return p, fmt.Errorf("%q: a gap is ~1 to ~9", source)
			}
			e, field = element{max: n, gap: true}, barred
		case strings.HasSuffix(field, "?"):
			e.min, field = 0, field[:len(field)-1]
		case strings.HasSuffix(field, "*"):
			e.min, e.max, field = 0, maxRepeat, field[:len(field)-1]
		}
		for _, name := range strings.FieldsFunc(field, func(r rune) bool { return r == '|' }) {
			part := cmp.Or(tag.Listed.Lookup(name), tag.Found.Lookup(name))
			if part == tag.None {
				return p, fmt.Errorf("%q: there is no part called %q", source, name)
			}
			e.tags.Add(part)
		}
		p.elements = append(p.elements, e)
	}
	if !slices.ContainsFunc(p.elements, func(e element) bool { return e.min > 0 }) {
		return p, fmt.Errorf("%q: a pattern needs a part that is not optional", source)
	}
	return p, nil
}

// patternSet is the patterns of one name.
type patternSet struct {
	all []pattern
	// Each of them requires one of the telling tags, so most clauses need try none.
	telling tag.Mask
}

// common are the tags that tell nothing, since most clauses have one.
var common = tag.Of(append([]tag.Tag{tag.Word}, glue...)...)

func (s *patternSet) add(p pattern) {
	i := slices.IndexFunc(p.elements, func(e element) bool { return e.min > 0 && !e.tags.Meets(&common) })
	if i < 0 {
		i = slices.IndexFunc(p.elements, func(e element) bool { return e.min > 0 })
	}
	s.all = append(s.all, p)
	s.telling.Join(&p.elements[i].tags)
}

// mayMatch reports whether tokens with these tags have all that the pattern requires.
func (p *pattern) mayMatch(present *tag.Mask) bool {
	for i := range p.elements {
		if e := &p.elements[i]; e.min > 0 && !present.Meets(&e.tags) {
			return false
		}
	}
	return true
}

// matchAt returns where a match of elements that starts at i ends, or -1.
func (p *pattern) matchAt(ts tokens, i int, elements []element) int {
	if len(elements) == 0 {
		if p.atEnd && !ts[i:].all(tag.Le, tag.Ma) {
			return -1
		}
		return i
	}
	e, reach := &elements[0], 0
	for reach < e.max && i+reach < len(ts) && ts[i+reach].tags.Meets(&e.tags) != e.gap {
		reach++
	}
	for k := range reach - e.min + 1 {
		n := reach - k
		if e.gap {
			n = k
		}
		if end := p.matchAt(ts, i+n, elements[1:]); end >= 0 {
			return end
		}
	}
	return -1
}

// candidates yields, in their order, those of the named patterns that the tokens have the parts for.
func (g *grammar) candidates(name string, ts tokens) iter.Seq[*pattern] {
	return func(yield func(*pattern) bool) {
		set := g.patterns[name]
		if !slices.ContainsFunc(ts, func(t *token) bool { return t.tags.Meets(&set.telling) }) {
			return
		}
		present := ts.tags()
		for i := range set.all {
			if p := &set.all[i]; p.mayMatch(&present) && !yield(p) {
				return
			}
		}
	}
}

// find returns the first match of the named patterns, tried in their order.
func (g *grammar) find(name string, ts tokens) (from, to int, ok bool) {
	for p := range g.candidates(name, ts) {
		for i := range ts {
			if end := p.matchAt(ts, i, p.elements); end > i {
				return i, end, true
			}
			if p.atStart {
				break
			}
		}
	}
	return 0, 0, false
}

func (g *grammar) matches(name string, ts tokens) bool {
	_, _, ok := g.find(name, ts)
	return ok
}

// take removes every match of the named patterns, and returns them.
func (g *grammar) take(name string, ts tokens) (found []tokens, rest tokens) {
	for p := range g.candidates(name, ts) {
		var kept tokens
		from := 0
		for i := 0; i < len(ts) && (i == 0 || !p.atStart); i++ {
			if end := p.matchAt(ts, i, p.elements); end > i {
				found, kept = append(found, ts[i:end]), append(kept, ts[from:i]...)
				from, i = end, end-1
			}
		}
		if from > 0 {
			ts = slices.Concat(kept, ts[from:])
		}
	}
	return found, ts
}
