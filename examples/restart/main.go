// Restart is a small HTTP action for larkgate. Its services are fictional, so it
// only prints what it would restart. docs/tools.md walks through it.
package main

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"sync"
	"time"
)

// call is the part of larkgate's request that this action needs.
type call struct {
	Arguments struct {
		Service string `json:"service"`
	} `json:"arguments"`
	Actor struct {
		Name string `json:"name"`
	} `json:"actor"`
	Key string `json:"idempotency_key"`
}

type action struct {
	secret string
	mu     sync.Mutex
	// done holds the answer for each key. A real action would store it with the effect.
	done map[string]string
}

// signed reports whether larkgate sent this body, within the last five minutes.
func (a *action) signed(header http.Header, body []byte) bool {
	timestamp := header.Get("Larkgate-Timestamp")
	seconds, _ := strconv.ParseInt(timestamp, 10, 64)
	mac := hmac.New(sha256.New, []byte(a.secret))
	mac.Write(append([]byte(timestamp+"."), body...))
	return time.Since(time.Unix(seconds, 0)).Abs() < 5*time.Minute &&
		hmac.Equal([]byte(header.Get("Larkgate-Signature")), fmt.Appendf(nil, "sha256=%x", mac.Sum(nil)))
}

func (a *action) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var c call
	body, err := io.ReadAll(io.LimitReader(r.Body, 64<<10))
	if err != nil || !a.signed(r.Header, body) || json.Unmarshal(body, &c) != nil {
		http.Error(w, "the signature is wrong", http.StatusUnauthorized) // any 4xx says that nothing happened
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.done[c.Key] == "" {
		fmt.Printf("restarting %s for %s\n", c.Arguments.Service, c.Actor.Name)
		a.done[c.Key] = c.Arguments.Service + " is up again"
	}
	_ = json.NewEncoder(w).Encode(map[string]string{"message": a.done[c.Key]}) // if this is lost, larkgate asks again
}

func main() {
	a := &action{secret: os.Getenv("RESTART_SECRET"), done: map[string]string{}}
	if a.secret == "" {
		log.Fatal("set RESTART_SECRET to the action's secret")
	}
	server := http.Server{Addr: cmp.Or(os.Getenv("RESTART_LISTEN"), "127.0.0.1:9090"), Handler: a, ReadHeaderTimeout: 5 * time.Second}
	log.Fatal(server.ListenAndServe())
}
