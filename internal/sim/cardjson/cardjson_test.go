package cardjson_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim/cardjson"
)

const draft = `{"schema":"2.0","config":{"update_multi":true},
"header":{"template":"blue","title":{"tag":"plain_text","content":"Draft"},
  "text_tag_list":[{"tag":"text_tag","color":"orange","text":{"tag":"plain_text","content":"Pending"}}]},
"body":{"elements":[
  {"tag":"markdown","content":"**Owner** <at id=ou_lin></at> &#42;&#42;x&#42;&#42;"},
  {"tag":"collapsible_panel","header":{"title":{"tag":"plain_text","content":"Why"}},"elements":[
    {"tag":"div","text":{"tag":"plain_text","content":"**literal** <at id=all></at>","text_size":"notation"}}]},
  {"tag":"table","columns":[{"name":"a","display_name":"Disk"},{"name":"b","display_name":"Use"}],"rows":[{"a":"sda","b":91}]},
  {"tag":"form","name":"edit","elements":[
    {"tag":"input","name":"title","required":true,"label":{"tag":"plain_text","content":"Title"},"default_value":"Alerts"},
    {"tag":"checker","name":"notify","checked":true,"text":{"tag":"plain_text","content":"Notify"}},
    {"tag":"column_set","columns":[{"tag":"column","width":"auto","elements":[
      {"tag":"button","name":"ok","form_action_type":"submit","text":{"tag":"plain_text","content":"Confirm"},
       "behaviors":[{"type":"callback","value":{"action":"confirm"}}]}]}]}]},
  {"tag":"button","text":{"tag":"plain_text","content":"Cancel"},"behaviors":[{"type":"callback","value":{"action":"cancel"}}]},
  {"tag":"button","text":{"tag":"plain_text","content":"Docs"},"behaviors":[{"type":"open_url","default_url":"https://example.com"}]}]}}`

func card(elements ...string) string {
	return `{"schema":"2.0","body":{"elements":[` + strings.Join(elements, ",") + `]}}`
}

func times(n int, element string) string { return strings.Repeat(element+",", n-1) + element }
func plain(s string) string              { return fmt.Sprintf(`{"tag":"plain_text","content":%q}`, s) }
func markdown(s string) string           { return fmt.Sprintf(`{"tag":"markdown","content":%q}`, s) }
func button(label string) string         { return `{"tag":"button","text":` + plain(label) + `}` }

func form(controls string) string {
	return `{"tag":"form","name":"f","elements":[` + controls +
		`,{"tag":"button","name":"go","form_action_type":"submit","text":` + plain("Go") + `}]}`
}

func nest(depth int, element string) string {
	for range depth {
		element = `{"tag":"column_set","columns":[{"tag":"column","elements":[` + element + `]}]}`
	}
	return element
}

const (
	rule          = `{"tag":"hr"}`
	table         = `{"tag":"table","columns":[{"name":"a"}],"rows":[]}`
	markdownTable = "| a | b |\n|---|:-:|\n| 1 | 2 |\n\n"
)

func TestValidateAccepts(t *testing.T) {
	for name, content := range map[string]string{
		"a full card":           draft,
		"200 nodes":             card(times(100, button("x"))),
		"five containers":       card(nest(5, rule)),
		"five tables":           card(times(5, table)),
		"three markdown tables": card(markdown(strings.Repeat(markdownTable, 3))),
		"tables in code":        card(markdown("```\n" + strings.Repeat(markdownTable, 4) + "```")),
		"a link before Chinese": card(markdown("[文档](https://example.com)里有")),
		"100 Chinese letters":   card(button(strings.Repeat("好", 100))),
	} {
		t.Run(name, func(t *testing.T) { require.NoError(t, cardjson.Validate([]byte(content))) })
	}
}

