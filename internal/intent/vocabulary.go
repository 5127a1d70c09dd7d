package intent

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"larkgate/internal/intent/tag"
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
	patterns     map[string]*patternSet
	nameStarts   string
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

	g := &grammar{words: &trie{}, signs: &trie{}, patterns: map[string]*patternSet{}}
	for name := range builtIn.Patterns {
		g.patterns[name] = &patternSet{}
	}
	for _, v := range append([]Vocabulary{builtIn}, extra...) {
		if err := g.add(v); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *grammar) add(v Vocabulary) error {
	g.nameStarts += v.NameStarts
	if err := cmp.Or(g.words.addLists(v.Words, tag.Listed, "words", "part"), g.signs.addLists(v.Signs, tag.Sign, "signs", "sign")); err != nil {
		return err
	}
	for role, words := range v.Roles {
		for _, word := range append(words, string(role)) {
			m := g.words.meaning(word)
			m.tags.Add(tag.Role)
			m.role = role
			if role.Reviews() {
				m.tags.Add(tag.Review)
			}
		}
	}
	for name, sources := range v.Patterns {
		if g.patterns[name] == nil {
			return fmt.Errorf("patterns: the grammar has no pattern called %q", name)
		}
		for _, source := range sources {
			p, err := compile(source)
			if err != nil {
				return fmt.Errorf("patterns: %s: %w", name, err)
			}
			g.patterns[name].add(p)
		}
	}
	return nil
}

// addLists adds one section of a vocabulary, each of whose lists is a kind of something.
func (t *trie) addLists(lists map[string]WordList, origin tag.Origin, section, kind string) error {
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		part := origin.Lookup(name)
		if part == tag.None {
			return fmt.Errorf("%s: the grammar has no %s called %q; its %[2]ss are %[4]s", section, kind, name, strings.Join(origin.Names(), ", "))
		}
		for _, word := range lists[name] {
			t.meaning(word).tags.Add(part)
		}
	}
	return nil
}
