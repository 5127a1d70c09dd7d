// Package handlers holds the HTTP routes: Feishu's webhook, the signals, the API, MCP,
// and the endpoints for operators.
package handlers

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/time/rate"

	"larkgate/internal/api"
	"larkgate/internal/feishu"
	"larkgate/internal/signal"
	"larkgate/internal/signal/intake"
)

// Routes is what the routes are served by.
type Routes struct {
	// Webhook refuses everything unless it has a token or a key.
	Webhook  feishu.Webhook
	Receiver feishu.Receiver
	Intake   *intake.Service
	API      api.Service
	Hints    *api.Hints
	// Ready reports why the gateway cannot work, without calling Feishu.
	Ready        func(context.Context) error
	Metrics      http.Handler
	MetricsToken string
	// Console serves the paths under /console/.
	Console http.Handler
	// Page, if set, serves the paths that have no route.
	Page http.Handler
	// Now is the time by Feishu's clock.
	Now func() time.Time
	// Stopping is closed at shutdown, to end the streams that would hold it up.
	Stopping <-chan struct{}
	Log      *slog.Logger

	// refusals keeps strangers from filling the log.
	refusals *rate.Sometimes
}

func init() { gin.SetMode(gin.ReleaseMode) }

// Handler returns the routes as one handler.
func (r Routes) Handler() http.Handler {
	engine := gin.New()
	engine.HandleMethodNotAllowed = true
	// gin's own recovery would log the request's headers.
	engine.Use(gin.CustomRecoveryWithWriter(nil, func(c *gin.Context, cause any) {
		if cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it so too
			panic(cause)
		}
		r.Log.Error("panic in a route", "route", c.FullPath(), "cause", cause)
		c.AbortWithStatus(http.StatusInternalServerError)
	}))

	r.refusals = &rate.Sometimes{Interval: time.Minute}
	engine.POST("/feishu/events", r.delivery)
	engine.POST("/feishu/cards", r.delivery)
	engine.POST("/signals/:token", r.signal)
	engine.GET("/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	engine.GET("/readyz", r.ready)
	engine.GET("/metrics", r.metrics)
	r.API.Stopping = r.Stopping
	r.mountAPI(engine.Group("/api/v1"))
	engine.Any("/mcp", r.mcp)
	if r.Console != nil {
		engine.Any("/console/*path", gin.WrapH(r.Console))
	}
	if r.Page != nil {
		engine.NoRoute(func(c *gin.Context) {
			c.Status(http.StatusOK) // gin has already chosen 404
			r.Page.ServeHTTP(c.Writer, c.Request)
		})
	}
	return engine
}

// signal answers 202 only once the delivery is stored.
func (r Routes) signal(c *gin.Context) {
	body, err := io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, signal.MaxDelivery))
	if err != nil {
		refuse(c, http.StatusRequestEntityTooLarge, "the body must be whole, and at most 256 KiB")
		return
	}
	receipt, err := r.Intake.Receive(c.Request.Context(), c.Param("token"), c.Request.Header, body)
	switch {
	case errors.Is(err, signal.ErrUnknownToken):
		refuse(c, http.StatusNotFound, err.Error())
	case errors.Is(err, intake.ErrUnreadable):
		refuse(c, http.StatusBadRequest, err.Error())
	case errors.Is(err, intake.ErrTooFast):
		c.Header("Retry-After", "60")
		refuse(c, http.StatusTooManyRequests, err.Error())
	case err != nil:
		r.Log.Error("signal not stored", "error", err)
		refuse(c, http.StatusServiceUnavailable, "the delivery could not be stored; send it again")
	default:
		c.JSON(http.StatusAccepted, receipt)
	}
}

func (r Routes) ready(c *gin.Context) {
	if err := r.Ready(c.Request.Context()); err != nil {
		c.String(http.StatusServiceUnavailable, "%v\n", err)
		return
	}
	c.String(http.StatusOK, "ready\n")
}

func (r Routes) metrics(c *gin.Context) {
	given, wanted := sha256.Sum256([]byte(bearer(c))), sha256.Sum256([]byte(r.MetricsToken))
	if r.MetricsToken == "" || subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 {
		c.Header("WWW-Authenticate", "Bearer")
		c.String(http.StatusUnauthorized, "send LARKGATE_METRICS_TOKEN as a bearer token\n")
		return
	}
	r.Metrics.ServeHTTP(c.Writer, c.Request)
}

func refuse(c *gin.Context, status int, why string) { c.JSON(status, gin.H{"error": why}) }

func bearer(c *gin.Context) string {
	scheme, token, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}
