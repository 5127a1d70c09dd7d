package handlers

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"larkgate/internal/feishu"
)

// storeDeadline leaves time to say "not stored" within Feishu's three seconds.
const storeDeadline = 2500 * time.Millisecond

// delivery takes an event or a click. An event is acknowledged only once it is stored.
func (r Routes) delivery(c *gin.Context) {
	var body []byte
	var err error
	if c.Request.ContentLength <= feishu.MaxDelivery {
		body, err = io.ReadAll(io.LimitReader(c.Request.Body, feishu.MaxDelivery+1))
	}
	switch {
	case c.Request.ContentLength > feishu.MaxDelivery || len(body) > feishu.MaxDelivery:
		c.Header("Connection", "close")
		refuse(c, http.StatusRequestEntityTooLarge, "the body is over 1 MiB")
		return
	case err != nil:
		refuse(c, http.StatusBadRequest, "the body could not be read")
		return
	}

	var response feishu.Response
	envelope, err := r.Webhook.Open(c.Request.Header, body, r.Now())
	if err == nil {
		ctx, cancel := context.WithTimeout(c.Request.Context(), storeDeadline)
		defer cancel()
		response, err = envelope.Deliver(ctx, r.Receiver, r.Now())
	}
	if errors.Is(err, feishu.ErrForged) || errors.Is(err, feishu.ErrMalformed) {
		r.refusals.Do(func() {
			r.Log.Warn("a delivery was refused; if it was Feishu's, check LARKGATE_ENCRYPT_KEY, LARKGATE_VERIFICATION_TOKEN and LARKGATE_APP_ID", "error", err)
		})
	}
	switch {
	case errors.Is(err, feishu.ErrForged):
		refuse(c, http.StatusUnauthorized, err.Error())
	case errors.Is(err, feishu.ErrMalformed):
		refuse(c, http.StatusBadRequest, err.Error())
	case err != nil:
		r.Log.Error("event not stored, so not acknowledged", "event", envelope.Header.EventID, "error", err)
		refuse(c, http.StatusServiceUnavailable, "the event could not be stored; send it again")
	default:
		respond(c, response)
	}
}

// respond sends the response whole before anything follows from its having been sent.
func respond(c *gin.Context, response feishu.Response) {
	if response.Toast == nil {
		c.JSON(http.StatusOK, response)
		return
	}
	ctx := c.Request.Context()
	awaited := ctx.Err() == nil
	body, _ := json.Marshal(response) // plain data always encodes
	c.Header("Content-Length", strconv.Itoa(len(body)))
	c.Data(http.StatusOK, "application/json; charset=utf-8", body)
	c.Writer.Flush()
	if awaited {
		response.Sent(ctx)
	}
}
