// Package tag names the parts that words play in the grammar.
package tag

import (
	"maps"
	"slices"
)

// Tag is one part. It is a small number, so that a [Mask] can hold any of them.
type Tag uint16

// None is no part at all.
const None Tag = 0

// Origin says where a tag's words come from, and so where a vocabulary may name it.
type Origin int

// The origins.
const (
	Listed  Origin = iota // a list under "words"; patterns may name it
	Sign                  // a list under "signs"
	Found                 // the lexer; patterns may name it
	private               // the lexer
)

var (
	names = map[Origin]map[string]Tag{Listed: {}, Sign: {}, Found: {}, private: {}}
	last  = None
)

func define(origin Origin, name string) Tag {
	if last++; int(last) >= 64*len(Mask{}) {
		panic("tag.Mask needs another word")
	}
	names[origin][name] = last
	return last
}

// Lookup returns the tag that a vocabulary calls by this name, or None.
func (o Origin) Lookup(name string) Tag { return names[o][name] }

// Names lists the origin's tags.
func (o Origin) Names() []string { return slices.Sorted(maps.Keys(names[o])) }

// Mask is a set of tags.
type Mask [5]uint64

// Of returns the set of these tags.
func Of(tags ...Tag) (m Mask) {
	for _, t := range tags {
		m.Add(t)
	}
	return m
}

// Add puts a tag in the set.
func (m *Mask) Add(t Tag) { m[t/64] |= 1 << (t % 64) }

// Has reports whether a tag is in the set.
func (m *Mask) Has(t Tag) bool { return m[t/64]&(1<<(t%64)) != 0 }

// Meets reports whether the sets share a tag.
func (m *Mask) Meets(other *Mask) bool {
	return m[0]&other[0]|m[1]&other[1]|m[2]&other[2]|m[3]&other[3]|m[4]&other[4] != 0
}

// Join adds the other set's tags.
func (m *Mask) Join(other *Mask) {
	for i := range m {
		m[i] |= other[i]
	}
}

// Keep drops the tags that the other set lacks.
func (m *Mask) Keep(other *Mask) {
	for i := range m {
		m[i] &= other[i]
	}
}
