//go:build unix

package faults

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
)

var titlePattern = regexp.MustCompile(`job-\d\d-\d{5}`)

// notice is a message that answers none, known by its chat and by a title in it.
type notice struct{ kind, chat, title string }

// batch is an import, which makes the tasks, or a bulk change, which assigns them.
type batch struct {
	kind      string
	titles    []string
	assignee  string
	confirmed bool
}

// errandRecord is the part of the record that errands write.
type errandRecord struct {
	// notices holds how often each should come.
	notices map[notice]int
	batches []batch
	// torn names the imports of which a reader saw a part.
	torn []string
	// proposals holds the state in which the agent saw each end, by its task's title.
	proposals map[string]string
	// modelled counts the drafts that came of the model's readings.
	modelled int
}

func (r *record) tells(n notice, times int) { r.note(func() { r.notices[n] = times }) }
func (r *record) ended(title, state string) { r.note(func() { r.proposals[title] = state }) }

func (r *record) batch(b batch) {
	r.note(func() {
		r.batches = append(r.batches, b)
		for _, title := range b.titles {
			if b.confirmed {
				r.tasks[title] = 1
			}
		}
	})
}

func (r *record) glimpse(title string, whole bool) {
	if !whole {
		r.note(func() { r.torn = append(r.torn, title) })
	}
}

// countNotices reads each chat once, and returns how often each expected notice has come.
func countNotices(r *record, messages func(chat string) []sim.Message) map[notice]int {
	chats, counts := map[string]map[string]int{}, map[notice]int{}
	for n := range r.notices {
		if chats[n.chat] == nil {
			chats[n.chat] = map[string]int{}
			for _, m := range messages(n.chat) {
				if m.FromBot && m.ParentID == "" {
					for _, title := range slices.Compact(slices.Sorted(slices.Values(titlePattern.FindAllString(m.Content, -1)))) {
						chats[n.chat][title]++
					}
				}
			}
		}
		counts[n] = chats[n.chat][n.title]
	}
	return counts
}

func checkErrands(r *record, seen evidence, report func(string, ...any)) {
	for n, came := range countNotices(r, func(chat string) []sim.Message { return seen.chats[chat] }) {
		if came != r.notices[n] {
			report("%s came %d times, want %d: %s", n.kind, came, r.notices[n], n.title)
		}
	}
	assignees := map[string]string{}
	for _, task := range seen.tasks {
		assignees[task.Title] = task.Assignee
	}
	for _, b := range r.batches {
		done, want := 0, 0
		for _, title := range b.titles {
			if assignee, exists := assignees[title]; exists && (b.assignee == "" || assignee == b.assignee) {
				done++
			}
		}
		if b.confirmed {
			want = len(b.titles)
		}
		if done != want {
			report("%s reached %d of %d tasks, want %d: %s", b.kind, done, len(b.titles), want, b.titles[0])
		}
	}
	for _, title := range r.torn {
		report("torn import: a reader saw a part of it: %s", title)
	}
	for title, state := range r.proposals {
		if want := []string{"cancelled", "done"}[r.tasks[title]]; state != want {
			report("agent was told %q, not %q: %s", state, want, title)
		}
	}
}

func TestTheCheckerFindsEachKindOfFaultInErrands(t *testing.T) {
	const set, calledOff, first, second, declined, proposed, refused = "job-00-00001", "job-00-00002", "job-00-00003", "job-00-00004", "job-00-00005", "job-00-00006", "job-00-00007"
	told := func(parent, text string) sim.Message {
		return sim.Message{FromBot: true, ParentID: parent, Type: "text", Content: `{"text":"` + text + `"}`}
	}
	again := func(chat string, m sim.Message) func(*record, *evidence) {
		return func(_ *record, e *evidence) { e.chats[chat] = append(e.chats[chat], m) }
	}
	stored := func(title string) func(*record, *evidence) {
		return func(_ *record, e *evidence) { e.tasks = append(e.tasks, task{Title: title}) }
	}
	for finding, spoil := range map[string]func(*record, *evidence){
		"reminder came 2 times, want 1":             again("user", told("", set)),
		"reminder came 1 times, want 0":             again("user", told("", calledOff)),
		"reminder came 0 times, want 1":             func(_ *record, e *evidence) { e.chats["user"] = e.chats["user"][:2] },
		"import reached 1 of 2 tasks, want 2":       func(_ *record, e *evidence) { e.tasks = e.tasks[1:] },
		"import reached 1 of 1 tasks, want 0":       stored(declined),
		"torn import":                               func(r *record, _ *evidence) { r.glimpse(first, false) },
		"bulk change reached 1 of 2 tasks, want 2":  func(_ *record, e *evidence) { e.tasks[0].Assignee = "" },
		"bulk change reached 1 of 1 tasks, want 0":  func(_ *record, e *evidence) { e.tasks[2].Assignee = "admin" },
		"notice came 2 times":                       again("admin", told("", first+second)),
		"card came 2 times":                         again("admin", told("", proposed)),
		`doubled effect: 2 of task "` + proposed:    stored(proposed),
		`unconfirmed effect: 1 of task "` + refused: stored(refused),
		`agent was told "done", not "cancelled"`:    func(r *record, _ *evidence) { r.ended(refused, "done") },
		"shown twice: the sign of life":             again("user", told("a", "正在想")),
		"no outcome":                                func(_ *record, e *evidence) { e.chats["user"] = slices.Delete(e.chats["user"], 1, 2) },
	} {
		r := newRecord()
		r.acknowledged("user", "a")
		r.tells(notice{"reminder", "user", set}, 1)
		r.tells(notice{"reminder", "user", calledOff}, 0)
		r.tells(notice{"notice", "admin", first}, 1)
		r.tells(notice{"card", "admin", proposed}, 1)
		r.batch(batch{kind: "import", titles: []string{first, second}, confirmed: true})
		r.batch(batch{kind: "import", titles: []string{declined}})
		r.batch(batch{kind: "bulk change", titles: []string{first, second}, assignee: "admin", confirmed: true})
		r.batch(batch{kind: "bulk change", titles: []string{proposed}, assignee: "admin"})
		r.expect(proposed, 1)
		r.ended(proposed, "done")
		r.ended(refused, "cancelled")
		seen := evidence{
			chats: map[string][]sim.Message{
				"user":  {told("a", "正在想"), told("a", set+calledOff), told("", set+set)},
				"admin": {told("", first+second), told("", proposed)},
			},
			tasks: []task{{first, "admin"}, {second, "admin"}, {proposed, ""}},
		}
		require.Empty(t, check(&r, seen))
		spoil(&r, &seen)
		require.Contains(t, strings.Join(check(&r, seen), "\n"), finding)
	}
}
