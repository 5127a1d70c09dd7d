package feishu

import (
	"cmp"
	"encoding/json"
	"strings"

	"larkgate/internal/quickjson"
)

// readContent returns a message's text, and whether its type has any. Cards are
// read only when quoted.
func readContent(messageType, content string, quoted bool) (string, bool) {
	switch {
	case messageType == "text":
		var body struct {
			Text string `json:"text"`
		}
		err := quickjson.Unmarshal([]byte(content), &body)
		return body.Text, err == nil
	case messageType == "post":
		return readPost(content)
	case messageType == "interactive" && quoted:
		return readCard(content), true
	}
	return "", false
}

type post struct {
	Title     string       `json:"title"`
	Content   [][]postNode `json:"content"`
	ContentV2 [][]postNode `json:"content_v2"`
}

type postNode struct {
	Tag    string `json:"tag"`
	Text   string `json:"text"`
	Href   string `json:"href"`
	UserID string `json:"user_id"`
}

// readPost takes a post with or without its locale wrapper.
func readPost(content string) (string, bool) {
	var body struct {
		post
		Chinese  *post `json:"zh_cn"`
		English  *post `json:"en_us"`
		Japanese *post `json:"ja_jp"`
	}
	if json.Unmarshal([]byte(content), &body) != nil {
		return "", false
	}
	p := cmp.Or(body.Chinese, body.English, body.Japanese, &body.post)
	if len(p.Content) == 0 {
		p.Content = p.ContentV2
	}
	lines := []string{p.Title}
	for _, nodes := range p.Content {
		var line strings.Builder
		for _, node := range nodes {
			switch node.Tag {
			case "text", "md":
				line.WriteString(node.Text)
			case "code_block":
				line.WriteString("> " + strings.ReplaceAll(strings.TrimSpace(node.Text), "\n", "\n> ")) // pasted, not said
			case "a":
				if line.WriteString(node.Text); node.Href != node.Text {
					line.WriteString(" " + node.Href + " ")
				}
			case "at":
				line.WriteString(node.UserID)
			}
		}
		lines = append(lines, line.String())
	}
	text := strings.TrimSpace(strings.Join(lines, "\n"))
	return text, text != ""
}

// readCard gathers a card's texts in order. It returns "" for the placeholder
// that Feishu gives in place of a card that it will not show.
func readCard(content string) string {
	var lines []string
	decoder := json.NewDecoder(strings.NewReader(content))
	for wanted := false; ; {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		text, isText := token.(string)
		isKey := strings.HasPrefix(strings.TrimSpace(content[decoder.InputOffset():]), ":")
		if wanted && isText && text != "" {
			lines = append(lines, text)
		}
		wanted = isKey && (text == "content" || text == "text" || text == "title")
	}
	text := strings.Join(lines, "\n")
	if lower := strings.ToLower(text); len(lines) <= 2 && (strings.Contains(lower, "upgrade") && strings.Contains(lower, "client") ||
		strings.Contains(text, "升级") && strings.Contains(text, "客户端")) {
		return ""
	}
	return text
}
