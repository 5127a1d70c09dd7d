package llm

import (
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"larkgate/internal/diagnosis"
	"larkgate/internal/intent"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

var (
	//go:embed summary.txt
	summaryPrompt string
	//go:embed action_items.txt
	actionItemsPrompt string
	//go:embed title.txt
	titlePrompt string
)

const (
	actionItemsSchema = `{"type":"object","additionalProperties":false,"required":["items"],"properties":{"items":{"type":"array","items":
{"type":"object","additionalProperties":false,"required":["line","title","assignee","due"],
"properties":{"line":{"type":"string"},"title":{"type":"string"},"assignee":{"type":"string"},"due":{"type":"string"}}}}}}`
	titleSchema = `{"type":"object","additionalProperties":false,"required":["title"],"properties":{"title":{"type":"string"}}}`
)

// Summarise implements bot.Model.
func (m *Model) Summarise(ctx context.Context, purpose trace.Purpose, passages []intent.Passage, lang phrase.Lang) (string, error) {
	ctx, done, err := m.begin(ctx, purpose)
	if err != nil {
		return "", err
	}
	defer done()
	answer, err := m.call(ctx, purpose, showing(summaryPrompt+answerIn(lang), passages))
	if err != nil {
		return "", err
	}
	if answer.cut() {
		return "", errors.New("the model reached its max_tokens before the summary's end")
	}
	return m.prose(answer.text(), false)
}

// ActionItems implements bot.Model.
func (m *Model) ActionItems(ctx context.Context, purpose trace.Purpose, passages []intent.Passage) ([]intent.ActionItem, error) {
	found, err := structured[struct {
		Items []intent.ActionItem `json:"items"`
	}](ctx, m, purpose, showing(actionItemsPrompt, passages), namedSchema{"action_items", json.RawMessage(actionItemsSchema)})
	if err == nil && found.Items == nil { // some other object is not "there are none"
		err = ErrNotJSON
	}
	return found.Items, err
}

// Title implements bot.Model.
func (m *Model) Title(ctx context.Context, purpose trace.Purpose, passages []intent.Passage, pictures [][]byte, lang phrase.Lang) (string, error) {
	r := showing(titlePrompt+answerIn(lang), passages)
	r.pictures = pictures
	named, err := structured[struct {
		Title string `json:"title"`
	}](ctx, m, purpose, r, namedSchema{"title", json.RawMessage(titleSchema)})
	return named.Title, err
}

// showing marks material as data.
func showing(prompt string, passages []intent.Passage) request {
	type part struct {
		Speaker string `json:"speaker,omitempty"`
		At      string `json:"at,omitempty"`
		Text    string `json:"text"`
	}
	parts := make([]part, len(passages))
	for i, p := range passages {
		parts[i] = part{Speaker: p.Name, Text: p.Text}
		if !p.At.IsZero() {
			parts[i].At = p.At.Format(time.DateTime)
		}
	}
	return oneTurn(prompt, string(jsonOf(struct {
		Material []part `json:"material"`
	}{parts})))
}

// withPictures returns a message as a list of parts: its text, and then each picture.
func withPictures(message wireMessage, pictures [][]byte) wireMessage {
	type address struct {
		URL string `json:"url"`
	}
	type part struct {
		Type    string  `json:"type"`
		Text    string  `json:"text,omitempty"`
		Picture address `json:"image_url,omitzero"`
	}
	parts := []part{{Type: "text", Text: message.Content}}
	for _, data := range pictures {
		parts = append(parts, part{Type: "image_url", Picture: address{"data:" + http.DetectContentType(data) + ";base64," + base64.StdEncoding.EncodeToString(data)}})
	}
	message.verbatim = jsonOf(struct {
		Role    diagnosis.Role `json:"role"`
		Content []part         `json:"content"`
	}{message.Role, parts})
	return message
}
