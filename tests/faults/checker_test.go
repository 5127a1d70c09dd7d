//go:build unix

package faults

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
)

// record is what people did, and so what must follow.
type record struct {
	mu *sync.Mutex
	// said holds each chat's acknowledged messages, in order.
	said map[string][]string
	// tasks holds how many tasks should have each title.
	tasks map[string]int
	// shows holds what the card that answers a message should say in the end.
	shows map[string]string
	// approvals holds, by chat, the subjects that an approval card is due for.
	approvals map[string][]string
	// followed marks the messages whose reply is followed by news of the outcome.
	followed map[string]bool
	clicks   *atomic.Int64
	errandRecord
}

func newRecord() record {
	return record{
		mu: new(sync.Mutex), said: map[string][]string{}, tasks: map[string]int{}, shows: map[string]string{},
		approvals: map[string][]string{}, followed: map[string]bool{}, clicks: new(atomic.Int64),
		errandRecord: errandRecord{notices: map[notice]int{}, proposals: map[string]string{}},
	}
}

func (r *record) note(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

func (r *record) acknowledged(chat, id string) {
	r.note(func() { r.said[chat] = append(r.said[chat], id) })
}
func (r *record) expect(title string, n int) { r.note(func() { r.tasks[title] = n }) }
func (r *record) settles(id, text string)    { r.note(func() { r.shows[id] = text }) }
func (r *record) follow(id string)           { r.note(func() { r.followed[id] = true }) }
func (r *record) approval(chat, about string) {
	r.note(func() { r.approvals[chat] = append(r.approvals[chat], about) })
}

func (r *record) messages() (all []string) {
	r.note(func() {
		for _, chat := range slices.Sorted(maps.Keys(r.said)) {
			all = append(all, r.said[chat]...)
		}
	})
	return all
}

func (r *record) sample(n int, random *rand.Rand) (ids []string) {
	for all := r.messages(); len(ids) < min(n, len(all)); {
		ids = append(ids, all[random.IntN(len(all))])
	}
	return ids
}

func (r *record) String() string {
	kinds := map[string]int{}
	for n := range r.notices {
		kinds[n.kind]++
	}
	for _, b := range r.batches {
		kinds[b.kind]++
	}
	return fmt.Sprintf("%d messages, %d clicks, %d settled plans, %d reminders, %d imports, %d bulk changes, %d proposals, %d slow readings",
		len(r.messages()), r.clicks.Load(), len(r.shows), kinds["reminder"], kinds["import"], kinds["bulk change"], len(r.proposals), r.modelled)
}

// evidence is what the chats show and what `larkgate export` prints.
type evidence struct {
	chats map[string][]sim.Message
	tasks []task
}

type task struct{ Title, Assignee string }

// check compares the two. It asks the program nothing, and shares no code with it.
func check(r *record, seen evidence) (findings []string) {
	report := func(format string, args ...any) { findings = append(findings, fmt.Sprintf(format, args...)) }
	for chat, said := range r.said {
		checkChat(r, said, seen.chats[chat], report)
	}
	for chat, subjects := range r.approvals {
		for _, subject := range subjects {
			if n := len(having(seen.chats[chat], subject)); n != 1 {
				report("%d approval cards for %s, want 1", n, subject)
			}
		}
	}
	checkErrands(r, seen, report)
	stored := map[string]int{}
	for _, task := range seen.tasks {
		stored[task.Title]++
	}
	for title, n := range stored {
		if want := r.tasks[title]; want == 0 {
			report("unconfirmed effect: %d of task %q, want 0", n, title)
		} else if n > want {
			report("doubled effect: %d of task %q, want %d", n, title, want)
		}
	}
	for title, want := range r.tasks {
		if stored[title] < want {
			report("missing task %q", title)
		}
	}
	slices.Sort(findings)
	return findings
}

// checkChat relies on the traffic's messages having one reply each, unless they are followed.
// A sign of life is no reply.
func checkChat(r *record, said []string, shown []sim.Message, report func(string, ...any)) {
	place, replies, latest := map[string]int{}, map[string]int{}, 0
	signs := map[string]int{}
	for i, id := range said {
		place[id] = i
	}
	for _, m := range shown {
		at, asked := place[m.ParentID]
		if !m.FromBot || !asked {
			continue
		}
		if isSignOfLife(m) {
			signs[m.ParentID]++
			if signs[m.ParentID] > 1 {
				report("shown twice: the sign of life for %s", m.ParentID)
			}
			continue
		}
		replies[m.ParentID]++
		if replies[m.ParentID] > 1 {
			if replies[m.ParentID] > 2 || !r.followed[m.ParentID] || m.Type == "interactive" {
				report("shown twice: the reply to %s, %q", m.ParentID, m.Text())
			}
			continue
		}
		if at < latest {
			report("out of order: the reply to %s", m.ParentID)
		}
		latest = max(latest, at)
		if want, settled := r.shows[m.ParentID]; settled && !strings.Contains(m.Text(), want) {
			report("stale card: the reply to %s says %q, not %q", m.ParentID, m.Text(), want)
		}
	}
	for _, id := range said {
		if replies[id] == 0 || replies[id] == 1 && r.followed[id] {
			report("no outcome: %s", id)
		}
	}
}

func having(all []sim.Message, text string) []sim.Message {
	return slices.DeleteFunc(slices.Clone(all), func(m sim.Message) bool { return !strings.Contains(m.Content, text) })
}

func TestTheCheckerFindsEachKindOfFault(t *testing.T) {
	r := newRecord()
	r.acknowledged("chat", "a")
	r.acknowledged("chat", "b")
	r.settles("b", "done")
	r.expect("wanted", 1)
	r.approval("admin", "T-1")
	reply := func(to, text string) sim.Message {
		return sim.Message{FromBot: true, ParentID: to, Type: "text", Content: `{"text":"` + text + `"}`}
	}
	a, b, card := reply("a", "advice"), reply("b", "done"), reply("", "approve T-1?")
	for finding, spoil := range map[string]func(*evidence){
		"no outcome":         func(e *evidence) { e.chats["chat"] = []sim.Message{b} },
		"shown twice":        func(e *evidence) { e.chats["chat"] = []sim.Message{a, b, a} },
		"out of order":       func(e *evidence) { e.chats["chat"] = []sim.Message{b, a} },
		"stale card":         func(e *evidence) { e.chats["chat"] = []sim.Message{a, reply("b", "draft")} },
		"2 approval cards":   func(e *evidence) { e.chats["admin"] = []sim.Message{card, card} },
		"doubled effect":     func(e *evidence) { e.tasks = []task{{Title: "wanted"}, {Title: "wanted"}} },
		"unconfirmed effect": func(e *evidence) { e.tasks = []task{{Title: "wanted"}, {Title: "unwanted"}} },
		"missing task":       func(e *evidence) { e.tasks = nil },
	} {
		seen := evidence{chats: map[string][]sim.Message{"chat": {a, b}, "admin": {card}}, tasks: []task{{Title: "wanted"}}}
		require.Empty(t, check(&r, seen))
		spoil(&seen)
		findings := check(&r, seen)
		require.Len(t, findings, 1, finding)
		require.Contains(t, findings[0], finding)
	}
}
