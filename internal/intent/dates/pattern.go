package dates

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"sync"
	"unicode/utf8"
)

// pattern finds its longest match at the start of a text. It knows which
// characters can begin one, as a regexp is slow even to fail.
type pattern struct {
	// Both are worked out when first needed, as all the patterns would take megabytes.
	re     func() *regexp.Regexp
	starts func() starts
}

type starts struct {
	// firsts are the instructions that can take the first character.
	firsts []*syntax.Inst
	// mayBeEmpty is set where a match needs no character.
	mayBeEmpty bool
}

func newPattern(source string) *pattern {
	compile := func() *regexp.Regexp {
		re := regexp.MustCompile(`^(?:` + source + `)`)
		re.Longest()
		return re
	}
	return &pattern{re: sync.OnceValue(compile), starts: sync.OnceValue(func() starts { return startsOf(source) })}
}

func startsOf(source string) (p starts) {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		panic(err)
	}
	prog, _ := syntax.Compile(tree.Simplify()) // it cannot fail on what has parsed

	seen := map[uint32]bool{}
	var walk func(pc uint32)
	walk = func(pc uint32) {
		if seen[pc] {
			return
		}
		seen[pc] = true
		switch inst := &prog.Inst[pc]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			walk(inst.Out)
			walk(inst.Arg)
		case syntax.InstCapture, syntax.InstEmptyWidth, syntax.InstNop:
			walk(inst.Out)
		case syntax.InstMatch:
			p.mayBeEmpty = true
		default:
			first := *inst // a pointer into prog would keep all of it in memory
			p.firsts = append(p.firsts, &first)
		}
	}
	walk(uint32(prog.Start))
	return p
}

// find returns the match and its groups, or nil.
func (p *pattern) find(text string) []string {
	first, _ := utf8.DecodeRuneInString(text)
	if s := p.starts(); !s.mayBeEmpty && !slices.ContainsFunc(s.firsts, func(inst *syntax.Inst) bool { return inst.MatchRune(first) }) {
		return nil
	}
	return p.re().FindStringSubmatch(text)
}
