// Package feishu is the adapter for Feishu and Lark: their API through the
// official SDK, their two ways of delivering events, and their wire formats.
package feishu

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"larkgate/internal/chat"
	"larkgate/internal/outbox"
)

// App is a self-built Feishu app.
type App struct {
	ID, Secret string
	// BaseURL serves every call: token, messages and long connection alike.
	BaseURL string
}

// Client calls the open API as the app.
type Client struct {
	app App
	sdk *larkcore.Config
	im  *larkim.V1
	// uploads is im with more patience.
	uploads *larkim.V1
	http    *http.Client
	// downloads is http with more patience.
	downloads *http.Client
	log       *slog.Logger
	now       func() time.Time
	clock     *clockWatcher
	// count sees each call by name.
	count func(api string)

	// The SDK's token cache is global, has no single flight and never evicts a
	// rejected token, so the client keeps its own.
	tokenMu      sync.Mutex
	token        string
	tokenExpires time.Time

	self atomic.Pointer[chat.OpenID]
}

const callTimeout, downloadTimeout, uploadTimeout = 10 * time.Second, 30 * time.Second, 2 * time.Minute

// NewClient returns a client. It makes no call yet.
func NewClient(app App, log *slog.Logger, now func() time.Time, count func(api string)) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 128, 128
	c := &Client{app: app, log: log, now: now, count: count, http: &http.Client{Transport: transport, Timeout: callTimeout}}
	c.clock = &clockWatcher{http: c.http, now: now}
	// The SDK's own client would link every one of its services into the program.
	c.sdk = &larkcore.Config{
		BaseUrl: app.BaseURL, AppId: app.ID, AppSecret: app.Secret, AppType: larkcore.AppTypeSelfBuilt,
		HttpClient: c.clock, Logger: noLogger{}, Serializable: &larkcore.DefaultSerialization{},
	}
	c.downloads = &http.Client{Transport: transport, Timeout: downloadTimeout}
	patient := *c.sdk
	patient.HttpClient = &http.Client{Transport: transport, Timeout: uploadTimeout}
	c.im, c.uploads = larkim.New(c.sdk), larkim.New(&patient)
	return c
}

// Close drops the idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// noLogger keeps the SDK from logging: its lines can hold secrets and message text.
type noLogger struct{}

func (noLogger) Debug(context.Context, ...any) {}
func (noLogger) Info(context.Context, ...any)  {}
func (noLogger) Warn(context.Context, ...any)  {}
func (noLogger) Error(context.Context, ...any) {}

// tokenMargin is how long before its end a token is replaced.
const tokenMargin = 5 * time.Minute

// accessToken returns a token other than the rejected one, if one was rejected.
func (c *Client) accessToken(ctx context.Context, rejected string) (string, error) {
	c.tokenMu.Lock()
	defer c.tokenMu.Unlock()
	if c.token != "" && c.token != rejected && c.now().Before(c.tokenExpires) {
		return c.token, nil
	}
	c.token = ""
	c.count("token")
	resp, err := request[larkcore.TenantAccessTokenResp](ctx, c, &larkcore.ApiReq{
		HttpMethod: http.MethodPost, ApiPath: larkcore.TenantAccessTokenInternalUrlPath,
		Body: &larkcore.SelfBuiltTenantAccessTokenReq{AppID: c.app.ID, AppSecret: c.app.Secret},
	})
	if err != nil {
		return "", fmt.Errorf("getting a token: %w", err)
	}
	c.token, c.tokenExpires = resp.TenantAccessToken, c.now().Add(time.Duration(resp.Expire)*time.Second-tokenMargin)
	return c.token, nil
}

// call makes one request through the SDK.
func (c *Client) call(ctx context.Context, api string, attempt func(larkcore.RequestOptionFunc) error) error {
	return c.withToken(ctx, api, func(token string) error { return attempt(larkcore.WithTenantAccessToken(token)) })
}

// withToken makes one request, and makes it once more with a new token if its token is rejected.
func (c *Client) withToken(ctx context.Context, api string, attempt func(token string) error) error {
	rejected := ""
	for {
		token, err := c.accessToken(ctx, rejected)
		if err != nil {
			return err
		}
		c.count(api)
		err = attempt(token)
		if refused, ok := errors.AsType[*outbox.SendError](err); !ok || !rejectsToken(refused.Code) || rejected != "" {
			return err
		}
		rejected = token
	}
}

// fetch calls an API that the SDK has no usable types for, and decodes the whole response.
func fetch[T any](ctx context.Context, c *Client, api, method, path string, body any) (out T, err error) {
	err = c.call(ctx, api, func(token larkcore.RequestOptionFunc) (err error) {
		out, err = request[T](ctx, c, &larkcore.ApiReq{
			HttpMethod: method, ApiPath: "/open-apis" + path, Body: body,
			SupportedAccessTokenTypes: []larkcore.AccessTokenType{larkcore.AccessTokenTypeTenant},
		}, token)
		return err
	})
	return out, err
}

// fetchData is fetch for the usual response, which has its result under "data".
func fetchData[T any](ctx context.Context, c *Client, api, method, path string, body any) (T, error) {
	resp, err := fetch[struct{ Data T }](ctx, c, api, method, path, body)
	return resp.Data, err
}

func request[T any](ctx context.Context, c *Client, req *larkcore.ApiReq, options ...larkcore.RequestOptionFunc) (out T, err error) {
	resp, err := larkcore.Request(ctx, req, c.sdk, options...)
	if err != nil {
		return out, err
	}
	var status larkcore.CodeError
	if err := errors.Join(json.Unmarshal(resp.RawBody, &status), json.Unmarshal(resp.RawBody, &out)); err != nil {
		return out, fmt.Errorf("HTTP %d with an unreadable body", resp.StatusCode)
	}
	return out, refusal(resp, status)
}
