package cards

// StreamElement is the ID of the text that a streaming card grows.
const StreamElement = "answer"

// Streaming returns the JSON of a CardKit card whose one text is to be streamed.
// It is plain text, as a model's words must stay.
func Streaming(text string) string {
	c := card{Schema: "2.0", Config: config{UpdateMulti: true, Streaming: true}}
	c.Body.Elements = []element{element(encode(div{Tag: "div", Text: plainText{Tag: "plain_text", Content: text, ID: StreamElement}}))}
	return encode(c)
}

// StreamFits reports whether a streaming card can hold the text.
func StreamFits(text string) bool { return fits(Message{Content: Streaming(text)}) }

// StreamEnd returns the settings that end a card's streaming, and set its line in the chat list.
func StreamEnd(text string) string {
	type settings struct {
		Streaming bool    `json:"streaming_mode"`
		Summary   summary `json:"summary"`
	}
	return encode(map[string]settings{"config": {Summary: summary{Content: shorten(text)}}})
}

// Entity returns the message that shows a CardKit card.
func Entity(id string) Message {
	return Message{Type: "interactive", Content: encode(struct {
		Type string            `json:"type"`
		Data map[string]string `json:"data"`
	}{"card", map[string]string{"card_id": id}})}
}
