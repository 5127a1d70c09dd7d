// Package fold evens out the ways of typing the same text: case, width and
// Traditional characters. It maps one character to one, so a position in
// folded text is also a position in the original.
package fold

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

//go:generate sh traditional.sh

//go:embed traditional.txt
var traditional string

const firstHan, lastHan = 0x4e00, 0x9fff

// simplified holds a Han character's Simplified form, or 0 if it has no other.
var simplified = func() (table [lastHan - firstHan + 1]uint16) {
	for line := range strings.Lines(traditional) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for pair := range strings.FieldsSeq(line) {
			runes := []rune(pair)
			table[runes[0]-firstHan] = uint16(runes[1])
		}
	}
	return table
}()

// Rune folds one character.
func Rune(r rune) rune {
	switch {
	case firstHan <= r && r <= lastHan: // Han has neither case nor width
		return cmp.Or(rune(simplified[r-firstHan]), r)
	case r == '\t' || r == '\r':
		return ' '
	case r < unicode.MaxASCII:
		return unicode.ToLower(r)
	case r == '’':
		return '\''
	case r == '‐' || r == '‑' || r == '−':
		return '-'
	case unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff':
		return ' '
	}
	if folded := width.LookupRune(r).Folded(); folded != 0 {
		r = folded
	}
	return unicode.ToLower(r)
}

// String folds every character.
func String(s string) string { return strings.Map(Rune, s) }

// IsLatin reports whether a folded character belongs to a word that spaces delimit.
func IsLatin(r rune) bool { return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' }

// Contains reports whether folded text holds a folded word. A Latin word must
// start a word of the text, so "ci" is not in "special", while "test" is in
// "tests"; one of under four letters must also end it.
func Contains(text, word string) bool { return Index(text, word) >= 0 }

// HasAny reports whether a text holds any of the pieces. It is far cheaper than a regexp that needs one of them.
func HasAny(text string, pieces ...string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(text, piece) })
}

// Index returns where Contains finds the word, or -1.
func Index(text, word string) int {
	for from := 0; word != ""; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(word)
		gluedLeft := start > 0 && IsLatin(rune(word[0])) && IsLatin(rune(text[start-1]))
		gluedRight := end < len(text) && len(word) < 4 && IsLatin(rune(word[len(word)-1])) && IsLatin(rune(text[end]))
		if !gluedLeft && !gluedRight {
			return start
		}
		from = end
	}
	return -1
}

// Fragments cuts folded text into Latin words and pairs of other characters, for
// comparing titles. It returns the first 16.
func Fragments(text string) []string {
	pieces := strings.FieldsFunc(text, func(r rune) bool { return !IsLatin(r) })
	runes := []rune(text)
	for i := 0; i+1 < len(runes) && len(pieces) < 16; i++ {
		if runes[i] >= utf8.RuneSelf && runes[i+1] >= utf8.RuneSelf {
			pieces = append(pieces, string(runes[i:i+2]))
		}
	}
	return pieces[:min(len(pieces), 16)]
}
