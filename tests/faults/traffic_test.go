//go:build unix

package faults

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
	"larkgate/internal/sim/cardjson"
)

const (
	advice       = "先别出草稿，只按当前项目情况推荐几个最值得接的外部信号源。"
	lastingLimit = "接下来都只给建议"
	liftLimit    = "恢复正常"

	// Each project has an admin, a member in its group, and a member in direct chat.
	projects = 24
	// spares is how many tasks each conversation starts with, to delete.
	spares = 20
	// ahead is how many messages a person sends before they wait for an answer.
	ahead = 5
)

// populate fills the simulator and writes the workspace file.
func (r *rig) populate() string {
	var people, list strings.Builder
	for p := range projects + errandProjects {
		for _, id := range []string{fmt.Sprint("admin", p), fmt.Sprint("u", 2*p), fmt.Sprint("u", 2*p+1)} {
			r.AddUser(sim.User{OpenID: "ou_" + id})
			fmt.Fprintf(&people, "  - {id: %s, name: 成员%s, open_id: ou_%s}\n", id, id, id)
		}
		r.AddChat(sim.Chat{ID: fmt.Sprint("oc_group", p)})
		fmt.Fprintf(&list, "  - id: %d\n    name: 项目%d号\n    chats: [oc_group%d]\n    roles: {admin: [admin%d], developer: [u%d, u%d]}\n    tasks:\n", p+1, p, p, p, 2*p, 2*p+1)
		for n := 2 * p * spares; n < 2*(p+1)*spares; n++ {
			fmt.Fprintf(&list, "      - {id: T-%d, title: %s}\n", n+1, spare(n))
			r.record.expect(spare(n), 1)
		}
	}
	path := filepath.Join(r.TempDir(), "workspace.yaml")
	require.NoError(r, os.WriteFile(path, fmt.Appendf(nil, "people:\n%sprojects:\n%s", &people, &list), 0o600))
	return path
}

func spare(n int) string { return fmt.Sprintf("spare-%04d", n) }

// conversation is one person talking to the bot, one message after another.
type conversation struct {
	*rig
	number             int
	user, admin, group string
	random             *rand.Rand
	traffic            *traffic
	recent             []string
	titles, deleted    int
}

func (r *rig) conversation(n int) *conversation {
	c := &conversation{rig: r, number: n, user: fmt.Sprint("ou_u", n), admin: fmt.Sprint("ou_admin", n/2), traffic: &traffic{}}
	c.random = rand.New(rand.NewPCG(*seed, uint64(n+1)))
	if n%2 == 1 {
		c.group = fmt.Sprint("oc_group", n/2)
	}
	return c
}

// traffic lets the conversations send as many messages as have been allowed.
type traffic struct {
	*rig
	allowed, sent atomic.Int64
	over          atomic.Bool
	talking       sync.WaitGroup
}

func (r *rig) startTraffic() *traffic {
	t := &traffic{rig: r}
	r.Cleanup(t.talking.Wait)
	for p := range errandProjects {
		t.startErrands(projects + p)
	}
	for n := range 2 * projects {
		c := r.conversation(n)
		c.traffic = t
		t.talking.Go(func() {
			for r.persist("the next fault", func() bool { return t.over.Load() || t.sent.Load() < t.allowed.Load() }) && !t.over.Load() {
				c.act()
			}
		})
	}
	return t
}

func (t *traffic) allow(n int) { t.allowed.Add(int64(n)) }

func (t *traffic) await(sent int) {
	if !t.persist("traffic", func() bool { return t.sent.Load() >= int64(sent) }) {
		t.talking.Wait()
		t.Fatal(t.verdict())
	}
}

func (t *traffic) finish() {
	t.await(int(t.allowed.Load()))
	t.over.Store(true)
	t.talking.Wait()
}