func TestValidateRefuses(t *testing.T) {
	const invalid, legacy, over = cardjson.CodeInvalid, cardjson.CodeLegacy, cardjson.CodeOverLimit
	option := `{"value":"a","text":` + plain("A") + `}`
	for _, tc := range []struct {
		reason, content string
		code            int
	}{
		{"not valid JSON", `{"schema":`, invalid},
		{`"schema" is required`, `{"body":{}}`, invalid},
		{"no longer support", `{"schema":"2.0","elements":[]}`, legacy},
		{"no longer support", card(`{"tag":"action","actions":[]}`), legacy},
		{"no longer support", card(`{"tag":"note"}`), legacy},
		{"false is not one of", `{"schema":"2.0","config":{"update_multi":false},"body":{}}`, invalid},
		{`unknown property "colour"`, card(`{"tag":"hr","colour":"red"}`), invalid},
		{"must be an array", `{"schema":"2.0","body":{"elements":null}}`, invalid},
		{"bytes", card(markdown(strings.Repeat("好", 10240))), over},
		{"201 elements", card(times(100, button("x")), rule), over},
		{"nest", card(nest(6, rule)), over},
		{"6 tables", card(times(6, table)), over},
		{"4 markdown tables", card(times(4, markdown(markdownTable))), over},
		{"button text", card(button(strings.Repeat("x", 101))), over},
		{"outside 1 to 1000", card(`{"tag":"input","max_length":1001}`), over},
		{"default_value", card(`{"tag":"input","max_length":1,"default_value":"ab"}`), over},
		{"must be a letter", card(`{"tag":"hr","element_id":"1a"}`), invalid},
		{"used twice", card(times(2, `{"tag":"hr","element_id":"a"}`)), invalid},
		{"used twice", card(form(`{"tag":"input","name":"go"}`)), invalid},
		{"used twice", card(`{"tag":"select_static","options":[` + times(2, option) + `]}`), invalid},
		{"need a name", card(form(`{"tag":"input"}`)), invalid},
		{"submit button", card(`{"tag":"form","name":"f","elements":[]}`), invalid},
		{"directly in the body", card(nest(1, form(rule))), invalid},
		{"directly in the body", card(nest(1, table)), invalid},
		{"only inside a form", card(`{"tag":"input","required":true}`), invalid},
		{"only inside a form", card(`{"tag":"multi_select_static"}`), invalid},
		{"no column", card(`{"tag":"table","columns":[],"rows":[{"a":1}]}`), cardjson.CodeBadTableRow},
		{"image", card(markdown("![x](https://example.com/x.png)")), cardjson.CodeBadImage},
		{"runs straight", card(markdown("见https://example.com里")), invalid},
	} {
		t.Run(tc.reason, func(t *testing.T) {
			var refusal *cardjson.Error
			require.ErrorAs(t, cardjson.Validate([]byte(tc.content)), &refusal)
			require.Contains(t, refusal.Reason, tc.reason)
			require.Equal(t, tc.code, refusal.Code)
		})
	}
}

func TestText(t *testing.T) {
	const paragraphs = `{"title":"T","content":[[{"tag":"text","text":"<b>a</b> "},{"tag":"at","user_name":"Lin"}],[],[{"tag":"md","text":"**b**"}]]}`
	for _, tc := range []struct{ kind, content, want string }{
		{"text", `{"text":"<at user_id=\"ou_1\">Lin</at> <b>a</b>\n\n<\u200bb>"}`, "@Lin a\n\n<b>"},
		{"post", paragraphs, "T\n<b>a</b> @Lin\n\nb"},
		{"post", `{"en_us":` + paragraphs + `}`, "T\n<b>a</b> @Lin\n\nb"},
		{"interactive", card(markdown("`**a**` [b](https://example.com)")), "**a** b"},
		{"interactive", draft, "Draft\nPending\nOwner @ou_lin **x**\nWhy\n**literal** <at id=all></at>\n" +
			"Disk | Use\nsda | 91\nTitle\nAlerts\nNotify\nConfirm\nCancel\nDocs"},
		{"image", `{"image_key":"img_1"}`, ""},
	} {
		require.Equal(t, tc.want, cardjson.Text(tc.kind, tc.content))
	}
}

func TestButtons(t *testing.T) {
	require.Equal(t, []cardjson.Button{
		{Label: "Confirm", Action: "confirm", Value: []byte(`{"action":"confirm"}`), Name: "ok", InForm: true, Fields: []cardjson.Field{
			{Tag: "input", Name: "title", Required: true, Default: "Alerts"},
			{Tag: "checker", Name: "notify", Default: "true"},
		}},
		{Label: "Cancel", Action: "cancel", Value: []byte(`{"action":"cancel"}`)},
	}, cardjson.Buttons(draft))
}

func TestMentionsIgnorePlainText(t *testing.T) {
	require.Equal(t, []string{"ou_lin"}, cardjson.Mentions(draft))
}
