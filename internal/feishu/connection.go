package feishu

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	"github.com/larksuite/oapi-sdk-go/v3/ws"
)

// MaxDelivery is the most bytes that one delivery may have.
const MaxDelivery = 1 << 20

// Listen holds a long connection until ctx ends, reconnecting as need be. It
// returns an error only if the first attempt shows that the settings are wrong.
func (c *Client) Listen(ctx context.Context, to Receiver, connected func(bool)) error {
	const firstWait, longestWait = 500 * time.Millisecond, time.Minute
	everConnected := false
	for wait := firstWait; ; wait = min(2*wait, longestWait) {
		c.count("connect")
		link, err := c.dial(ctx)
		if err == nil {
			everConnected, wait = true, firstWait
			connected(true)
			c.log.Info("long connection open")
			err = link.serve(ctx, func(ctx context.Context, body []byte, acknowledge func(ws.Response) error) {
				if ack, response := c.answer(ctx, to, body); acknowledge(ack) == nil {
					response.Sent(ctx)
				}
			})
		}
		connected(false)
		if ctx.Err() != nil {
			return nil
		}
		if refused, ok := errors.AsType[*ws.ClientError](err); ok && !everConnected {
			return explain(refused)
		}
		c.log.Warn("long connection lost", "retry_in", wait, "error", err)
		select {
		case <-time.After(wait + rand.N(wait/2)):
		case <-ctx.Done():
			return nil
		}
	}
}

func explain(refused *ws.ClientError) error {
	if refused.Code == codeWrongDomain {
		return fmt.Errorf("LARKGATE_DOMAIN: the app is on the other platform (code %d); set it to lark for Lark, or feishu for Feishu", refused.Code)
	}
	return fmt.Errorf("the long connection was refused (%w): check LARKGATE_APP_ID and LARKGATE_APP_SECRET, and that the app has under 50 connections", refused)
}

// answer delivers one event. Any status but 200 has Feishu send it again.
func (c *Client) answer(ctx context.Context, to Receiver, body []byte) (ack ws.Response, response Response) {
	defer func() {
		if fault := recover(); fault != nil {
			c.log.Error("delivery panicked", "panic", fault)
			ack = ws.Response{StatusCode: http.StatusInternalServerError}
		}
	}()
	var e Envelope
	err := ErrMalformed
	if len(body) <= MaxDelivery && json.Unmarshal(body, &e) == nil {
		response, err = e.Deliver(ctx, to, c.Now())
	}
	if err != nil {
		c.log.Warn("delivery not taken", "event", e.Header.EventType, "error", err)
	}
	if err != nil && !errors.Is(err, ErrMalformed) { // a malformed one would be no better next time
		return ws.Response{StatusCode: http.StatusInternalServerError}, Response{}
	}
	ack.StatusCode = http.StatusOK
	if e.Header.EventType == eventClick {
		ack.Data, _ = json.Marshal(response) // plain data always encodes
	}
	return ack, response
}

// dial asks for an address and connects to it. A *ws.ClientError is a refusal that waiting will not end.
func (c *Client) dial(ctx context.Context) (*link, error) {
	endpoint, err := c.endpoint(ctx)
	if err != nil {
		return nil, err
	}
	address, err := url.Parse(endpoint.Url)
	if err != nil {
		return nil, errors.New("the connection's address is unreadable") // the error would quote its ticket
	}
	socket, handshake, err := websocket.DefaultDialer.DialContext(ctx, endpoint.Url, nil)
	if handshake != nil {
		defer handshake.Body.Close()
	}
	if errors.Is(err, websocket.ErrBadHandshake) {
		return nil, handshakeError(handshake)
	}
	if err != nil {
		return nil, err
	}
	service, _ := strconv.ParseInt(address.Query().Get(ws.ServiceID), 10, 32)
	return newLink(socket, int32(service), endpoint.ClientConfig), nil
}

func (c *Client) endpoint(ctx context.Context) (*ws.Endpoint, error) {
	keys, _ := json.Marshal(ws.BootstrapRequest{AppID: c.app.ID, AppSecret: c.app.Secret}) // plain data always encodes
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimRight(c.app.BaseURL, "/")+ws.GenEndpointUri, bytes.NewReader(keys))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", larkcore.UserAgent(""))
	req.Header.Set("Locale", "zh")
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	var answer ws.EndpointResp
	err = json.NewDecoder(io.LimitReader(resp.Body, MaxDelivery)).Decode(&answer)
	switch {
	case err != nil || resp.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("HTTP %d, and no address to connect to", resp.StatusCode)
	case answer.Code == ws.SystemBusy, answer.Code == ws.InternalError:
		return nil, ws.NewServerError(answer.Code, answer.Msg)
	case answer.Code != ws.OK:
		return nil, ws.NewClientError(answer.Code, answer.Msg)
	case answer.Data == nil:
		return nil, errors.New("the answer has no address to connect to")
	}
	return answer.Data, nil
}

func handshakeError(resp *http.Response) error {
	status, _ := strconv.Atoi(resp.Header.Get(ws.HeaderHandshakeStatus))
	status, message := cmp.Or(status, resp.StatusCode), resp.Header.Get(ws.HeaderHandshakeMsg)
	tooMany := status == ws.AuthFailed && resp.Header.Get(ws.HeaderHandshakeAuthErrCode) == strconv.Itoa(ws.ExceedConnLimit)
	if status == ws.Forbidden || tooMany {
		return ws.NewClientError(status, message)
	}
	return ws.NewServerError(status, message)
}
