package bot

import (
	"context"
	"errors"
	"path"
	"strconv"
	"strings"

	"larkgate/internal/chat"
	"larkgate/internal/material"
	"larkgate/internal/project"
	"larkgate/render/phrase"
)

// maxKept is how many pictures and files one request keeps.
const maxKept = 10

// keep stores attachments for a draft, and returns the lines of evidence that
// name them. Each that cannot be had gets a note with its cause.
func (t *turn) keep(ctx context.Context, in project.ID, attachments []chat.Attachment) (evidence []string, notes []phrase.Phrase) {
	leaveOut := func(why phrase.Phrase, left ...chat.Attachment) {
		notes = append(notes, phrase.Of("material.not_kept").Nest("what", describeAttachments(left)...).Nest("why", why))
	}
	var inside, over []chat.Attachment
	named := map[string]int{}
	for _, a := range attachments {
		if !a.Available() {
			inside = append(inside, a)
			continue
		}
		if len(evidence) == maxKept {
			over = append(over, a)
			continue
		}
		file, err := t.download(ctx, a)
		var id material.FileID
		if err == nil {
			named[file.Name]++
			file.Name = numbered(file.Name, named[file.Name])
			id, err = t.saveFile(ctx, in, file)
		}
		if err != nil {
			leaveOut(material.Explain(err), a)
			continue
		}
		evidence = append(evidence, material.Ref{ID: id, Name: file.Name}.String())
	}
	if len(inside) > 0 {
		leaveOut(phrase.Of("material.inside"), inside...)
	}
	if len(over) > 0 {
		leaveOut(phrase.Of("material.too_many_files").Count("limit", maxKept), over...)
	}
	t.downloaded = true
	return evidence, notes
}

// saveFile stores a file ahead of the turn's commit, so that a preview can read it. If no plan comes to keep it, it is swept away.
func (t *turn) saveFile(ctx context.Context, in project.ID, file material.File) (id material.FileID, err error) {
	err = t.bot.Store.Write(ctx, func(tx Tx) (err error) {
		id, err = tx.SaveFile(ctx, material.Stored{File: file, Project: in, By: t.speaker.ID, At: t.Now})
		return err
	})
	return id, t.noteStoreErr(err)
}

// noteStoreErr fails the turn if the store is at fault. Its reply would blame Feishu, or its draft lack a file.
func (t *turn) noteStoreErr(err error) error {
	if _, refused := errors.AsType[*material.Refusal](err); err != nil && !refused && !errors.Is(err, material.ErrNoFile) {
		t.storeErr = err
	}
	return err
}

// numbered tells the n-th file of one name from the first.
func numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	suffix := path.Ext(name)
	return strings.TrimSuffix(name, suffix) + "-" + strconv.Itoa(n) + suffix
}
