package cardjson

import "encoding/json"

// WithText returns the card with new content in the text that has this
// element_id, and whether it has one.
func WithText(card, id, content string) (string, bool) {
	var fields map[string]json.RawMessage
	var list []json.RawMessage
	found := false
	within := func(part json.RawMessage) json.RawMessage {
		edited, ok := WithText(string(part), id, content)
		found = found || ok
		return json.RawMessage(edited)
	}
	switch {
	case json.Unmarshal([]byte(card), &list) == nil:
		for i, part := range list {
			list[i] = within(part)
		}
		return encoded(list), found
	case json.Unmarshal([]byte(card), &fields) != nil:
		return card, false
	case string(fields["element_id"]) == encoded(id) && fields["content"] != nil:
		fields["content"] = json.RawMessage(encoded(content))
		return encoded(fields), true
	}
	for name, part := range fields {
		fields[name] = within(part)
	}
	return encoded(fields), found
}

func encoded[T any](v T) string {
	data, _ := json.Marshal(v) // it was JSON
	return string(data)
}
