package console

import (
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

// buttonTexts are the starts of the keys that label buttons. The rest of such a key is the button's action.
var buttonTexts = []string{"button.", "move.", "relay."}

// pressed returns the label of the button that a turn pressed, or its action if that has none.
func (v *visit) pressed(t trace.Turn) string {
	for _, start := range buttonTexts {
		if text, _ := v.texts.Text(v.lang, start+t.Click); text != "" {
			return v.word(phrase.Of(start+t.Click).Count("step", t.N))
		}
	}
	return v.say("pressed."+t.Click, t.N)
}
