package bot

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strings"

	"larkgate/internal/chat"
	"larkgate/internal/material"
	"larkgate/internal/outbox"
	"larkgate/internal/project"
	"larkgate/internal/project/answer"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

// openFile sends a file of an item's evidence to a member who asked for it. It
// always goes to their direct chat, since a project's group may hold outsiders.
func (c *click) openFile(ctx context.Context) error {
	id, itemID, _ := strings.Cut(strings.TrimPrefix(c.Value.Subject, answer.FileSubject), ":")
	item := c.visible.Item(project.ItemID(itemID))
	if item == nil {
		c.says = phrase.Of("move.gone")
		return nil
	}
	asked, err := c.tx.Turn(ctx, c.Value.Nonce)
	if err != nil && !errors.Is(err, trace.ErrNotFound) {
		return err
	}
	if err := c.answerLike(ctx, asked); err != nil {
		return err
	}
	file, err := material.Open(ctx, c.tx, item.Project, item.Evidence, material.FileID(id))
	if errors.Is(err, material.ErrNoFile) {
		c.says, c.trace.Outcome = phrase.Of("material.file_gone"), trace.Unchanged
		return nil
	}
	if err != nil {
		return err
	}
	c.touches(item.Project)
	c.redirected = true // the toast says where it went
	c.send(private, c.voice().Text(phrase.Of("material.file_of").With("item", item.Label())))
	if path.Ext(file.Name) == "" { // Feishu takes no file without a suffix
		file.Name += ".bin"
	}
	c.then(func(context.Context) error {
		to := outbox.Delivery{To: chat.Address{User: c.speaker.OpenID}, Turn: c.answers(), Lang: cmp.Or(c.trace.Lang, phrase.Chinese)}
		outbox.Attach(c.tx, c.key(), to, outbox.File{Name: file.Name, Data: file.Data})
		return nil
	})
	c.tone, c.says, c.trace.Outcome = chat.Success, phrase.Of("material.file_sent"), trace.Answered
	return nil
}
