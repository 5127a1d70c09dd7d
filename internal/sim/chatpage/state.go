package chatpage

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"larkgate/internal/sim"
)

const (
	shownMessages = 200
	previewLength = 80
	// hintInterval folds a burst of changes into one fetch.
	hintInterval = 50 * time.Millisecond
)

// state is all that the page draws. Its types are mirrored in assets/api.js.
type state struct {
	Bot         person       `json:"bot"`
	Users       []person     `json:"users"`
	Chats       []chatView   `json:"chats"`
	Messages    []message    `json:"messages"`
	Suggestions []Suggestion `json:"suggestions"`
}

type person struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type chatView struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Direct  bool     `json:"direct"`
	Members []string `json:"members"`
	Log     []stub   `json:"log"` // for counting what is unread
	Last    *excerpt `json:"last,omitempty"`
}

type stub struct {
	ID   string `json:"id"`
	From string `json:"from"`
}

type excerpt struct {
	From     string    `json:"from"`
	Type     string    `json:"type"`
	Text     string    `json:"text"`
	At       time.Time `json:"at"`
	Recalled bool      `json:"recalled"`
}

type message struct {
	stub
	Type      string            `json:"type"`
	Content   string            `json:"content"`
	Mentions  map[string]string `json:"mentions"` // names by placeholder
	At        time.Time         `json:"at"`
	Recalled  bool              `json:"recalled"`
	Thread    bool              `json:"thread"`
	Excerpt   *excerpt          `json:"excerpt"`
	Forwarded []*excerpt        `json:"forwarded,omitempty"`
	Quote     *excerpt          `json:"quote,omitempty"`
	Insight   *Insight          `json:"insight,omitempty"`
}

func (p page) state(w http.ResponseWriter, r *http.Request) {
	chatID, bot := r.URL.Query().Get("chat"), p.Sim.Bot()
	s := state{Bot: person{bot.OpenID, bot.Name}, Messages: p.messages(r.Context(), chatID)}
	for _, c := range p.Sim.Chats() {
		s.Chats = append(s.Chats, p.summarize(chatView{ID: c.ID, Name: c.Name, Members: c.Members}))
	}
	for _, u := range p.Sim.Users() {
		s.Users = append(s.Users, person{u.OpenID, u.Name})
		direct := chatView{ID: p.Sim.DirectChat(u.OpenID), Name: bot.Name, Direct: true, Members: []string{u.OpenID}}
		s.Chats = append(s.Chats, p.summarize(direct))
	}
	if p.Suggestions != nil && chatID != "" {
		s.Suggestions = p.Suggestions(chatID, r.URL.Query().Get("language") == "en")
	}
	writeJSON(w, http.StatusOK, s)
}

func (p page) recent(chatID string) []sim.Message {
	all := p.Sim.Messages(chatID)
	return all[max(0, len(all)-shownMessages):]
}

func (p page) summarize(c chatView) chatView {
	recent := p.recent(c.ID)
	for _, m := range recent {
		c.Log = append(c.Log, stub{m.ID, m.From})
	}
	if len(recent) > 0 {
		c.Last = excerptOf(recent[len(recent)-1])
	}
	return c
}

func excerptOf(m sim.Message) *excerpt {
	e := &excerpt{From: m.From, Type: m.Type, At: m.CreatedAt, Recalled: m.Recalled}
	if !m.Recalled {
		line, _, _ := strings.Cut(strings.TrimSpace(m.Text()), "\n")
		letters := []rune(line)
		e.Text = string(letters[:min(len(letters), previewLength)])
	}
	return e
}

func (p page) messages(ctx context.Context, chatID string) []message {
	var views []message
	for _, m := range p.recent(chatID) {
		view := message{stub: stub{m.ID, m.From}, Type: m.Type, At: m.CreatedAt, Recalled: m.Recalled, Mentions: map[string]string{}}
		view.Thread, view.Excerpt = m.ThreadID != "", excerptOf(m)
		if !m.Recalled {
			view.Content = m.Content
			for _, inner := range m.Forwarded {
				view.Forwarded = append(view.Forwarded, excerptOf(inner))
			}
		}
		for _, mention := range m.Mentions {
			view.Mentions[mention.Key] = mention.Name
		}
		if parent, ok := p.Sim.Message(m.ParentID); ok {
			view.Quote = excerptOf(parent)
			if m.FromBot && !parent.FromBot && p.Inspect != nil {
				if insight, ok := p.Inspect(ctx, parent.ID); ok {
					view.Insight = &insight
				}
			}
		}
		views = append(views, view)
	}
	return views
}

func (p page) isMember(openID, chatID string) bool {
	if chatID == p.Sim.DirectChat(openID) {
		return slices.ContainsFunc(p.Sim.Users(), func(u sim.User) bool { return u.OpenID == openID })
	}
	return slices.ContainsFunc(p.Sim.Chats(), func(c sim.Chat) bool {
		return c.ID == chatID && slices.Contains(c.Members, openID)
	})
}

// events sends a hint on connecting and after each change. The hint carries
// nothing, so a missed one is made good by the next.
func (p page) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		changed := p.Sim.Changed()
		if _, err := io.WriteString(w, "data: changed\n\n"); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
			time.Sleep(hintInterval)
		case <-r.Context().Done():
			return
		}
	}
}
