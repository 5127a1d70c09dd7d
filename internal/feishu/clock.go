package feishu

import (
	"net/http"
	"sync/atomic"
	"time"
)

// clockWatcher makes the SDK's calls, and learns from their answers how Feishu's clock stands to ours.
type clockWatcher struct {
	http *http.Client
	now  func() time.Time
	lead atomic.Int64
}

// Do implements larkcore.HttpClient.
func (w *clockWatcher) Do(req *http.Request) (*http.Response, error) {
	asked := w.now()
	resp, err := w.http.Do(req)
	if err != nil || resp.StatusCode != http.StatusOK { // a refusal may be a proxy's, by its own clock
		return resp, err
	}
	if date, err := http.ParseTime(resp.Header.Get("Date")); err == nil {
		w.learn(date, asked, w.now())
	}
	return resp, nil
}

// learn moves the lead no further than the answer proves. It was dated at some
// moment of the call, in whole seconds, so a right clock keeps a lead of zero however slow the call.
func (w *clockWatcher) learn(date, asked, answered time.Time) {
	least, most := date.Sub(answered), date.Add(time.Second).Sub(asked)
	w.lead.Store(min(max(w.lead.Load(), int64(least)), int64(most)))
}

// ClockLead returns how far Feishu's clock is ahead of ours, to within about a second, as of the last call.
func (c *Client) ClockLead() time.Duration { return time.Duration(c.clock.lead.Load()) }

// Now returns the time by Feishu's clock.
func (c *Client) Now() time.Time { return c.now().Add(c.ClockLead()) }
