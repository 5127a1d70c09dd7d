package api

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"larkgate/internal/action"
	"larkgate/internal/auth"
	"larkgate/internal/handoff"
	"larkgate/internal/project"
	"larkgate/internal/project/notify"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
)

// Post is what an agent does.
type Post struct {
	Action auth.Skill `json:"action"`
	// A send names its item, interaction and parts, and may name the target role.
	Item        project.ItemID      `json:"item"`
	Interaction handoff.Interaction `json:"interaction"`
	ToRole      project.Role        `json:"to_role"`
	Parts
	// An ack, blocker or note names a message that waits for the agent, and has a text.
	Message string `json:"message"`
	Text    string `json:"text"`
}

// remembered is a post's result, kept under its idempotency key.
type remembered struct {
	Request string  `json:"request"`
	Result  Message `json:"result"`
}

var keyPattern = regexp.MustCompile(`^[!-~]{1,128}$`)

// Post carries out an agent's action once for each key, under the same
// validation as a person's. A refusal uses no key up.
func (c Caller) Post(ctx context.Context, key string, post Post) (result Message, err error) {
	switch {
	case c.Role == "":
		return result, &Error{http.StatusForbidden, "forbidden", "Only an agent's token can post. People confirm their messages in the chat."}
	case !keyPattern.MatchString(key):
		return result, Invalid("Send an Idempotency-Key header of 1 to 128 visible ASCII characters.")
	}
	request, _ := json.Marshal(post) // plain data always encodes
	fingerprint := fmt.Sprintf("%x", sha256.Sum256(request))
	key = txn.Expiring + string(c.Person) + "/" + key

	var refused error
	err = c.service.Store.Write(ctx, func(tx Tx) error {
		stored, err := tx.Value(ctx, key)
		if err != nil {
			return err
		}
		if stored != "" {
			var first remembered
			if err = json.Unmarshal([]byte(stored), &first); first.Request != fingerprint {
				refused = &Error{http.StatusConflict, "conflict", "This Idempotency-Key was used for a different request."}
			}
			result = first.Result
			return err
		}
		if !slices.Contains(c.Skills, post.Action) {
			refused = &Error{http.StatusForbidden, "skill_not_allowed", fmt.Sprintf("This token's skills are %v.", c.Skills)}
			return c.recordRefusal(ctx, tx, post)
		}
		m, err := c.act(ctx, tx.Handoffs(c.snapshot.Now), post)
		if refusal := action.AsRefusal(err); refusal != nil {
			refused = c.explain(ctx, tx, refusal)
			return nil
		}
		if err != nil {
			return err
		}
		result = c.messageOf(m)
		kept, _ := json.Marshal(remembered{fingerprint, result})
		return tx.SetValue(ctx, key, string(kept))
	})
	if err != nil || refused != nil {
		return Message{}, cmp.Or(err, refused)
	}
	return result, nil
}

func (c Caller) recordRefusal(ctx context.Context, tx Tx, post Post) error {
	entry := handoff.Entry{Kind: handoff.Refused, Project: c.Project, By: c.Person, Text: fmt.Sprintf("%.40q", post.Action), At: c.snapshot.Now}
	if c.visible().Item(post.Item) != nil {
		entry.Item = post.Item
	} else if id, ok := handoff.ParseID(post.Message); ok {
		if m, err := tx.Message(ctx, id); err == nil && m.Project == c.Project {
			entry.Item, entry.Message = m.Item, m.ID
		}
	}
	return tx.AppendEntry(ctx, entry)
}

func (c Caller) act(ctx context.Context, handoffs handoff.Service, post Post) (*handoff.Message, error) {
	if post.Action == auth.Send {
		slots := action.Slots{project.FromRoleSlot: string(c.Role)}.With(project.ItemSlot, string(post.Item)).
			With(project.InteractionSlot, string(post.Interaction)).With(project.ToRoleSlot, string(post.ToRole)).Adding(project.EvidenceSlot, post.Evidence...)
		for slot, text := range post.texts() {
			slots = slots.With(slot, strings.TrimSpace(*text))
		}
		step := action.Step{Operation: handoff.RoleMessageSend, Project: c.Project, Slots: slots}
		return handoffs.Send(ctx, action.Call{Step: step, Actor: c.Person, Now: c.snapshot.Now})
	}

	if utf8.RuneCountInString(post.Text) > project.MaxText {
		return nil, action.Refuse(action.Invalid, phrase.Of("refusal.too_long").With("slot", "text").Count("limit", project.MaxText))
	}
	id, _ := handoff.ParseID(post.Message)
	m, err := handoffs.Received(ctx, id, c.Person)
	switch {
	case err != nil:
		return nil, err
	case m.Project != c.Project || m.ToRole != c.Role:
		return nil, action.Refuse(action.Denied, phrase.Of("refusal.not_recipient"))
	case post.Action == auth.Ack:
		return handoffs.Answer(ctx, id, c.Person, handoff.Accept, post.Text)
	case strings.TrimSpace(post.Text) == "":
		return nil, action.Refuse(action.Invalid, phrase.Of("refusal.required").With("slot", "text"))
	}
	return m, handoffs.Remark(ctx, m, handoff.Entry{Kind: handoff.EntryKind(post.Action), By: c.Person, Text: post.Text})
}

func (c Caller) explain(ctx context.Context, tx Tx, refusal *action.Refusal) *Error {
	if !refusal.ForAdmins.IsZero() {
		notify.Notifier{Snapshot: c.snapshot, Outbox: tx, Wording: c.service.Wording}.ReportGap(ctx, phrase.Chinese, c.Project, refusal.ForAdmins)
	}
	return c.refusalOf(refusal)
}

func (c Caller) refusalOf(refusal *action.Refusal) *Error {
	status := http.StatusUnprocessableEntity
	switch refusal.Reason {
	case action.Denied:
		status = http.StatusForbidden
	case action.Unneeded:
		status = http.StatusConflict
	default:
	}
	return &Error{status, string(refusal.Reason), c.say(refusal.Why)}
}