func (c *conversation) act() {
	switch dice := c.random.IntN(100); {
	case dice < 55:
		c.say(advice)
	case dice < 70:
		title := c.title(1)
		c.record.settles(c.say("直接建个任务："+title), "已新建任务")
	case dice < 80:
		c.decide("建个任务："+c.title(1), "confirm", "已新建任务")
	case dice < 85:
		c.decide("建个任务："+c.title(1)+"；再建个任务："+c.title(1), "confirm", "已新建任务")
	case dice < 90:
		c.decide("建个任务："+c.title(0), "cancel", "已取消")
	case dice < 93: // only the requester may confirm
		c.click(c.admin, c.replyTo(c.say("建个任务："+c.title(0))), "confirm")
	case dice < 96:
		c.say(lastingLimit)
		c.say("直接建个任务：" + c.title(0))
		c.say(liftLimit)
	case c.deleted < spares:
		c.askToDelete()
	}
}

// title returns a new title, of which there should be so many tasks in the end.
func (c *conversation) title(tasks int) string {
	c.titles++
	title := fmt.Sprintf("job-%02d-%05d", c.number, c.titles)
	c.record.expect(title, tasks)
	return title
}

func (c *conversation) decide(text, action, shows string) {
	asked := c.say(text)
	c.clickTwice(c.user, c.replyTo(asked), action)
	c.record.settles(asked, shows)
}

// clickTwice makes every other click a double one, whose halves reach different instances.
func (c *conversation) clickTwice(by string, card sim.Message, action string) {
	var clicks sync.WaitGroup
	for range 1 + c.random.IntN(2) {
		clicks.Go(func() { c.click(by, card, action) })
	}
	clicks.Wait()
}

// cardAbout waits for the admin to get a card with this title.
func (c *conversation) cardAbout(title string) (card sim.Message, shown bool) {
	const latest = 20 // the admin is sent little meanwhile
	shown = c.persist("a card about "+title, func() bool {
		all := c.Messages(c.DirectChat(c.admin))
		cards := having(all[max(0, len(all)-latest):], title)
		if len(cards) > 0 {
			card = cards[0]
		}
		return len(cards) > 0
	})
	return card, shown
}

func (c *conversation) askToDelete() {
	n := c.number*spares + c.deleted
	c.deleted++
	asked := c.say(fmt.Sprintf("直接删掉 T-%d", n+1))
	c.record.approval(c.DirectChat(c.admin), spare(n))
	card, shown := c.cardAbout(spare(n))
	if !shown {
		return
	}
	c.click(c.user, card, "approve") // nobody approves their own request
	if c.random.IntN(2) == 0 {
		c.click(c.admin, card, "approve")
		c.record.expect(spare(n), 0)
		c.record.follow(asked)
	}
}

func (c *conversation) say(text string) string { return c.post(sim.Post{Text: text}) }

// post returns once the message is acknowledged, so a conversation has one true order.
func (c *conversation) post(p sim.Post) string {
	if len(c.recent) >= ahead {
		c.replyTo(c.recent[0])
		c.recent = c.recent[1:]
	}
	p.From, p.ChatID, p.MentionBot = c.user, c.group, c.group != ""
	c.traffic.sent.Add(1)
	m, err := c.Say(c.Context(), p)
	if err != nil {
		c.deliver(m.ID)
	}
	c.record.acknowledged(m.ChatID, m.ID)
	c.recent = append(c.recent, m.ID)
	return m.ID
}

func (c *conversation) replyTo(id string) sim.Message {
	replies := func() []sim.Message { return slices.DeleteFunc(c.Replies(id), isSignOfLife) }
	if !c.persist("a reply to "+id, func() bool { return len(replies()) > 0 }) {
		return sim.Message{}
	}
	return replies()[0]
}

// click presses a button until the press is answered. Feishu never tries again, but a person does.
func (c *conversation) click(by string, card sim.Message, action string) {
	buttons := cardjson.Buttons(card.Content)
	i := slices.IndexFunc(buttons, func(b cardjson.Button) bool { return b.Action == action })
	if i < 0 {
		c.Errorf("no %s button on %q", action, card.Text())
		return
	}
	c.persist("an answer to a click", func() bool {
		c.record.clicks.Add(1)
		result, err := c.Click(c.Context(), sim.Click{By: by, MessageID: card.ID, Value: buttons[i].Value})
		return err == nil && result.ToastType != "error"
	})
}
