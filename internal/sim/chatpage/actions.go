package chatpage

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"larkgate/internal/sim"
)

const maxBodyBytes = 256 << 10

// result is the answer to every action.
type result struct {
	ToastType string `json:"toastType,omitempty"`
	Toast     string `json:"toast,omitempty"`
	Error     string `json:"error,omitempty"`
	// Message is the one that was posted.
	Message string `json:"message,omitempty"`
}

// action turns a function of a JSON request into a handler.
func action[Request any](do func(context.Context, Request) (status int, res result)) http.HandlerFunc {
	return actionOfUpTo(maxBodyBytes, do)
}

func actionOfUpTo[Request any](limit int64, do func(context.Context, Request) (status int, res result)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var req Request
		var tooLarge *http.MaxBytesError
		switch err := json.NewDecoder(http.MaxBytesReader(w, r.Body, limit)).Decode(&req); {
		case errors.As(err, &tooLarge):
			writeJSON(w, http.StatusRequestEntityTooLarge, result{Error: "the request is too large"})
		case err != nil:
			writeJSON(w, http.StatusBadRequest, result{Error: "the request is not valid JSON"})
		default:
			// The platform goes on delivering when a person closes the window.
			status, res := do(context.WithoutCancel(r.Context()), req)
			writeJSON(w, status, res)
		}
	}
}

// outcome reports a failure to reach the bot as 502, to tell it from a request
// that had no effect.
func outcome(err error) (int, result) {
	if err != nil {
		return http.StatusBadGateway, result{Error: err.Error()}
	}
	return http.StatusOK, result{}
}

// place is who posts a message, and where.
type place struct {
	User, Chat string
	// Parent is the message replied to.
	Parent   string
	InThread bool
}

func (at place) post() sim.Post {
	return sim.Post{From: at.User, ChatID: at.Chat, ParentID: at.Parent, InThread: at.InThread}
}

type sayRequest struct {
	place
	Text       string
	MentionBot bool
}

func (p page) say(ctx context.Context, req sayRequest) (int, result) {
	if strings.TrimSpace(req.Text) == "" {
		return http.StatusBadRequest, result{Error: "the message is empty"}
	}
	post := req.post()
	post.Text, post.MentionBot = req.Text, req.MentionBot
	return p.send(ctx, post)
}

func (p page) send(ctx context.Context, post sim.Post) (int, result) {
	if !p.isMember(post.From, post.ChatID) {
		return http.StatusForbidden, result{Error: "you are not in this chat"}
	}
	if parent, _ := p.Sim.Message(post.ParentID); post.ParentID != "" && parent.ChatID != post.ChatID {
		return http.StatusBadRequest, result{Error: "the message replied to is not in this chat"}
	}
	m, err := p.Sim.Say(ctx, post)
	status, res := outcome(err)
	res.Message = m.ID
	return status, res
}

type clickRequest struct {
	User, Message string
	Value         json.RawMessage
	Form          map[string]string
	// Language is the page's.
	Language string
}

func (p page) click(ctx context.Context, req clickRequest) (int, result) {
	if m, ok := p.Sim.Message(req.Message); !ok || !p.isMember(req.User, m.ChatID) {
		return http.StatusForbidden, result{Error: "you cannot see this card"}
	}
	clicked, err := p.Sim.Click(ctx, sim.Click{By: req.User, MessageID: req.Message, Value: req.Value, Form: req.Form})
	var undelivered *sim.ClickError
	switch {
	case errors.As(err, &undelivered):
		return outcome(err)
	case err != nil:
		return http.StatusBadRequest, result{Error: err.Error()}
	}
	translated := clicked.Translations.Chinese
	if req.Language == "en" {
		translated = clicked.Translations.English
	}
	return http.StatusOK, result{ToastType: clicked.ToastType, Toast: cmp.Or(translated, clicked.Toast)}
}

type recallRequest struct{ User, Message string }

func (p page) recall(ctx context.Context, req recallRequest) (int, result) {
	if m, ok := p.Sim.Message(req.Message); !ok || m.FromBot || m.From != req.User {
		return http.StatusForbidden, result{Error: "you can recall only your own messages"}
	}
	return outcome(p.Sim.Recall(ctx, req.Message))
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // a page that has gone needs no answer
}
