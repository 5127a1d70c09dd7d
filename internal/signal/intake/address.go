package intake

import (
	"context"
	"slices"
	"strings"

	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/project/notify"
	"larkgate/internal/signal"
	"larkgate/render/phrase"
)

// Addresses gives webhooks their addresses, within one transaction.
type Addresses struct {
	notify.Notifier
	Tx Tx
	// PublicURL is where others reach the gateway, if that is known.
	PublicURL string
}

// Issue is a plancard.Hook. It gives a webhook that a step made, or asked a new address for,
// its token. Only its hash is stored, so this message is the one place where it is shown.
func (a Addresses) Issue(ctx context.Context, key string, p *plan.Plan, step *plan.Step) error {
	if step.Operation != signal.SourceOnboard && step.Operation != signal.SourceRekey {
		return nil
	}
	source, err := a.Tx.Item(ctx, step.Receipt.Ref.Item)
	if err != nil || source.Deleted {
		return err
	}
	in, err := a.Tx.Intake(ctx, source.ID)
	if err != nil {
		return err
	}
	if step.Operation == signal.SourceOnboard {
		in.Requester = p.Requester
	}
	if source.SourceKind == project.Webhook {
		text := phrase.Of("signals.address")
		if a.PublicURL == "" {
			text = phrase.Of("signals.address_path")
		}
		told := a.Deciders(p.Project)
		if a.Project(p.Project).HasMember(p.Requester) && !slices.Contains(told, p.Requester) {
			told = append(told, p.Requester)
		}
		address := strings.TrimRight(a.PublicURL, "/") + "/signals/" + in.NewToken()
		a.Tell(ctx, p.Lang, key+"/address", text.With("source", source.Label()).With("id", string(source.ID)).With("address", address), told...)
	}
	return a.Tx.SaveIntake(ctx, in)
}
