// Baseline is the benchmark's yardstick: an echo bot on gin and the official
// SDK, with a pooled HTTP client. It understands nothing and stores nothing.
package main

import (
	"context"
	"io"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/gin-gonic/gin"
	lark "github.com/larksuite/oapi-sdk-go/v3"
	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	larkevent "github.com/larksuite/oapi-sdk-go/v3/event"
	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"
)

func main() {
	setting := func(name string) string {
		value := os.Getenv("LARKGATE_" + name)
		if value == "" { // the defaults would be port 80 and the real Feishu
			log.Fatalf("LARKGATE_%s is not set; the benchmark starts this program", name)
		}
		return value
	}
	pooled := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 128}, Timeout: 10 * time.Second}
	client := lark.NewClient(setting("APP_ID"), setting("APP_SECRET"),
		lark.WithOpenBaseUrl(setting("DOMAIN")), lark.WithHttpClient(pooled), lark.WithLogLevel(larkcore.LogLevelError))

	events := dispatcher.NewEventDispatcher(setting("VERIFICATION_TOKEN"), setting("ENCRYPT_KEY"))
	events.InitConfig(larkevent.WithLogLevel(larkcore.LogLevelError))
	events.OnP2MessageReceiveV1(func(ctx context.Context, e *larkim.P2MessageReceiveV1) error {
		m := e.Event.Message
		body := &larkim.ReplyMessageReqBody{MsgType: m.MessageType, Content: m.Content}
		_, err := client.Im.Message.Reply(ctx, larkim.NewReplyMessageReqBuilder().MessageId(*m.MessageId).Body(body).Build())
		return err
	})

	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	engine.GET("/readyz", func(*gin.Context) {})
	engine.POST("/feishu/events", func(c *gin.Context) {
		body, err := io.ReadAll(c.Request.Body)
		if err != nil {
			c.Status(http.StatusBadRequest)
			return
		}
		resp := events.Handle(c.Request.Context(), &larkevent.EventReq{Header: c.Request.Header, Body: body, RequestURI: c.Request.RequestURI})
		c.Data(resp.StatusCode, "application/json", resp.Body)
	})
	log.Fatal(engine.Run(setting("LISTEN")))
}
