package fetch

import (
	"context"
	"net/url"
	"strings"
)

// Web implements signal.Web.
type Web struct {
	*Client
	// engine has a client of its own: the operator chose it, so it may be
	// private, but that does not open it to addresses typed in chat.
	engine    *Client
	searchURL string
}

// NewWeb returns the web, with the SearXNG-compatible engine at searchURL if that is set.
func NewWeb(allowed Allowed, searchURL string) Web {
	web := Web{Client: NewClient(allowed)}
	if address, err := url.Parse(searchURL); err == nil && searchURL != "" {
		web.engine = NewClient(Allowed{address.Hostname()})
		web.searchURL = strings.TrimSuffix(strings.TrimRight(searchURL, "/"), "/search") + "/search?"
	}
	return web
}

// Search implements signal.Web.
func (w Web) Search(ctx context.Context, query string) ([]byte, error) {
	if w.engine == nil {
		return nil, nil
	}
	page, err := w.engine.Get(ctx, w.searchURL+url.Values{"q": {query}, "format": {"json"}}.Encode(), Version{})
	return page.Body, err
}
