// Package sim is a local stand-in for Feishu that the official SDK can talk
// to. It serves the open APIs, delivers events by webhook or long connection,
// enforces the platform's limits, and fails on request.
//
// It is written from the platform's documentation and has not been compared
// with a live tenant.
package sim

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const botOpenID, botName = "ou_bot", "larkgate"

// Options describe the simulated app and tenant. The zero value works.
type Options struct {
	AppID             string // default "cli_sim"
	AppSecret         string // default "sim-secret"
	VerificationToken string
	EncryptKey        string // when empty, webhooks are neither encrypted nor signed
	TenantKey         string // default "tenant_sim"

	// Now dates messages, events and answers, and ages tokens, uuids and cards.
	Now func() time.Time
	// RateClock measures the rate limits. It defaults to real time, not to
	// Now, as a client would wait for ever on a frozen clock.
	RateClock    func() time.Time
	NoRateLimits bool

	// AckTimeout is how long the app has to answer an event or a click. It
	// defaults to the platform's 3 s.
	AckTimeout time.Duration
	// PingInterval is asked of long connections, in whole seconds. It defaults
	// to the platform's 120 s.
	PingInterval time.Duration
	// FrameBytes splits longer events over several frames. Zero never splits.
	FrameBytes int
}

// Server is one tenant with one app in it. It is safe for concurrent use.
type Server struct {
	opts     Options
	mux      *http.ServeMux
	client   *http.Client
	idPrefix string
	ticket   string // admits a long connection
	lastID   atomic.Uint64
	webhooks atomic.Uint64 // requests signed so far

	mu        sync.Mutex
	changed   chan struct{} // nil while nobody waits
	users     map[string]*User
	userOrder []*User
	chats     map[string]*chat
	groups    []*chat
	messages  map[string]*record
	threads   map[string]*record // by thread id, the root
	receipts  map[string]*record // by uuid
	entities  map[string]*entity
	files     map[string]File // by key
	documents map[objectKey]*Document
	tasks     []*Task
	tasklists []Tasklist
	sent      int
	tokens    map[string]time.Time // when each expires
	lastToken string
	windows   map[limit][]time.Time // the latest calls, oldest first
	calls     map[API]int
	faults    []*Fault
	eventsURL string
	cardsURL  string
	links     []*link
	setup     setup

	// What one tenant refuses and another allows.
	audited   *regexp.Regexp
	noOpenIDs bool
}

// New returns a tenant with no users or chats.
func New(opts Options) *Server {
	opts.AppID = cmp.Or(opts.AppID, "cli_sim")
	opts.AppSecret = cmp.Or(opts.AppSecret, "sim-secret")
	opts.TenantKey = cmp.Or(opts.TenantKey, "tenant_sim")
	opts.AckTimeout = cmp.Or(opts.AckTimeout, 3*time.Second)
	opts.PingInterval = cmp.Or(opts.PingInterval, 120*time.Second)
	if opts.Now == nil {
		opts.Now = time.Now
	}
	if opts.RateClock == nil {
		opts.RateClock = time.Now
	}
	s := &Server{
		opts:   opts,
		client: newWebhookClient(),
		ticket: rand.Text(),
		// An app remembers message ids, so a new Server must not repeat them.
		idPrefix: strings.ToLower(rand.Text()[:8]),
		users:    map[string]*User{},
		chats:    map[string]*chat{},
		messages: map[string]*record{},
		threads:  map[string]*record{},
		receipts: map[string]*record{},
		entities: map[string]*entity{},
		files:    map[string]File{},
		tokens:   map[string]time.Time{},
		windows:  map[limit][]time.Time{},
		calls:    map[API]int{},

		documents: map[objectKey]*Document{},
	}
	s.mux = s.routes()
	return s
}

// ServeHTTP serves the paths under /open-apis/ and /callback/ws/.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Date", s.opts.Now().UTC().Format(http.TimeFormat))
	s.mux.ServeHTTP(w, r)
}

// Close drops the connections that an http.Server would leave open.
func (s *Server) Close() {
	s.DropConnections()
	s.client.CloseIdleConnections()
}

// Bot returns the app's bot as the people in a chat see it.
func (s *Server) Bot() User { return User{OpenID: botOpenID, Name: botName} }

// Calls counts the requests made to each API, failed ones included.
func (s *Server) Calls() map[API]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.calls)
}

// Changed returns a channel that is closed at the next change or API call.
func (s *Server) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

// Wait blocks until done reports true, asking again after every change. The
// function may call the Server's methods.
func (s *Server) Wait(ctx context.Context, done func() bool) error {
	for {
		changed := s.Changed()
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// change takes the lock. The function it returns wakes the waiters and
// releases it.
func (s *Server) change() (done func()) {
	s.mu.Lock()
	return func() {
		if s.changed != nil {
			close(s.changed)
			s.changed = nil
		}
		s.mu.Unlock()
	}
}

func (s *Server) newID(prefix string) string {
	return prefix + s.idPrefix + strconv.FormatUint(s.lastID.Add(1), 10)
}

func millis(t time.Time) string { return strconv.FormatInt(t.UnixMilli(), 10) }

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
