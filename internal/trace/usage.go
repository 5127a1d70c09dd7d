package trace

import (
	"time"

	"larkgate/internal/queue/fair"
)

// Component is the part of the program that calls a model.
type Component string

// The components.
const (
	Understanding Component = "understanding"
	Phrasing      Component = "phrasing"
	Material      Component = "material"
	Investigation Component = "investigation"
	Repair        Component = "repair"
	SupportCheck  Component = "support_check"
)

// Purpose says what a call is for.
type Purpose struct {
	Turn string `json:"turn"`
	// Run is the investigation that made the call, if one did.
	Run       int64     `json:"run,omitempty"`
	Component Component `json:"component"`
	// Round counts a component's calls from 1.
	Round int `json:"round"`
	// For is whose share of the model the call comes out of. It is not kept.
	For fair.Party `json:"-"`
}

// Tokens is what one call, or several, used.
type Tokens struct {
	Prompt     int64 `json:"prompt"`
	Completion int64 `json:"completion"`
	// Missing counts the calls for which the provider gave no usage.
	Missing int `json:"missing,omitempty"`
}

// Total adds both directions.
func (t Tokens) Total() int64 { return t.Prompt + t.Completion }

// Plus adds another call's tokens.
func (t Tokens) Plus(other Tokens) Tokens {
	return Tokens{t.Prompt + other.Prompt, t.Completion + other.Completion, t.Missing + other.Missing}
}

// ModelCall is one line of the ledger.
type ModelCall struct {
	Purpose
	Tokens
	At time.Time `json:"at"`
}
