package console

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"larkgate/internal/console/review"
)

// claimTerm is how long the queue keeps a turn from other reviewers once it has given it to one.
const claimTerm = 10 * time.Minute

// nextToReview goes on through the queue's parts, each from the newest. A place
// is one of those parts and a turn's number.
func (v *visit) nextToReview() error {
	after, seq, _ := strings.Cut(v.r.FormValue("after"), "-")
	before := number(seq)
	for _, part := range review.Parts[max(0, slices.Index(review.Parts, review.Part(after))):] {
		e, err := v.claimNext(review.Filter{Queued: part, Reviewable: true, Before: before, Limit: 1})
		if err != nil {
			return err
		}
		if e != nil {
			query := url.Values{"queue": {fmt.Sprintf("%s-%d", part, e.Seq)}, "done": v.r.URL.Query()["done"]}
			return v.redirect(turnPath(e.ID) + "?" + query.Encode())
		}
		before = 0
	}
	if err := v.Store.ReleaseTurn(v.ctx(), v.holder()); err != nil {
		return err
	}
	return show(v, http.StatusOK, "review", "queue", struct{}{})
}

// holder stands for the session in the queue, without giving its secret away.
func (v *visit) holder() string { return sign(v.secret, "claim") }

// claimNext returns the first turn that the filter picks and that no other session has, or nil.
func (v *visit) claimNext(f review.Filter) (*review.Entry, error) {
	for {
		page, err := v.Store.ListTurns(v.ctx(), v.audience, f)
		if err != nil {
			return nil, err
		}
		for _, e := range page.Entries {
			if claimed, err := v.Store.ClaimTurn(v.ctx(), v.holder(), e.ID, v.Now, v.Now.Add(claimTerm)); claimed || err != nil {
				return &e, err
			}
		}
		if page.Next == 0 {
			return nil, nil
		}
		f.Before = page.Next
	}
}
