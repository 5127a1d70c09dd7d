package intent

import (
	"index/suffixarray"
	"slices"
	"strings"

	"larkgate/internal/project"
	"larkgate/internal/text/fold"
)

// titles finds a project's items by their titles, in a time that hardly grows with their number.
type titles struct {
	library *project.Library
	// settled indexes an earlier snapshot, and recent the titles that it lacks.
	// A change then costs only the small index.
	settled, recent *titleIndex
	// names holds the labels in use, and the milestones.
	names *trie
}

const (
	// maxRecent is how many titles may change before all are indexed again.
	maxRecent = 500
	// maxFound bounds the items that one search returns.
	maxFound = 24
	// shortestTitle keeps a title such as 完成 from being found in every message.
	shortestTitle = 3
	// edge parts the titles in an index.
	edge = "\x00"
)

type titleIndex struct {
	*suffixarray.Index
	ids    []project.ItemID
	keys   []string
	starts []int
}

func newTitleIndex(ids []project.ItemID, keys []string) *titleIndex {
	index, at := &titleIndex{ids: ids, keys: keys}, 0
	for _, key := range keys {
		index.starts = append(index.starts, at)
		at += len(edge) + len(key)
	}
	index.Index = suffixarray.New([]byte(edge + strings.Join(keys, edge) + edge))
	return index
}

// titlesOf returns the index for a library, reusing what it can of an earlier snapshot's.
func titlesOf(library *project.Library, earlier *titles) *titles {
	t := &titles{library: library, settled: newTitleIndex(nil, nil), names: namesIn(library)}
	if earlier != nil {
		t.settled = earlier.settled
	}
	var ids []project.ItemID
	var keys []string
	old, j := t.settled.ids, 0
	for i, item := range library.Items {
		for j < len(old) && old[j] != item.ID && old[j].Compare(item.ID) < 0 {
			j++
		}
		if j < len(old) && old[j] == item.ID && t.settled.keys[j] == library.Keys[i] {
			j++
			continue
		}
		ids, keys = append(ids, item.ID), append(keys, library.Keys[i])
	}
	switch {
	case len(ids) <= maxRecent:
		t.recent = newTitleIndex(ids, keys)
	case earlier != nil:
		return titlesOf(library, nil)
	default:
		t.settled, t.recent = newTitleIndex(ids, keys), t.settled
	}
	return t
}

// holding lists some of the items whose titles hold the folded words.
func (t *titles) holding(words string) (items []*project.Item) {
	for _, index := range []*titleIndex{t.recent, t.settled} {
		for _, at := range index.Lookup([]byte(words), maxFound) {
			next, _ := slices.BinarySearch(index.starts, at+1)
			if next == 0 {
				continue // an empty index holds nothing but edges
			}
			i := next - 1
			item := t.library.Item(index.ids[i])
			if item != nil && fold.String(item.Title) == index.keys[i] && !slices.Contains(items, item) {
				items = append(items, item)
			}
		}
	}
	return items
}

// longest reads the longest whole title that the text starts with.
func (t *titles) longest(text []rune) (m meaning, length int) {
	if len(text) < shortestTitle {
		return m, 0
	}
	start := []byte(edge + string(text[:shortestTitle-1]))
	for n := shortestTitle; n <= len(text); n++ {
		start = append(start, string(text[n-1])...)
		if len(t.recent.Lookup(start, 1))+len(t.settled.Lookup(start, 1)) == 0 {
			break
		}
		if items := t.holding(string(start) + edge); len(items) > 0 && endsWord(text, n) {
			m, length = playing("item", "title"), n
			for _, item := range items {
				m.items = append(m.items, item.ID)
			}
		}
	}
	return m, length
}
