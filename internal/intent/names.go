package intent

import (
	"slices"
	"strings"
	"unicode"

	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
)

// directory is a workspace's people, ready for matching.
type directory struct {
	people *chat.People
	names  *trie
}

func newDirectory(people *chat.People) *directory {
	d := &directory{people: people, names: &trie{}}
	for _, person := range people.All() {
		for _, name := range slices.Concat(person.Names(), shortNames(person.Name)) {
			addPerson(d.names, name, person.ID)
			addPerson(d.names, "@"+name, person.ID)
		}
	}
	return d
}

// shortNames lists what someone is called without being given an alias:
// 王小川 is 小川, and Ada Byron is Ada.
func shortNames(name string) []string {
	if first, _, spaced := strings.Cut(name, " "); spaced && len(first) > 2 {
		return []string{first}
	}
	if runes := []rune(name); len(runes) == 3 && unicode.Is(unicode.Han, runes[0]) {
		return []string{string(runes[1:])}
	}
	return nil
}

func addPerson(t *trie, name string, id chat.PersonID) {
	if m := t.meaning(name); !slices.Contains(m.people, id) {
		m.add("person")
		m.people = append(m.people, id)
	}
}

// namesIn gathers what a project calls itself, its roles, its labels and its milestones.
func namesIn(library *project.Library) *trie {
	t := &trie{}
	for _, name := range library.Names() {
		t.meaning(name).merge(meaning{parts: []part{"named_project"}, project: library.ID})
	}
	for role := range library.Roles {
		t.meaning(string(role)).merge(meaning{parts: []part{"role"}, role: role})
	}
	for _, milestone := range library.Milestones {
		for _, name := range []string{milestone.Name, strings.ReplaceAll(milestone.Name, " ", "")} {
			t.meaning(name).merge(knownMilestone(milestone))
		}
	}
	seen := map[string]bool{}
	for _, item := range library.Items {
		for _, label := range item.Labels {
			if !seen[label] {
				seen[label] = true
				t.meaning(label).merge(meaning{parts: []part{"label"}, name: label})
			}
		}
	}
	return t
}

// localNames gathers the names that only this message has: its mentions, and
// the sources that were last recommended.
func localNames(in Input) *trie {
	t := &trie{}
	for _, mention := range in.Mentions {
		addPerson(t, "@"+mention.Name, mention.Person)
		t.meaning("@" + mention.Name).add("mention")
	}
	for _, entry := range in.Pending.Shown.Entries {
		if entry.Candidate != "" {
			t.meaning(entry.Candidate).merge(meaning{parts: []part{"candidate"}, listed: &entry})
		}
	}
	return t
}

// looksLikeName guesses whether an unknown word is a person, so that the bot
// asks who that is and does not drop them.
func (l *lexer) looksLikeName(t *token) bool {
	word := l.text[t.start:t.end]
	if fold.IsLatin(l.folded[t.start]) {
		return len(word) > 1 && unicode.IsUpper(word[0]) && !slices.ContainsFunc(word[1:], func(r rune) bool { return !unicode.IsLower(r) })
	}
	return len(word) >= 2 && len(word) <= 3 && strings.ContainsRune(l.nameStarts, l.folded[t.start])
}
