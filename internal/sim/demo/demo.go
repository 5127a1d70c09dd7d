// Package demo runs the gateway against the simulator, with a sample team and a chat page.
package demo

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"time"

	"larkgate/config"
	"larkgate/internal/action"
	"larkgate/internal/app"
	"larkgate/internal/console"
	"larkgate/internal/project/files"
	"larkgate/internal/sim"
	"larkgate/internal/sim/chatpage"
	"larkgate/internal/store"
	"larkgate/internal/trace"
)

// CheckAddress refuses an address that other machines could reach.
func CheckAddress(address string) error {
	if host, _, _ := net.SplitHostPort(address); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return errors.New("LARKGATE_LISTEN: the demo has no login, so it listens on loopback only; use 127.0.0.1:8080")
	}
	return nil
}

// Run serves the demo on the listener until ctx ends. Its data is thrown away then.
func Run(ctx context.Context, s config.Settings, listener net.Listener, log *slog.Logger, ready func()) (err error) {
	f, err := Team(time.Now())
	if err != nil {
		return err
	}
	f.Projects[0].Sources = append(f.Projects[0].Sources, monitor)
	s.AppID, s.AppSecret, s.VerificationToken, s.EncryptKey = "cli_demo", rand.Text(), rand.Text(), rand.Text()
	platform := sim.New(sim.Options{AppID: s.AppID, AppSecret: s.AppSecret, VerificationToken: s.VerificationToken, EncryptKey: s.EncryptKey, TenantKey: console.DemoTenant})
	defer platform.Close()
	populate(platform, f)
	links, err := addMaterial(platform, time.Now())
	if err != nil {
		return err
	}
	suggest := func(chat string, english bool) []chatpage.Suggestion {
		switch chat {
		case lounge:
			return worded(suggestions(chat), english)
		case "oc_capacity":
			return worded(slices.Concat(suggestions(chat), agentSuggestions, links), english)
		}
		return worded(append(suggestions(chat), links...), english)
	}
	address := "http://" + listener.Addr().String()
	platform.SetWebhook(address+"/feishu/events", address+"/feishu/cards")

	s.Domain, s.Transport, s.DatabaseURL, s.RedisURL = address, "webhook", "", ""
	s.PublicURL, s.ReviewDirectChats = address, true
	s.Relays = append(slices.Clip(s.Relays), agentRelay(address))
	s.DataDir, err = os.MkdirTemp("", "larkgate-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(s.DataDir)) }()
	parts, err := app.LoadParts(s)
	if err != nil {
		return err
	}
	withoutModel := app.Options{Settings: s, Parts: parts, Log: log}
	withoutModel.Settings.LLMBaseURL = "" // starting the demo spends no tokens
	if err := playHistory(ctx, withoutModel, f, time.Now()); err != nil {
		return fmt.Errorf("playing the sample team's history: %w", err)
	}
	gateway, err := app.New(ctx, app.Options{Settings: s, Parts: parts, Log: log, Serving: true, Demo: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, gateway.Close()) }()
	if err := reviewPast(ctx, gateway, withoutModel); err != nil {
		return err
	}
	if err := forgetLanguages(ctx, gateway, f); err != nil {
		return err
	}
	postAlert, err := connectMonitor(ctx, gateway.Store, address)
	if err != nil {
		return err
	}

	handbook, err := enlistAgent(ctx, gateway, address)
	if err != nil {
		return err
	}

	pages := http.NewServeMux()
	pages.Handle("POST "+agentPath+"/chat/completions", handbook)
	pages.Handle("/open-apis/", platform)
	pages.Handle("/", untilDone(ctx, chatpage.New(chatpage.Options{Sim: platform, Suggestions: suggest, Inspect: inspector(gateway), Trigger: postAlert})))
	ready()
	return gateway.Serve(ctx, listener, pages)
}

// untilDone ends a page's event stream when the demo stops.
func untilDone(ctx context.Context, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, cancel := context.WithCancel(r.Context())
		defer cancel()
		defer context.AfterFunc(ctx, cancel)()
		next.ServeHTTP(w, r.WithContext(request))
	})
}

// lounge is the group that is bound to no project.
const lounge = "oc_lounge"

// populate puts everyone in every group, so that outsiders can be tried too.
func populate(platform *sim.Server, f files.File) {
	var everyone []string
	for _, person := range f.People {
		platform.AddUser(sim.User{OpenID: string(person.OpenID), Name: person.Name})
		everyone = append(everyone, string(person.OpenID))
	}
	for _, p := range f.Projects {
		platform.AddChat(sim.Chat{ID: string(p.Chats[0]), Name: p.Name, Members: everyone})
	}
	platform.AddChat(sim.Chat{ID: lounge, Name: "茶水间（未绑定项目）", Members: everyone})
}

func inspector(gateway *app.App) func(context.Context, string) (chatpage.Insight, bool) {
	return func(ctx context.Context, message string) (chatpage.Insight, bool) {
		var turn trace.Turn
		err := gateway.Store.Read(ctx, func(tx *store.Tx) (err error) {
			turn, err = tx.Turn(ctx, message)
			return err
		})
		insight := chatpage.Insight{
			Link:    "/console/turns/" + url.PathEscape(message),
			Outcome: string(turn.Outcome), RequestedLevel: turn.Boundary.RequestedLevel.String(),
			EffectiveLevel: turn.Control.EffectiveLevel.String(), DowngradedFrom: turn.Control.DowngradedFrom.String(),
		}
		for _, level := range turn.Control.BlockedLevels {
			insight.BlockedLevels = append(insight.BlockedLevels, level.String())
		}
		for _, workflow := range turn.Control.BlockedWorkflows {
			insight.BlockedWorkflows = append(insight.BlockedWorkflows, string(workflow))
		}
		for _, request := range action.Requests(turn.Steps) {
			insight.Operations = append(insight.Operations, string(request[0].Operation))
		}
		for _, cue := range turn.Cues {
			insight.Words = append(insight.Words, cue.Words)
		}
		return insight, err == nil
	}
}
