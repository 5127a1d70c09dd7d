package intent

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"larkgate/internal/fold"
	"larkgate/internal/project"
)

//go:embed data/*.yaml
var data embed.FS

// Vocabulary is the shape of a vocabulary file. A team's own file adds to the
// built-in one.
type Vocabulary struct {
	Words      map[string]WordList       `yaml:"words"`
	Roles      map[project.Role]WordList `yaml:"roles"`
	Patterns   map[string][]string       `yaml:"patterns"`
	Signs      map[string]WordList       `yaml:"signs"`
	NameStarts string                    `yaml:"name_starts"`
}

// WordList is a YAML list, or one text with commas between its entries.
type WordList []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (w *WordList) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = strings.FieldsFunc(node.Value, func(r rune) bool { return r == ',' || r == '，' })
		return nil
	}
	return node.Decode((*[]string)(w))
}

// grammar is a vocabulary made ready for matching.
type grammar struct {
	words, signs *trie
	patterns     map[string][]pattern
	nameStarts   string
	bits         tagBits
}

func newGrammar(extra []Vocabulary) (*grammar, error) {
	var builtIn Vocabulary
	for _, name := range []string{"data/words.yaml", "data/patterns.yaml", "data/signs.yaml"} {
		text, err := data.ReadFile(name)
		if err == nil {
			err = yaml.Unmarshal(text, &builtIn)
		}
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", name, err)
		}
	}

	g := &grammar{words: &trie{}, signs: &trie{}, patterns: map[string][]pattern{}, bits: tagBits{}}
	for _, part := range lexerTags {
		g.bits[part] = len(g.bits)
	}
	for part := range builtIn.Words {
		g.bits[tag(part)] = len(g.bits)
	}
	for _, v := range append([]Vocabulary{builtIn}, extra...) {
		if err := g.add(v, builtIn); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *grammar) add(v, builtIn Vocabulary) error {
	g.nameStarts += v.NameStarts
	for _, part := range slices.Sorted(maps.Keys(v.Words)) {
		if builtIn.Words[part] == nil {
			return fmt.Errorf("words: the grammar has no part called %q; its parts are %s",
				part, strings.Join(slices.Sorted(maps.Keys(builtIn.Words)), ", "))
		}
		for _, word := range v.Words[part] {
			g.words.meaning(word).add(tag(part))
		}
	}
	for kind, words := range v.Signs {
		if builtIn.Signs[kind] == nil {
			return fmt.Errorf("signs: the grammar has no sign called %q; its signs are %s",
				kind, strings.Join(slices.Sorted(maps.Keys(builtIn.Signs)), ", "))
		}
		for _, word := range words {
			g.signs.meaning(word).add(tag(kind))
		}
	}
	for role, words := range v.Roles {
		for _, word := range append(words, string(role)) {
			m := g.words.meaning(word)
			m.add(tagRole)
			m.role = role
			if role.Reviews() {
				m.add("review")
			}
		}
	}
	for name, sources := range v.Patterns {
		if builtIn.Patterns[name] == nil {
			return fmt.Errorf("patterns: the grammar has no pattern called %q", name)
		}
		for _, source := range sources {
			p, err := compile(source, g.bits)
			if err != nil {
				return fmt.Errorf("patterns: %s: %w", name, err)
			}
			g.patterns[name] = append(g.patterns[name], p)
		}
	}
	return nil
}

// trie finds the longest known word at a position.
type trie struct {
	next map[rune]*trie
	end  *meaning
}

// meaning returns the entry for a word, adding it if need be.
func (t *trie) meaning(word string) *meaning {
	for _, r := range fold.String(strings.TrimSpace(word)) {
		if t.next[r] == nil {
			if t.next == nil {
				t.next = map[rune]*trie{}
			}
			t.next[r] = &trie{}
		}
		t = t.next[r]
	}
	if t.end == nil {
		t.end = &meaning{}
	}
	return t.end
}

// longest never ends a match in the middle of a Latin word.
func (t *trie) longest(text []rune) (m meaning, length int) {
	for i, r := range text {
		if t = t.next[r]; t == nil {
			break
		}
		if t.end != nil && endsWord(text, i+1) {
			m, length = *t.end, i+1
		}
	}
	return m, length
}

func endsWord(text []rune, i int) bool {
	return i >= len(text) || !fold.IsLatin(text[i-1]) || !fold.IsLatin(text[i])
}
