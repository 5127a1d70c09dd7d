package intent

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"larkgate/internal/fold"
	"larkgate/internal/project"
)

// directory is a workspace's people, ready for matching.
type directory struct {
	people *project.People
	names  *trie
}

func newDirectory(people *project.People) *directory {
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

func addPerson(t *trie, name string, id project.PersonID) {
	if m := t.meaning(name); !slices.Contains(m.people, id) {
		m.add(tagPerson)
		m.people = append(m.people, id)
	}
}

// shortestTitle keeps a title such as 完成 from being found in every message.
const shortestTitle = 3

// localNames gathers the names that only this message needs: its mentions,
// the speaker's projects with their roles, and the titles that occur in it.
func localNames(in Input, folded string) *trie {
	t := &trie{}
	for _, mention := range in.Mentions {
		addPerson(t, "@"+mention.Name, mention.Person)
		t.meaning("@" + mention.Name).add(tagMention)
	}
	for _, entry := range in.Pending.Shown.Entries {
		if entry.Candidate != "" {
			m := t.meaning(entry.Candidate)
			m.add(tagCandidate)
			m.entry = entry
		}
	}
	for _, library := range in.Shelf {
		for _, name := range library.Names() {
			m := t.meaning(name)
			m.add(tagProject)
			m.project = library.ID
		}
		for role := range library.Roles {
			if strings.Contains(folded, fold.String(string(role))) {
				m := t.meaning(string(role))
				m.add(tagRole)
				m.role = role
			}
		}
		for i, key := range library.Keys {
			if strings.Contains(folded, key) && utf8.RuneCountInString(key) >= shortestTitle {
				m := t.meaning(key)
				m.add(tagItem)
				m.add(tagTitle)
				m.items = append(m.items, library.Items[i].ID)
			}
		}
	}
	return t
}

const (
	tagMention tag = "mention" // a person picked in Feishu, not typed
	tagTitle   tag = "title"   // an item named by its title, not its ID
)

// looksLikeName guesses whether an unknown word is a person, so that the bot
// asks who that is and does not drop them.
func (p *parser) looksLikeName(t *token) bool {
	if !t.is(tagWord) {
		return false
	}
	word := p.text[t.start:t.end]
	if fold.IsLatin(p.folded[t.start]) {
		return len(word) > 1 && unicode.IsUpper(word[0]) && !slices.ContainsFunc(word[1:], func(r rune) bool { return !unicode.IsLower(r) })
	}
	return len(word) >= 2 && len(word) <= 3 && strings.ContainsRune(p.nameStarts, p.folded[t.start])
}
