package chatpage

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
)

type fixture struct {
	t    *testing.T
	sim  *sim.Server
	page http.Handler
}

func newFixture(t *testing.T) fixture {
	s := sim.New(sim.Options{})
	s.AddUser(sim.User{OpenID: "ou_lin", Name: "Lin"})
	s.AddUser(sim.User{OpenID: "ou_guest", Name: "Guest"})
	s.AddChat(sim.Chat{ID: "oc_team", Name: "Team", Members: []string{"ou_lin"}})
	bot := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"toast":{"type":"success","content":"Done"}}`)
	}))
	t.Cleanup(bot.Close)
	s.SetWebhook(bot.URL, bot.URL)
	return fixture{t, s, New(Options{
		Sim:         s,
		Suggestions: func(chatID string, _ bool) []Suggestion { return []Suggestion{{Label: "Try", Text: chatID}} },
		Inspect: func(_ context.Context, id string) (Insight, bool) {
			return Insight{EffectiveLevel: "draft", Words: []string{id}}, true
		},
	})}
}

func (f fixture) request(method, path, body string) *http.Request {
	return httptest.NewRequestWithContext(f.t.Context(), method, "http://127.0.0.1:8080"+path, strings.NewReader(body))
}

func serve(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func (f fixture) post(path, body string) *httptest.ResponseRecorder {
	return serve(f.page, f.request(http.MethodPost, path, body))
}

func (f fixture) state() (s state) {
	require.NoError(f.t, json.Unmarshal(serve(f.page, f.request(http.MethodGet, "/chat/state?chat=oc_team", "")).Body.Bytes(), &s))
	return s
}

func (f fixture) ask() (messageID string) {
	require.Equal(f.t, http.StatusOK, f.post("/chat/say", `{"user":"ou_lin","chat":"oc_team","text":"hi","mentionBot":true}`).Code)
	return f.state().Messages[0].ID
}

func (f fixture) replyWithCard(to string) (messageID string) {
	var auth struct {
		Token string `json:"tenant_access_token"`
	}
	login := f.request(http.MethodPost, "/open-apis/auth/v3/tenant_access_token/internal", `{"app_id":"cli_sim","app_secret":"sim-secret"}`)
	require.NoError(f.t, json.Unmarshal(serve(f.sim, login).Body.Bytes(), &auth))

	const card = `{"schema":"2.0","body":{"elements":[{"tag":"button","text":{"tag":"plain_text","content":"Go"},
		"behaviors":[{"type":"callback","value":{"action":"go"}}]}]}}`
	reply := f.request(http.MethodPost, "/open-apis/im/v1/messages/"+to+"/reply", fmt.Sprintf(`{"msg_type":"interactive","content":%q}`, card))
	reply.Header.Set("Authorization", "Bearer "+auth.Token)
	require.Equal(f.t, http.StatusOK, serve(f.sim, reply).Code)
	return f.sim.Replies(to)[0].ID
}

func TestServesThePageUnderAStrictPolicy(t *testing.T) {
	f := newFixture(t)
	for path, kind := range map[string]string{"/": "html", "/chat/assets/app.js": "javascript", "/chat/assets/message.css": "css"} {
		w := serve(f.page, f.request(http.MethodGet, path, ""))
		require.Equal(t, http.StatusOK, w.Code, path)
		require.Contains(t, w.Header().Get("Content-Type"), kind)
		require.Contains(t, w.Header().Get("Content-Security-Policy"), "default-src 'none'")
	}
}

func TestAReplyCarriesItsInsight(t *testing.T) {
	f := newFixture(t)
	question := f.ask()
	f.replyWithCard(question)

	s := f.state()
	require.Nil(t, s.Messages[0].Insight)
	require.Equal(t, &Insight{EffectiveLevel: "draft", Words: []string{question}}, s.Messages[1].Insight)
	require.Equal(t, "@larkgate hi", s.Messages[1].Quote.Text)
	require.Equal(t, "Go", s.Chats[0].Last.Text)
	require.Equal(t, []Suggestion{{Label: "Try", Text: "oc_team"}}, s.Suggestions)
}

func TestOnlyMembersClick(t *testing.T) {
	f := newFixture(t)
	card := f.replyWithCard(f.ask())
	click := func(user string) *httptest.ResponseRecorder {
		return f.post("/chat/click", fmt.Sprintf(`{"user":%q,"message":%q,"value":{"action":"go"}}`, user, card))
	}
	require.Equal(t, http.StatusForbidden, click("ou_guest").Code)
	require.JSONEq(t, `{"toastType":"success","toast":"Done"}`, click("ou_lin").Body.String())

	f.sim.SetWebhook("", "")
	w := click("ou_lin")
	require.Equal(t, http.StatusBadGateway, w.Code)
	require.Contains(t, w.Body.String(), "200340")
}

func TestOnlyTheAuthorRecalls(t *testing.T) {
	f := newFixture(t)
	id := f.ask()
	recall := func(user string) int {
		return f.post("/chat/recall", fmt.Sprintf(`{"user":%q,"message":%q}`, user, id)).Code
	}
	require.Equal(t, http.StatusForbidden, recall("ou_guest"))
	require.Equal(t, http.StatusOK, recall("ou_lin"))
	s := f.state()
	require.True(t, s.Messages[0].Recalled)
	require.Empty(t, s.Messages[0].Content+s.Chats[0].Last.Text)
}

func TestBadRequestsChangeNothing(t *testing.T) {
	f := newFixture(t)
	const valid = `{"user":"ou_lin","chat":"oc_team","text":"hi"}`
	for body, status := range map[string]int{
		`{"user":`:                                      http.StatusBadRequest,
		strings.Replace(valid, "hi", " ", 1):            http.StatusBadRequest,
		strings.Replace(valid, "ou_lin", "ou_guest", 1): http.StatusForbidden,
		strings.Replace(valid, "hi", strings.Repeat("x", maxBodyBytes), 1): http.StatusRequestEntityTooLarge,
	} {
		require.Equal(t, status, f.post("/chat/say", body).Code)
	}
	crossOrigin := f.request(http.MethodPost, "/chat/say", valid)
	crossOrigin.Header.Set("Origin", "https://example.com")
	require.Equal(t, http.StatusForbidden, serve(f.page, crossOrigin).Code)
	require.Empty(t, f.sim.Messages("oc_team"))
}

func TestAnswersOnLoopbackOnly(t *testing.T) {
	f := newFixture(t)
	for host, allowed := range map[string]bool{
		"localhost:1": true, "127.0.0.1": true, "[::1]:1": true,
		"example.com": false, "localhost.example.com": false, "192.0.2.1:1": false, "": false,
	} {
		r := f.request(http.MethodGet, "/chat/state", "")
		r.Host = host
		require.Equal(t, allowed, serve(f.page, r).Code == http.StatusOK, host)
	}
}

func TestEventsHintAtEachChange(t *testing.T) {
	f := newFixture(t)
	server := httptest.NewServer(f.page)
	t.Cleanup(server.Close)
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+"/chat/events", http.NoBody)
	require.NoError(t, err)
	resp, err := server.Client().Do(req)
	require.NoError(t, err)
	defer func() { _ = resp.Body.Close() }()

	stream := bufio.NewReader(resp.Body)
	for range 2 {
		hint, err := stream.ReadString('\n')
		require.NoError(t, err)
		require.Equal(t, "data: changed\n", hint)
		_, _ = stream.ReadString('\n')
		f.ask()
	}
}

func TestShowsOnlyWhatThePersonCanSee(t *testing.T) {
	f := newFixture(t)
	said := f.ask()
	const guest = `"user":"ou_guest","chat":"oc_dm_guest"`
	require.Equal(t, http.StatusBadRequest, f.post("/chat/forward", `{`+guest+`,"messages":["`+said+`"]}`).Code)
	require.Equal(t, http.StatusBadRequest, f.post("/chat/say", `{`+guest+`,"text":"hi","parent":"`+said+`"}`).Code)
	require.Equal(t, http.StatusForbidden, f.post("/chat/attach", `{"user":"ou_guest","chat":"oc_team","file":{"name":"a.txt","data":"aGk="}}`).Code)

	const lin = `"user":"ou_lin","chat":"oc_team"`
	require.Equal(t, http.StatusOK, f.post("/chat/forward", `{`+lin+`,"messages":["`+said+`"]}`).Code)
	require.Equal(t, http.StatusOK, f.post("/chat/attach", `{`+lin+`,"parent":"`+said+`","inThread":true,"file":{"name":"a.svg","data":"PHN2Zy8+"}}`).Code)
	messages := f.state().Messages
	require.Equal(t, "@larkgate hi", messages[1].Forwarded[0].Text)
	require.True(t, messages[0].Thread && messages[2].Thread)
	file := serve(f.page, f.request(http.MethodGet, "/chat/files/"+messages[2].ID, ""))
	require.Equal(t, "<svg/>", file.Body.String())
	require.Equal(t, "application/octet-stream", file.Header().Get("Content-Type"))
}
