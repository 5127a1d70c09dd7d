package handlers

import (
	_ "embed"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"larkgate/internal/api"
	"larkgate/internal/project"
)

const (
	maxPost = 64 << 10
	// heartbeat keeps proxies from closing a quiet stream, and is also how
	// often the stream's token is checked again.
	heartbeat = 25 * time.Second
)

//go:embed openapi.yaml
var openAPI []byte

func (r Routes) mountAPI(v1 *gin.RouterGroup) {
	type plans struct {
		Plans []api.Plan `json:"plans"`
	}
	v1.GET("/openapi.yaml", func(c *gin.Context) { c.Data(http.StatusOK, "application/yaml", openAPI) })
	v1.GET("/plans", serve(r, func(c *gin.Context, caller api.Caller) (plans, error) {
		found, err := caller.Plans(c.Request.Context())
		return plans{found}, err
	}))
	v1.GET("/plans/:id", serve(r, func(c *gin.Context, caller api.Caller) (api.Plan, error) {
		return caller.Plan(c.Request.Context(), c.Param("id"))
	}))
	v1.GET("/inbox", serve(r, func(c *gin.Context, caller api.Caller) (api.Inbox, error) {
		return caller.Inbox(c.Request.Context())
	}))
	r.mountLibrary(v1)
	r.mountProposals(v1)
	v1.GET("/items/:id/ledger", serve(r, func(c *gin.Context, caller api.Caller) (api.Ledger, error) {
		return caller.Ledger(c.Request.Context(), project.ItemID(c.Param("id")))
	}))
	v1.POST("/messages", serve(r, func(c *gin.Context, caller api.Caller) (api.Message, error) {
		var post api.Post
		if err := readBody(c, &post); err != nil {
			return api.Message{}, err
		}
		return caller.Post(c.Request.Context(), c.GetHeader("Idempotency-Key"), post)
	}))
	v1.GET("/events", r.events)
}

// mountLibrary serves the reading of projects and their items.
func (r Routes) mountLibrary(v1 *gin.RouterGroup) {
	type projects struct {
		Projects []api.Project `json:"projects"`
	}
	type milestones struct {
		Milestones []api.Milestone `json:"milestones"`
	}
	v1.GET("/projects", serve(r, func(_ *gin.Context, caller api.Caller) (projects, error) {
		return projects{caller.Projects()}, nil
	}))
	v1.GET("/projects/:id", serve(r, func(c *gin.Context, caller api.Caller) (api.ProjectDetail, error) {
		return caller.ProjectDetail(projectID(c))
	}))
	v1.GET("/projects/:id/milestones", serve(r, func(c *gin.Context, caller api.Caller) (milestones, error) {
		found, err := caller.Milestones(projectID(c))
		return milestones{found}, err
	}))
	v1.POST("/projects/:id/query", serve(r, func(c *gin.Context, caller api.Caller) (api.Result, error) {
		var query api.Query
		if err := readBody(c, &query); err != nil {
			return api.Result{}, err
		}
		return caller.Query(projectID(c), query)
	}))
	v1.GET("/items/:id", serve(r, func(c *gin.Context, caller api.Caller) (api.ItemDetail, error) {
		var page api.Page
		if c.ShouldBindQuery(&page) != nil {
			return api.ItemDetail{}, api.Invalid("count and offset are whole numbers.")
		}
		return caller.Item(c.Request.Context(), project.ItemID(c.Param("id")), page)
	}))
}

func projectID(c *gin.Context) project.ID {
	id, _ := strconv.ParseInt(c.Param("id"), 10, 64) // what is no number is no project
	return project.ID(id)
}

func readBody[T any](c *gin.Context, into *T) error {
	const wanted = "The body must be a JSON object of up to 64 KiB"
	body, err := io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, maxPost))
	if err != nil {
		return api.Invalid(wanted + ": " + err.Error())
	}
	return api.Decode(body, into, wanted)
}

// serve authenticates a request, and answers it with JSON.
func serve[T any](r Routes, answer func(*gin.Context, api.Caller) (T, error)) gin.HandlerFunc {
	return func(c *gin.Context) {
		var result T
		caller, err := r.API.Authenticate(c.Request.Context(), bearer(c))
		if err == nil {
			err = api.CheckText(c.Request.URL.Path)
		}
		if err == nil {
			result, err = answer(c, caller)
		}
		c.Header("Cache-Control", "no-store")
		if err != nil {
			r.fail(c, err)
			return
		}
		c.JSON(http.StatusOK, result)
	}
}

func (r Routes) fail(c *gin.Context, err error) {
	refusal, ok := errors.AsType[*api.Error](err)
	if !ok {
		refusal = api.ErrUnavailable
		if c.Request.Context().Err() == nil {
			r.Log.Error("API call failed", "route", c.FullPath(), "error", err)
		}
	}
	if refusal.Status == http.StatusUnauthorized {
		c.Header("WWW-Authenticate", "Bearer")
	}
	c.JSON(refusal.Status, struct {
		Error *api.Error `json:"error"`
	}{refusal})
}

// events streams hints to fetch again, the first at once.
func (r Routes) events(c *gin.Context) {
	ctx := c.Request.Context()
	caller, err := r.API.Authenticate(ctx, bearer(c))
	if err != nil {
		r.fail(c, err)
		return
	}
	hints, stop := r.Hints.Watch(caller.Person)
	defer stop()
	c.Header("Content-Type", "text/event-stream")
	c.Header("Cache-Control", "no-store")
	const changed = "event: changed\ndata: {}\n\n"
	for frame := changed; err == nil; {
		_, err = io.WriteString(c.Writer, frame)
		c.Writer.Flush()
		select {
		case <-hints:
			frame = changed
		case <-time.After(heartbeat):
			frame = ": still here\n\n"
			_, err = r.API.Authenticate(ctx, bearer(c))
		case <-ctx.Done():
			return
		case <-r.Stopping:
			return
		}
	}
}
