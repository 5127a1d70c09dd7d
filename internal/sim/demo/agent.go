package demo

import (
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.yaml.in/yaml/v3"

	"larkgate/config"
	"larkgate/internal/api"
	"larkgate/internal/app"
	"larkgate/internal/project"
)

//go:embed handbook.yaml
var handbook []byte

type entry struct {
	Words          []string
	Source, Answer string
}

// agent is a fictional one, without a model. It answers relayed chats from its
// handbook, as an OpenAI-compatible agent, and proposes through the gateway's /mcp.
type agent struct {
	gateway, token string
	entries        []entry
}

const agentName, agentPath = "demo_handbook", "/handbook/v1"

// agentRelay is the agent as the settings would name it.
func agentRelay(gateway string) config.Relay {
	return config.Relay{Name: agentName, Title: "知识库（虚构）", Kind: "openai", URL: gateway + agentPath, Triggers: []string{"问知识库", "ask the handbook"}, Projects: []int64{1}}
}

var agentSuggestions = []suggestion{
	{"问知识库", "问知识库 退款多久到账", "Ask the handbook", "Ask the handbook how long a refund takes"},
	{"接着问", "那信用卡呢", "Follow up", "And for credit cards?"},
	{"智能体被拦下", "先别出草稿，问知识库 T-2 卡住了，按手册处理", "Agent is blocked", "No draft yet, ask the handbook to deal with T-2, which is stuck"},
	{"智能体提议", "问知识库 T-2 卡住了，按手册处理", "Agent proposes", "Ask the handbook to deal with T-2, which is stuck"},
}

// enlistAgent gives the agent a role, and so a token.
func enlistAgent(ctx context.Context, gateway *app.App, address string) (*agent, error) {
	token, err := gateway.API.AddAgent(ctx, api.Agent{Name: agentName, Project: 1, Role: "member"})
	a := &agent{gateway: address, token: token}
	return a, errors.Join(err, yaml.Unmarshal(handbook, &a.entries))
}

var taskID = regexp.MustCompile(`\bT-\d+\b`)

func (a *agent) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct{ Messages []struct{ Content string } }
	if json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(&request) != nil || len(request.Messages) == 0 {
		http.Error(w, `{"error":"send messages"}`, http.StatusBadRequest)
		return
	}
	question := request.Messages[len(request.Messages)-1].Content
	pick := func(_, english string) string { return english }
	if strings.ContainsFunc(question, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		pick = func(chinese, _ string) string { return chinese }
	}
	found := entry{Answer: pick("这本虚构的手册里只有两件事：**退款多久到账**，和**任务卡住了怎么处理**。",
		"This fictional handbook covers two things: **how long a refund takes**, and **what to do when a task is stuck**.")}
	asked := func(word string) bool { return strings.Contains(strings.ToLower(question), word) }
	if i := slices.IndexFunc(a.entries, func(e entry) bool { return slices.ContainsFunc(e.Words, asked) }); i >= 0 {
		found = a.entries[i]
	}
	if task := taskID.FindString(strings.ToUpper(question)); task != "" {
		found.Answer += "\n\n" + a.escalate(r.Context(), task, pick)
	}

	w.Header().Set("Content-Type", "text/event-stream")
	for piece := range slices.Chunk([]rune(found.Answer), 8) {
		text, _ := json.Marshal(string(piece)) // a text always encodes
		fmt.Fprintf(w, `data: {"choices":[{"delta":{"content":%s}}]}`+"\n\n", text)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		time.Sleep(120 * time.Millisecond) // about a model's pace
	}
	fmt.Fprintf(w, `data: {"choices":[{"delta":{"reference":[{"document_name":%q}]}}]}`+"\n\ndata: [DONE]\n\n", found.Source)
}

// escalate follows the handbook for a blocked task, and says what came of it.
func (a *agent) escalate(ctx context.Context, id string, pick func(chinese, english string) string) string {
	transport := &mcp.StreamableClientTransport{Endpoint: a.gateway + "/mcp", HTTPClient: &http.Client{Transport: a}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: agentName}, nil).Connect(ctx, transport, nil)
	if err != nil {
		return pick("我连不上 larkgate。", "I cannot reach larkgate.")
	}
	defer session.Close()

	var detail api.ItemDetail
	if !call(ctx, session, "get_item", fmt.Sprintf(`{"id":%q}`, id), &detail) {
		return fmt.Sprintf(pick("我在这个项目里查不到 %s。", "I cannot find %s in this project."), id)
	}
	task := detail.Item
	if task.Status != project.Blocked || task.Priority == "P0" {
		return fmt.Sprintf(pick("%s「%s」没有阻塞，或者已经是 P0，不用再改。", "%s “%s” is not blocked, or is P0 already, so it needs no change."), id, task.Title)
	}
	var status api.Status
	proposal := fmt.Sprintf(`{"project_id":%d,"steps":[{"operation":"task.update","slots":{"task":%q,"priority":"P0"}}],"reason":%q,"idempotency_key":%q}`,
		task.ProjectID, id, pick("手册要求把阻塞的任务提到 P0", "The handbook raises a blocked task to P0"), rand.Text())
	if !call(ctx, session, "propose", proposal, &status) {
		return fmt.Sprintf(pick("我建议把 %s「%s」提到 P0。larkgate 没有接受我的提议，所以什么都没有改。",
			"I advise raising %s “%s” to P0. larkgate did not accept my proposal, so nothing has changed."), id, task.Title)
	}
	return fmt.Sprintf(pick("我已提议把 %s「%s」提到 P0（%s）。草稿在管理员林悦和高远的单聊里，确认之后才会生效。",
		"I have proposed raising %s “%s” to P0 (%s). The draft is in the direct chats of the admins, 林悦 and 高远, and takes effect once one confirms it."), id, task.Title, status.Plan)
}

func call[T any](ctx context.Context, session *mcp.ClientSession, tool, arguments string, into *T) (ok bool) {
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil || result.IsError {
		return false
	}
	data, err := json.Marshal(result.StructuredContent)
	return err == nil && json.Unmarshal(data, into) == nil
}

// RoundTrip adds the agent's token to its calls.
func (a *agent) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+a.token)
	return http.DefaultTransport.RoundTrip(r)
}
