package intent

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"larkgate/internal/fold"
	"larkgate/internal/intent/tag"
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
		m.tags.Add(tag.Person)
		m.people = append(m.people, id)
	}
}

// shortestTitle keeps a title such as 完成 from being found in every message.
const shortestTitle = 3

// localNames gathers the names that only this message needs: its mentions, and
// those of the speaker's projects, roles, titles and recommendations that occur in it.
func localNames(in Input, folded string) *trie {
	t := &trie{}
	occurs := func(name string) bool {
		return name != "" && strings.Contains(folded, fold.String(strings.TrimSpace(name)))
	}
	for _, mention := range in.Mentions {
		addPerson(t, "@"+mention.Name, mention.Person)
		t.meaning("@" + mention.Name).tags.Add(tag.Mention)
	}
	for _, entry := range in.Pending.Shown.Entries {
		if occurs(entry.Candidate) {
			m := t.meaning(entry.Candidate)
			m.tags.Add(tag.Candidate)
			m.entry = entry
		}
	}
	for _, library := range in.Shelf {
		for _, name := range library.Names() {
			if occurs(name) {
				m := t.meaning(name)
				m.tags.Add(tag.NamedProject)
				m.project = library.ID
			}
		}
		for role := range library.Roles {
			if occurs(string(role)) {
				m := t.meaning(string(role))
				m.tags.Add(tag.Role)
				m.role = role
			}
		}
		for i, key := range library.Keys {
			if strings.Contains(folded, key) && utf8.RuneCountInString(key) >= shortestTitle {
				m := t.meaning(key)
				m.tags.Add(tag.Item)
				m.tags.Add(tag.Title)
				m.items = append(m.items, library.Items[i].ID)
			}
		}
	}
	return t
}

// looksLikeName guesses whether an unknown word is a person, so that the bot
// asks who that is and does not drop them.
func (p *parser) looksLikeName(t *token) bool {
	if !t.is(tag.Word) {
		return false
	}
	word := p.text[t.start:t.end]
	if fold.IsLatin(p.folded[t.start]) {
		return len(word) > 1 && unicode.IsUpper(word[0]) && !slices.ContainsFunc(word[1:], func(r rune) bool { return !unicode.IsLower(r) })
	}
	return len(word) >= 2 && len(word) <= 3 && strings.ContainsRune(p.nameStarts, p.folded[t.start])
}
