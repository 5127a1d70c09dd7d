// Package chatpage serves a chat client for the simulator, in which one person
// can play a whole team. It has no login, so it answers on loopback only.
package chatpage

import (
	"context"
	"embed"
	"io/fs"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"larkgate/internal/sim"
)

// Options connect the page to a simulator and to the bot behind it.
type Options struct {
	Sim *sim.Server
	// Suggestions lists messages to try in a chat, in Chinese or English. It may be nil.
	Suggestions func(chatID string, english bool) []Suggestion
	// Inspect explains how the bot handled a person's message. It may be nil.
	Inspect func(ctx context.Context, userMessageID string) (Insight, bool)
	// Trigger is what a suggestion that Triggers does, outside the chat. It may be nil.
	Trigger func(context.Context) error
}

// Suggestion is a message that one click sends. Text may hold "@{ou_x}".
type Suggestion struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	// Triggers is set if the click calls Options.Trigger instead, which Text then describes.
	Triggers bool `json:"triggers,omitempty"`
}

// Insight is what the page shows beside a reply. Its levels are "status",
// "recommendation", "draft" and "execute".
type Insight struct {
	Outcome          string   `json:"outcome"`
	RequestedLevel   string   `json:"requestedLevel"`
	EffectiveLevel   string   `json:"effectiveLevel"`
	DowngradedFrom   string   `json:"downgradedFrom"`
	BlockedLevels    []string `json:"blockedLevels,omitempty"`
	BlockedWorkflows []string `json:"blockedWorkflows,omitempty"`
	Operations       []string `json:"operations,omitempty"`
	Words            []string `json:"words,omitempty"` // those that set the level
	// Link leads to more about the turn.
	Link string `json:"link,omitempty"`
}

//go:embed assets
var embedded embed.FS

// Assets holds the page's files. Of these, message.js and message.css draw
// messages and cards for any page; message.js needs card.js, chart.js, dom.js, markdown.js and
// steady.js beside it.
var Assets, _ = fs.Sub(embedded, "assets")

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

type page struct{ Options }

// New returns the handler for "/" and the paths under "/chat/". An open page
// holds an event stream, so stop its server with Close or by ending its base
// context: Shutdown alone would wait.
func New(opts Options) http.Handler {
	p := page{opts}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, Assets, "index.html")
	})
	mux.Handle("GET /chat/assets/{file}", http.StripPrefix("/chat/assets", http.FileServerFS(Assets)))
	mux.HandleFunc("GET /chat/state", p.state)
	mux.HandleFunc("GET /chat/events", p.events)
	mux.HandleFunc("GET /chat/files/{message}", p.download)
	mux.HandleFunc("GET /chat/pictures/{key}", p.picture)
	mux.Handle("POST /chat/say", action(p.say))
	mux.Handle("POST /chat/attach", actionOfUpTo(maxBodyBytes+maxFileBytes*4/3, p.attach)) // a file comes in base64
	mux.Handle("POST /chat/forward", action(p.forward))
	mux.Handle("POST /chat/click", action(p.click))
	mux.Handle("POST /chat/recall", action(p.recall))
	if opts.Trigger != nil {
		mux.Handle("POST /chat/trigger", action(func(ctx context.Context, _ struct{}) (int, result) { return outcome(opts.Trigger(ctx)) }))
	}
	return guard(http.NewCrossOriginProtection().Handler(mux))
}

// guard refuses other hosts' names, by which a website could reach the page
// through DNS rebinding.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !IsLoopback(r.Host) {
			http.Error(w, "this page is served on loopback only", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// IsLoopback reports whether a request's host names this machine.
func IsLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	addr, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && addr.IsLoopback()
}
