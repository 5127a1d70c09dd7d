package store

import (
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/handoff"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/project/ops"
)

func onEachStore(t *testing.T, test func(t *testing.T, db *DB, write func(func(*Tx) error))) {
	each(t, func(t *testing.T, db *DB) {
		test(t, db, func(write func(*Tx) error) { require.NoError(t, db.Write(t.Context(), write)) })
	})
}

func TestAWriteReadsOnlyTheDraftsThatItMayCollideWith(t *testing.T) {
	onEachStore(t, func(t *testing.T, db *DB, write func(func(*Tx) error)) {
		ctx := t.Context()
		draft := func(titles ...string) *plan.Plan {
			p := &plan.Plan{Turn: titles[0], Scope: plan.Scope{Project: 1, Requester: "lin"}, State: plan.Draft}
			for _, title := range titles {
				p.Steps = append(p.Steps, plan.Step{Step: action.Step{Operation: ops.TaskCreate, Project: 1, Slots: action.Slots{project.TitleSlot: title}}})
			}
			return p
		}
		nearby := func(title string) (ids []plan.ID) {
			found, err := plan.Service{Repo: db.reader()}.Nearby(ctx, []project.ID{1}, []*plan.Plan{draft(title)})
			require.NoError(t, err)
			for _, p := range found {
				ids = append(ids, p.ID)
			}
			return ids
		}
		change := func(id plan.ID, edit func(*plan.Plan)) {
			write(func(tx *Tx) error {
				p, err := tx.Plan(ctx, id)
				require.NoError(t, err)
				edit(p)
				return tx.SavePlan(ctx, p)
			})
		}
		for _, p := range []*plan.Plan{draft("登录"), draft("支付", "登录"), draft("对账")} {
			write(func(tx *Tx) error { return tx.SavePlan(ctx, p) })
		}
		require.Equal(t, []plan.ID{1, 2}, nearby("登录"))
		change(1, func(p *plan.Plan) { p.Steps = draft("退款").Steps })
		change(2, func(p *plan.Plan) { p.State = plan.Cancelled })
		require.Empty(t, nearby("登录"))
		require.Equal(t, []plan.ID{1}, nearby("退款"))

		write(func(tx *Tx) error {
			return tx.exec(ctx, `UPDATE plan_topics SET topic = '' WHERE plan_id = 3 AND topic LIKE '1/%'`)
		})
		require.Equal(t, []plan.ID{3}, nearby("对账"), "an earlier release's draft is still met")
		change(3, func(p *plan.Plan) { p.State = plan.Cancelled })
		require.Empty(t, nearby("对账"))
	})
}

func TestAnInboxReadsOnlyTheMessagesThatMayBeItsOwners(t *testing.T) {
	onEachStore(t, func(t *testing.T, db *DB, write func(func(*Tx) error)) {
		ctx := t.Context()
		write(func(tx *Tx) error { return tx.SaveProject(ctx, &project.Project{Name: "结算"}) })
		for _, to := range []chat.PersonID{"chen", "wang", "chen", "wang", "zhao"} {
			write(func(tx *Tx) error {
				return tx.SaveMessage(ctx, &handoff.Message{Project: 1, State: handoff.Open, To: []chat.PersonID{to}})
			})
		}
		write(func(tx *Tx) error { return tx.exec(ctx, `UPDATE role_messages SET audience = '' WHERE id = 5`) }) // an earlier release's
		tested := 0
		found, err := db.reader().OpenMessagesFor(ctx, []project.ID{1}, func(_ project.ID, a handoff.Audience) bool {
			tested++
			return a.To[0] == "wang"
		})
		require.NoError(t, err)
		require.Equal(t, 2, tested)
		require.Len(t, found, 3)
		require.Equal(t, []handoff.ID{2, 4, 5}, []handoff.ID{found[0].ID, found[1].ID, found[2].ID})
	})
}
