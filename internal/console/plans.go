package console

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"larkgate/cards"
	"larkgate/internal/chat"
	"larkgate/internal/console/review"
	"larkgate/internal/plan"
	"larkgate/render/phrase"
)

// liveCard is a plan or role message as its card would show it now.
type liveCard struct {
	// Pile is "approvals", "plans" or "inbox".
	Pile    string        `json:"pile"`
	Subject string        `json:"subject"`
	Message cards.Message `json:"message"`
}

type plansView struct {
	// About is the key of the line under the title.
	About   string
	Decides bool
}

func (v *visit) plansPage() error {
	view := plansView{About: "plans.about", Decides: true}
	if v.operator() && v.Demo {
		view = plansView{About: "plans.demo"}
	} else if v.operator() {
		view = plansView{About: "plans.operator"}
	}
	return show(v, http.StatusOK, "plans", "plans", view)
}

func (v *visit) planCards() error {
	found := []liveCard{}
	voice := v.voice()
	err := v.read(func(tx Tx) error {
		views, err := v.activePlans(tx)
		for _, view := range views {
			pile := "plans"
			if view.Approver {
				pile = "approvals"
			}
			found = append(found, liveCard{pile, view.ID.String(), messageOf(voice.Plan(view, &v.Project(view.Project).Project))})
		}
		if err != nil || v.operator() {
			return err
		}
		waiting, err := tx.Handoffs(v.Now).Inbox(v.ctx(), v.visible(), v.People, v.person.ID)
		for _, m := range waiting {
			ledger, err := tx.Entries(v.ctx(), m.Item)
			if err != nil {
				return err
			}
			found = append(found, liveCard{"inbox", m.ID.String(), messageOf(voice.RoleMessage(m, ledger, &v.Project(m.Project).Project, v.person.ID))})
		}
		return err
	})
	if err != nil {
		return err
	}
	return answer(v, http.StatusOK, found)
}

// activePlans lists the visitor's own. The operator has none, and reads everyone's
// but the drafts that are still between one person and the bot.
func (v *visit) activePlans(tx Tx) (views []plan.View, err error) {
	if !v.operator() {
		return tx.Plans(v.Now).Active(v.ctx(), v.visible().IDs(), v.principal())
	}
	live, err := tx.LivePlans(v.ctx(), append(v.visible().IDs(), 0))
	for i := 0; err == nil && i < len(live); i++ {
		if v.operatorReads(live[i]) {
			var view plan.View
			view, err = v.operatorsView(tx, *live[i])
			views = append(views, view)
		}
	}
	return views, err
}

func (v *visit) operatorReads(p *plan.Plan) bool {
	return !p.Private() || v.DirectChats || len(p.Approvers) > 0
}

func (v *visit) operatorsView(tx Tx, p plan.Plan) (view plan.View, err error) {
	p.Nonce = ""
	view = plan.View{Plan: &p, Approver: p.State == plan.AwaitingApproval || p.State == plan.Uncertain}
	view.Decisions, err = tx.Decisions(v.ctx(), p.ID)
	return view, err
}

// planView returns a plan, live or not, or plan.ErrNotFound if the visitor may not read it.
func (v *visit) planView(tx Tx, id plan.ID) (plan.View, error) {
	if !v.operator() {
		return tx.Plans(v.Now).View(v.ctx(), id, v.principal())
	}
	p, err := tx.Plan(v.ctx(), id)
	if err != nil {
		return plan.View{}, err
	}
	if !v.operatorReads(p) {
		return plan.View{}, plan.ErrNotFound
	}
	return v.operatorsView(tx, *p)
}

type planPageView struct {
	plan.View
	Cards []cards.Message
}

// planPage shows one plan as its card stands. It is for reading; the list of plans is for deciding.
func (v *visit) planPage() error {
	id, ok := plan.ParseID(v.r.PathValue("plan"))
	if !ok {
		return review.ErrNotFound
	}
	var page planPageView
	err := v.read(func(tx Tx) (err error) {
		page.View, err = v.planView(tx, id)
		return err
	})
	if errors.Is(err, plan.ErrNotFound) {
		return review.ErrNotFound
	} else if err != nil {
		return err
	}
	for _, built := range cards.Build(v.voice().Plan(page.View, &v.Project(page.Project).Project)) {
		page.Cards = append(page.Cards, built.Message)
	}
	return show(v, http.StatusOK, "plans", "plan", page)
}

// click presses a card's button, through the same code as a click in Feishu.
func (v *visit) click() error {
	if v.operator() {
		return refusal{http.StatusForbidden, "refused.operator"}
	}
	click := chat.Click{ID: "console_" + rand.Text(), Tenant: v.tenant, Operator: v.person.OpenID, Console: true}
	if errors.Join(json.Unmarshal([]byte(v.field("value")), &click.Value), json.Unmarshal([]byte(v.field("form")), &click.Form)) != nil {
		return refusal{http.StatusBadRequest, "refused.form"}
	}
	toast := v.Bot.Click(v.ctx(), click).Toast
	toast.Text = toast.Translations.Chinese
	if v.lang == phrase.English {
		toast.Text = toast.Translations.English
	}
	return answer(v, http.StatusOK, toast)
}

// refreshEvery is how often the page is told to fetch with no hint, which
// catches what no hint announces, and how often the session is checked again.
const refreshEvery = 3 * time.Second

func (v *visit) planEvents() error {
	hints, stop := v.Hints.Watch(v.person.ID)
	defer stop()
	v.w.Header().Set("Content-Type", "text/event-stream")
	for v.identify() == nil && v.access != Anyone {
		if _, err := io.WriteString(v.w, "data: changed\n\n"); err != nil || http.NewResponseController(v.w).Flush() != nil {
			break
		}
		select {
		case <-hints:
		case <-time.After(refreshEvery):
		case <-v.ctx().Done():
			return nil
		case <-v.Stopping:
			return nil
		}
	}
	return nil
}
