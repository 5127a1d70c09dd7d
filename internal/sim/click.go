package sim

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"larkgate/internal/sim/cardjson"
)

// Click is a press of a card's button.
type Click struct {
	By        string // an open id; empty sends a callback with no operator
	MessageID string
	Action    string // picks the first button on the current card with this value.action
	// Value picks a button by its whole value instead, and is sent even when
	// the card no longer has such a button, or never had.
	Value json.RawMessage
	// Form holds what was entered, by control name. Other controls of the form
	// keep their defaults.
	Form map[string]string
	// KeepValue has a form's submit send its button's value beside its name.
	KeepValue bool
}

// ClickResult is the toast that the app answered with, if any.
type ClickResult struct {
	ToastType, Toast string
	Translations     Translations
}

// Translations are what a client that is set to either language shows in place of a toast's content.
type Translations struct {
	Chinese string `json:"zh_cn"`
	English string `json:"en_us"`
}

// ErrNoButton reports that a card has no button for the action asked for.
var ErrNoButton = errors.New("the card has no such button")

// ClickError is a failed callback, with the code that the person is shown.
type ClickError struct {
	Code int
	Err  error
}

func (e *ClickError) Error() string { return fmt.Sprintf("card callback error %d: %v", e.Code, e.Err) }
func (e *ClickError) Unwrap() error { return e.Err }

const (
	clickNoAddress   = 200340
	clickTimedOut    = 200341
	clickUnreachable = 200342
	clickBadStatus   = 200671
	clickBadBody     = 200672
	clickBadCard     = 200673
)

// Click presses a button and waits for the app's answer, which is never asked
// for twice. A patch made while the answer is outstanding is undone by it, and
// a card in the answer replaces the clicked one.
func (s *Server) Click(ctx context.Context, c Click) (ClickResult, error) {
	r, event, err := s.press(c)
	if err != nil {
		return ClickResult{}, fmt.Errorf("clicking %q on %s: %w", c.Action, c.MessageID, err)
	}
	answer, err := s.deliver(ctx, cardAction, s.callbackTime(), event)

	defer s.change()()
	r.openClicks--
	beforeRace := r.beforeRace
	r.beforeRace = ""
	if err != nil {
		return ClickResult{}, &ClickError{clickCode(err), err}
	}
	if beforeRace != "" {
		r.Content = beforeRace
		r.Reverted++
	}
	result, card, err := readAnswer(answer)
	if card != "" {
		if refused := s.checkContent(r.Type, card, len(card)); refused != nil {
			return ClickResult{}, &ClickError{clickBadCard, errors.New(refused.Msg)}
		}
		r.replaceCard(card)
	}
	return result, err
}

func clickCode(err error) int {
	switch {
	case errors.Is(err, ErrNotConnected):
		return clickNoAddress
	case errors.Is(err, context.DeadlineExceeded):
		return clickTimedOut
	case errors.Is(err, ErrRefused):
		return clickBadStatus
	default:
		return clickUnreachable
	}
}

type clickEvent struct {
	Operator *clickOperator `json:"operator,omitempty"`
	Token    string         `json:"token"`
	Host     string         `json:"host"`
	Action   clickAction    `json:"action"`
	Context  clickContext   `json:"context"`
}

type clickOperator struct {
	userID
	TenantKey string `json:"tenant_key"`
}

type clickAction struct {
	Tag   string            `json:"tag"`
	Name  string            `json:"name,omitempty"`
	Value json.RawMessage   `json:"value,omitempty"`
	Form  map[string]string `json:"form_value,omitempty"`
}

type clickContext struct {
	MessageID string `json:"open_message_id"`
	ChatID    string `json:"open_chat_id"`
}

// press does what the person's client does, and marks the click as open.
func (s *Server) press(c Click) (*record, clickEvent, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, ok := s.messages[c.MessageID]
	switch {
	case !ok || r.Type != "interactive" || r.Recalled:
		return nil, clickEvent{}, errors.New("no such card")
	case s.expired(r):
		return nil, clickEvent{}, errors.New("the card is over 14 days old")
	}
	button, err := findButton(r, c)
	if err != nil {
		return nil, clickEvent{}, err
	}
	form := map[string]string{}
	for _, f := range button.Fields {
		if f.Default != "" { // an empty one is left out, as the platform may do
			form[f.Name] = f.Default
		}
	}
	maps.Copy(form, c.Form)
	event := clickEvent{
		Token: s.newID("c-"), Host: "im_message",
		Action:  clickAction{Tag: "button", Name: button.Name, Value: button.Value, Form: form},
		Context: clickContext{MessageID: r.ID, ChatID: r.ChatID},
	}
	if button.InForm && !c.KeepValue {
		event.Action.Value = nil // the platform promises a submit only its name
	}
	if c.By != "" {
		event.Operator = &clickOperator{identify(c.By), s.tenantOf(c.By)}
	}
	r.openClicks++
	return r, event, nil
}

func findButton(r *record, c Click) (cardjson.Button, error) {
	if len(c.Value) == 0 {
		for _, b := range cardjson.Buttons(r.Content) {
			if b.Action == c.Action {
				return b, nil
			}
		}
		return cardjson.Button{}, ErrNoButton
	}
	if !json.Valid(c.Value) {
		return cardjson.Button{}, errors.New("the value is not JSON")
	}
	for _, content := range slices.Backward(slices.Concat(r.Earlier, []string{r.Content})) {
		for _, b := range cardjson.Buttons(content) {
			if sameJSON(b.Value, c.Value) {
				return b, nil
			}
		}
	}
	return cardjson.Button{Value: c.Value}, nil
}

func sameJSON(a, b []byte) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}

var toastTypes = []string{"info", "success", "error", "warning"}

// readAnswer returns the toast, and the new card if there is one.
func readAnswer(body []byte) (result ClickResult, card string, err error) {
	var answer *struct {
		Toast *struct {
			Type, Content string
			I18n          Translations
		}
		Card *struct {
			Type string
			Data json.RawMessage
		}
	}
	err = json.Unmarshal(body, &answer)
	switch {
	case err != nil || answer == nil:
		return result, "", &ClickError{clickBadBody, errors.New("the answer is not a JSON object")}
	case answer.Toast != nil && !slices.Contains(toastTypes, answer.Toast.Type):
		return result, "", &ClickError{clickBadBody, fmt.Errorf("unknown toast type %q", answer.Toast.Type)}
	case answer.Card != nil && (answer.Card.Type != "raw" || answer.Card.Data == nil):
		return result, "", &ClickError{clickBadCard, errors.New("only a raw card with its data is simulated")}
	}
	if answer.Toast != nil {
		result = ClickResult{ToastType: answer.Toast.Type, Toast: answer.Toast.Content, Translations: answer.Toast.I18n}
	}
	if answer.Card != nil {
		card = string(answer.Card.Data)
	}
	return result, card, nil
}
