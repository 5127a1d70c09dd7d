// Package console serves the pages under /console/, where people read what the
// bot said, review it, and hold later versions to it.
package console

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"larkgate/bot"
	"larkgate/internal/api"
	"larkgate/internal/auth"
	"larkgate/internal/console/baseline"
	"larkgate/internal/console/review"
	"larkgate/internal/diagnosis"
	"larkgate/internal/handoff"
	"larkgate/internal/material"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/relay"
	"larkgate/internal/signal"
	"larkgate/internal/sim/chatpage"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
	"larkgate/render/override"
)

// Tx is what this package uses of a transaction.
type Tx interface {
	auth.PassRepo
	project.History
	material.Files
	Project(ctx context.Context, id project.ID) (project.Project, error)
	SaveProject(ctx context.Context, p *project.Project) error
	Overrides(ctx context.Context) ([]override.Override, error)
	SaveOverride(ctx context.Context, o override.Override) error
	Plan(ctx context.Context, id plan.ID) (*plan.Plan, error)
	PlansOfTurn(ctx context.Context, turn string) ([]*plan.Plan, error)
	LivePlans(ctx context.Context, projects []project.ID) ([]*plan.Plan, error)
	Decisions(ctx context.Context, id plan.ID) ([]plan.Record, error)
	Message(ctx context.Context, id handoff.ID) (*handoff.Message, error)
	Thread(ctx context.Context, item project.ItemID) ([]*handoff.Message, error)
	Entries(ctx context.Context, item project.ItemID) ([]handoff.Entry, error)
	Intake(ctx context.Context, source project.ItemID) (signal.Intake, error)
	Signals(ctx context.Context, in project.ID, since time.Time, n int) ([]signal.Signal, error)
	RunsOfTurn(ctx context.Context, turn string) ([]*diagnosis.Run, error)
	ExchangesOfTurn(ctx context.Context, turn string) ([]*relay.Exchange, error)
	ModelCalls(ctx context.Context, turn string) ([]trace.ModelCall, error)
	Replies(ctx context.Context, turn string) ([]outbox.Sent, error)
	Rate(ctx context.Context, id string, feedback trace.Feedback) error
	Plans(now time.Time) plan.Service
	Handoffs(now time.Time) handoff.Service
}

// Options connect the console to the gateway.
type Options struct {
	Bot      *bot.Bot
	Store    review.Store
	Work     txn.Store[Tx]
	Baseline *baseline.Service
	Hints    *api.Hints
	// Token is the operator's. Without one, only people log in.
	Token string
	// PublicURL is where browsers reach the gateway, if that is known.
	PublicURL string
	// DirectChats shows reviewers the direct chats that nobody shared.
	DirectChats   bool
	RetentionDays int
	// Forget deletes the memories that are kept outside the database. It is nil if none are.
	Forget review.Forget
	// Demo admits every visitor on loopback as the operator, or as whom they choose.
	Demo bool
	// Stopping is closed at shutdown, to end the streams.
	Stopping <-chan struct{}
	Log      *slog.Logger
}

type console struct {
	Options
	// guesses paces wrong tokens, and tries bounds the try-it runs under way.
	guesses *rate.Limiter
	tries   chan struct{}
	// demoSecret stands in for the session of a demo's visitor.
	demoSecret string
	// usages holds a knownUsage for each usageKey.
	usages sync.Map
}

// Access is what a visitor must be to use a route.
type Access int

// The levels of access, each within the one before.
const (
	Anyone   Access = iota
	Member          // anyone who is logged in
	Reviewer        // an admin, a product role, an owner or the operator
	Owner           // an owner or the operator
)

// Route is one of the console's routes.
type Route struct {
	Method, Path string
	Needs        Access
	serve        func(*visit) error
}

