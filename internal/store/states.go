package store

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"larkgate/internal/chat"
	"larkgate/internal/quickjson"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
	"larkgate/session"
)

type stateKey struct {
	conversation string
	person       chat.PersonID
}

// stateRow is a row of the table seats. It has the memory apart, since JSON within JSON is slow to read and write.
type stateRow struct{ body, memory string }

// ConversationState implements bot.Tx.
func (tx *Tx) ConversationState(ctx context.Context, conversation string, person chat.PersonID) (session.ConversationState, error) {
	row, err := tx.stateRow(ctx, stateKey{conversation, person})
	if err != nil || row.body == "" {
		return session.ConversationState{}, err
	}
	state := session.ConversationState{Memory: session.Ref(row.memory)}
	err = quickjson.Unmarshal([]byte(row.body), &state)
	return state, err
}

func (tx *Tx) stateRow(ctx context.Context, key stateKey) (stateRow, error) {
	if !tx.writing {
		if tx.db.dialect.name == postgres.name {
			return tx.db.stateReads.read(ctx, tx, key)
		}
		if row, known := tx.db.states.get(key); known {
			return row, nil
		}
	}
	found, err := rows(ctx, tx, func(r *stateRow) []any { return []any{&r.body, &r.memory} },
		`SELECT body, expectation FROM seats WHERE conversation = $1 AND person = $2`, key.conversation, key.person)
	return first(found, err, nil)
}

// SaveConversationState implements bot.Tx.
func (tx *Tx) SaveConversationState(ctx context.Context, conversation string, person chat.PersonID, state session.ConversationState) error {
	body, err := json.Marshal(&state)
	if err != nil {
		return err
	}
	row := stateRow{string(body), string(state.Memory)}
	tx.afterCommit(func() { tx.db.states.put(stateKey{conversation, person}, row) })
	return tx.exec(ctx, `INSERT INTO seats (conversation, person, body, expectation) VALUES ($1, $2, $3, $4)
		ON CONFLICT (conversation, person) DO UPDATE SET body = excluded.body, expectation = excluded.expectation`,
		conversation, string(person), row.body, row.memory)
}

// DirectChat implements livecard.Tx.
func (tx *Tx) DirectChat(ctx context.Context, person chat.PersonID) (chat.ID, error) {
	states, err := bodies[session.ConversationState](ctx, tx, `SELECT body FROM seats WHERE person = $1`, string(person))
	for _, state := range states {
		if state.DirectChat != "" {
			return state.DirectChat, err
		}
	}
	return "", err
}

// Language implements outbox.Repo.
func (tx *Tx) Language(ctx context.Context, person chat.PersonID) (phrase.Lang, error) {
	type spoken struct {
		Lang   phrase.Lang `json:"lang"`
		Latest time.Time   `json:"latest"`
	}
	all, err := bodies[spoken](ctx, tx, `SELECT body FROM seats WHERE person = $1`, string(person))
	var last spoken
	for _, s := range all {
		if s.Lang != "" && !s.Latest.Before(last.Latest) {
			last = s
		}
	}
	return last.Lang, err
}

// ForgetLanguage makes it unknown again which language the person reads.
func (tx *Tx) ForgetLanguage(ctx context.Context, person chat.PersonID) error {
	return tx.changeStates(ctx, person, func(state *session.ConversationState) { state.Lang = "" })
}

// clearStates forgets what the person was talking about. A lasting limit stands, without its words.
func (tx *Tx) clearStates(ctx context.Context, person chat.PersonID) error {
	return tx.changeStates(ctx, person, func(state *session.ConversationState) {
		state.Memory, state.Turn = "", ""
		for i := range state.Standing.Cues {
			state.Standing.Cues[i].Words = ""
		}
	})
}

// changeStates changes the person's state in each conversation, and drops its memory.
func (tx *Tx) changeStates(ctx context.Context, person chat.PersonID, change func(*session.ConversationState)) error {
	type row struct {
		conversation string
		state        session.ConversationState
	}
	states, err := rows(ctx, tx, func(r *row) []any { return []any{&r.conversation, jsonOf(&r.state)} }, `SELECT conversation, body FROM seats WHERE person = $1`, person)
	if err != nil {
		return err
	}
	for _, r := range states {
		change(&r.state)
		if err := tx.SaveConversationState(ctx, r.conversation, person, r.state); err != nil {
			return err
		}
	}
	return nil
}

// clearRequest forgets what a turn's speaker was talking about, if that is still this turn.
func (tx *Tx) clearRequest(ctx context.Context, turn trace.Turn) error {
	state, err := tx.ConversationState(ctx, turn.Conversation.Key(), turn.Person)
	if err != nil || !strings.Contains(string(state.Memory), strconv.Quote(turn.ID)) {
		return err
	}
	state.Memory = ""
	return tx.SaveConversationState(ctx, turn.Conversation.Key(), turn.Person, state)
}
