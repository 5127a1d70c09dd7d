package intent

// tagSet holds a bit for each tag, so that patterns match without comparing names.
type tagSet [4]uint64

func (s tagSet) meets(other tagSet) bool {
	return s[0]&other[0]|s[1]&other[1]|s[2]&other[2]|s[3]&other[3] != 0
}

func (s *tagSet) join(other tagSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

// tagBits numbers the tags that a grammar knows.
type tagBits map[tag]int

func (bits tagBits) setOf(tags []tag) (s tagSet) {
	for _, t := range tags {
		if bit, known := bits[t]; known {
			s[bit/64] |= 1 << (bit % 64)
		}
	}
	return s
}

func (ts tokens) set() (s tagSet) {
	for _, t := range ts {
		s.join(t.set)
	}
	return s
}