// Routes lists every route but the assets'.
func Routes() []Route {
	const get, post = http.MethodGet, http.MethodPost
	return []Route{
		{get, "/console/login", Anyone, (*visit).loginPage},
		{post, "/console/login", Anyone, (*visit).login},
		{post, "/console/logout", Member, (*visit).logout},
		{post, "/console/as", Member, (*visit).impersonate},
		{get, "/console/{$}", Member, (*visit).overview},

		{get, "/console/turns", Member, (*visit).turnList},
		{get, "/console/turns/{turn}", Member, (*visit).turnPage},
		{post, "/console/turns/{turn}/rate", Member, (*visit).rate},
		{post, "/console/turns/{turn}/review", Reviewer, (*visit).score},
		{get, "/console/review", Reviewer, (*visit).nextToReview},

		{get, "/console/turns/{turn}/teach", Reviewer, (*visit).teach},
		{post, "/console/turns/{turn}/teach", Reviewer, (*visit).teach},
		{get, "/console/unread", Reviewer, (*visit).unreadWords},
		{get, "/console/lessons", Reviewer, (*visit).lessonList},
		{post, "/console/lessons/{project}/withdraw", Reviewer, (*visit).withdrawLesson},

		{get, "/console/baseline", Reviewer, (*visit).caseList},
		{get, "/console/baseline/export/{format}", Reviewer, (*visit).export},
		{post, "/console/baseline/{turn}/drop", Reviewer, (*visit).dropCase},
		{get, "/console/runs", Reviewer, (*visit).runList},
		{post, "/console/runs", Reviewer, (*visit).startRun},
		{get, "/console/runs/{run}", Reviewer, (*visit).runPage},
		{get, "/console/runs/{run}/progress", Reviewer, (*visit).runProgress},
		{get, "/console/runs/{run}/report", Reviewer, (*visit).runReport},
		{post, "/console/runs/{run}/accept", Reviewer, (*visit).accept},
		{post, "/console/runs/{run}/promote", Reviewer, (*visit).promote},

		{get, "/console/wording", Reviewer, (*visit).gallery},
		{get, "/console/wording/texts", Reviewer, (*visit).textList},
		{get, "/console/wording/texts/{key}", Reviewer, (*visit).textPage},
		{post, "/console/wording/texts/{key}", Reviewer, (*visit).reword},
		{post, "/console/wording/texts/{key}/preview", Reviewer, (*visit).preview},
		{get, "/console/try", Reviewer, (*visit).tryPage},
		{post, "/console/try", Reviewer, (*visit).try},

		{get, "/console/projects", Member, (*visit).projectList},
		{get, "/console/projects/{project}", Member, (*visit).projectPage},
		{get, "/console/projects/{project}/ledger", Member, (*visit).ledger},
		{get, "/console/items/{item}", Member, (*visit).itemPage},
		{get, "/console/items/{item}/files/{file}", Member, (*visit).evidenceFile},
		{get, "/console/plans", Member, (*visit).plansPage},
		{get, "/console/plans/cards", Member, (*visit).planCards},
		{get, "/console/plans/events", Member, (*visit).planEvents},
		{get, "/console/plans/{plan}", Member, (*visit).planPage},
		{post, "/console/plans/click", Member, (*visit).click},
		{get, "/console/dead-letters", Owner, (*visit).deadLetters},
		{post, "/console/dead-letters/{letter}/retry", Owner, (*visit).retry},
		{get, "/console/privacy", Member, (*visit).privacyPage},
		{post, "/console/privacy/erase", Member, (*visit).erase},
	}
}

//go:embed assets pages
var files embed.FS

// renderer is the demo's files that draw a message from its JSON.
var renderer = []string{"message.js", "message.css", "card.js", "chart.js", "dom.js", "markdown.js", "steady.js", "bot.svg"}

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// maxBody bounds a form.
const maxBody = 256 << 10

// New returns the handler for the paths under /console/.
func New(o Options) http.Handler {
	c := &console{Options: o, guesses: rate.NewLimiter(rate.Every(3*time.Second), 10), tries: make(chan struct{}, 2), demoSecret: rand.Text()}
	mux := http.NewServeMux()
	for _, route := range Routes() {
		mux.Handle(route.Method+" "+route.Path, c.handle(route))
	}
	mux.Handle("/console/", c.handle(Route{Needs: Member, serve: func(*visit) error { return review.ErrNotFound }}))
	mux.HandleFunc("GET /console/assets/{file}", serveAsset)

	origins := http.NewCrossOriginProtection()
	if public, err := url.Parse(o.PublicURL); err == nil && public.Host != "" {
		_ = origins.AddTrustedOrigin(public.Scheme + "://" + public.Host) // it has just been parsed
	}
	guarded := origins.Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if o.Demo && !chatpage.IsLoopback(r.Host) {
			http.Error(w, "the demo is served on loopback only", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		guarded.ServeHTTP(w, r)
	})
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	assets, _ := fs.Sub(files, "assets") // the name is valid
	if slices.Contains(renderer, name) {
		assets = chatpage.Assets
	}
	http.ServeFileFS(w, r, assets, name)
}

// refusal is an answer that is not the page asked for. Its key names the words that say why.
type refusal struct {
	status int
	key    string
}

func (r refusal) Error() string { return fmt.Sprintf("%d %s", r.status, r.key) }

func (c *console) handle(route Route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := &visit{console: c, w: w, r: r, lang: c.language(w, r), texts: c.Bot.Wording}
		err := v.admit(route)
		if err == nil {
			err = route.serve(v)
		}
		if err == nil || r.Context().Err() != nil {
			return
		}
		refused, ok := errors.AsType[refusal](err)
		switch {
		case ok:
		case errors.Is(err, review.ErrNotFound):
			refused = refusal{http.StatusNotFound, "refused.not_found"}
		default:
			c.Log.Error("console page failed", "route", route.Path, "error", err)
			refused = refusal{http.StatusServiceUnavailable, "refused.fault"}
		}
		v.refuse(refused)
	})
}
