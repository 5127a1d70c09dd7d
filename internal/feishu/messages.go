package feishu

import (
	"context"
	"errors"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"larkgate/cards"
	"larkgate/internal/chat"
	"larkgate/internal/outbox"
)

// Send implements outbox.Platform.
func (c *Client) Send(ctx context.Context, to chat.Address, m cards.Message, uuid string) (outbox.Posted, error) {
	send := c.create
	if to.ReplyTo != "" {
		send = c.reply
	}
	posted, err := send(ctx, to, m, uuid)
	if err == nil && posted.ID == "" {
		err = errors.New("the answer has no message ID; the outcome is unknown")
	}
	return posted, err
}

func postedAs(id, created *string) outbox.Posted {
	return outbox.Posted{ID: chat.MessageID(larkcore.StringValue(id)), At: parseTime(larkcore.StringValue(created))}
}

func (c *Client) create(ctx context.Context, to chat.Address, m cards.Message, uuid string) (posted outbox.Posted, err error) {
	idType, receiver := "chat_id", string(to.Chat)
	if receiver == "" {
		idType, receiver = "open_id", string(to.User)
	}
	err = c.call(ctx, "send", func(token larkcore.RequestOptionFunc) error {
		body := &larkim.CreateMessageReqBody{ReceiveId: &receiver, MsgType: &m.Type, Content: &m.Content, Uuid: &uuid}
		resp, err := c.im.Message.Create(ctx, larkim.NewCreateMessageReqBuilder().ReceiveIdType(idType).Body(body).Build(), token)
		if err != nil {
			return err
		}
		if resp.Data != nil {
			posted = postedAs(resp.Data.MessageId, resp.Data.CreateTime)
		}
		return refusal(resp.ApiResp, resp.CodeError)
	})
	return posted, err
}

func (c *Client) reply(ctx context.Context, to chat.Address, m cards.Message, uuid string) (posted outbox.Posted, err error) {
	err = c.call(ctx, "reply", func(token larkcore.RequestOptionFunc) error {
		body := &larkim.ReplyMessageReqBody{MsgType: &m.Type, Content: &m.Content, Uuid: &uuid, ReplyInThread: &to.InThread}
		resp, err := c.im.Message.Reply(ctx, larkim.NewReplyMessageReqBuilder().MessageId(string(to.ReplyTo)).Body(body).Build(), token)
		if err != nil {
			return err
		}
		if resp.Data != nil {
			posted = postedAs(resp.Data.MessageId, resp.Data.CreateTime)
		}
		return refusal(resp.ApiResp, resp.CodeError)
	})
	return posted, err
}

// Patch implements outbox.Platform.
func (c *Client) Patch(ctx context.Context, id chat.MessageID, m cards.Message) error {
	return c.call(ctx, "patch", func(token larkcore.RequestOptionFunc) error {
		req := larkim.NewPatchMessageReqBuilder().MessageId(string(id)).Body(&larkim.PatchMessageReqBody{Content: &m.Content}).Build()
		resp, err := c.im.Message.Patch(ctx, req, token)
		if err != nil {
			return err
		}
		return refusal(resp.ApiResp, resp.CodeError)
	})
}
