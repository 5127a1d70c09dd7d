package tests

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/material"
	"larkgate/internal/project"
	"larkgate/internal/sim"
	"larkgate/internal/store"
)

// storeFile stores a file of chen's, as a draft does.
func (w *world) storeFile(in project.ID, name string, data []byte) material.Ref {
	w.Helper()
	ref := material.Ref{Name: name}
	require.NoError(w, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) (err error) {
		ref.ID, err = tx.SaveFile(w.Context(), material.Stored{File: material.File{Name: name, Data: data}, Project: in, By: "chen", At: w.now()})
		return err
	}))
	return ref
}

func (w *world) isStored(ref material.Ref) bool {
	err := w.gateway.Store.Read(w.Context(), func(tx *store.Tx) error {
		_, err := tx.File(w.Context(), 1, ref.ID)
		return err
	})
	if err != nil {
		require.ErrorIs(w, err, material.ErrNoFile)
	}
	return err == nil
}

func (w *world) setEvidence(refs ...material.Ref) {
	w.Helper()
	require.NoError(w, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) error {
		item, err := tx.Item(w.Context(), "T-1")
		require.NoError(w, err)
		item.Evidence = nil
		for _, ref := range refs {
			item.Evidence = append(item.Evidence, ref.String())
		}
		return tx.SaveItem(w.Context(), &item, project.Origin{By: "chen", At: w.now()})
	}))
}

func TestOnlyMembersOpenAFileFromItsItemsCard(t *testing.T) {
	eachBackend(t, func(w *world) {
		data := []byte{0, 0xff, 'x'}
		w.setEvidence(w.storeFile(1, "core", data))
		card := w.ask("chen", capacity, "T-1")
		require.Contains(w, card.Text(), "证据\n• core\n")
		require.NotContains(w, card.Text(), "[file:")

		require.Contains(w, w.press("he", card, "item_file").Toast, "不在它的项目里")
		require.Contains(w, w.press("wang", card, "item_file").Toast, "私聊")
		file, _ := w.FileIn(w.sees("wang", "core.bin").ID)
		require.Equal(w, data, file.Data)
		w.sees("wang", "来自 T-1")

		w.setEvidence()
		require.Contains(w, w.press("lin", card, "item_file").Toast, "已经没有")
		w.settle()
		require.Len(w, w.fromBot(capacity), 1, "the group may hold outsiders")
		require.Empty(w, w.fromBot("he"))
		require.Equal(w, 1, w.Calls()[sim.APIUpload])
	})
}

func TestOnlyMembersOpenAFileInTheConsole(t *testing.T) {
	w := parallelWorld(t, withConsole)
	picture, markup := w.storeFile(1, "截图.png", w.picture(1)), w.storeFile(1, "page.png", []byte("<html><b>hello</b></html>"))
	unnamed, foreign := w.storeFile(1, "draft.txt", []byte("x")), w.storeFile(2, "other.txt", []byte("x"))
	w.setEvidence(picture, markup, foreign)
	path := func(ref material.Ref) string { return "/console/items/T-1/files/" + string(ref.ID) }

	member := w.login("wang")
	require.Contains(w, member.open("/console/items/T-1").html, `href="`+path(picture)+`"`)
	got := member.open(path(picture))
	require.Equal(w, string(w.picture(1)), got.html)
	require.Equal(w, "image/png", got.header.Get("Content-Type"))
	got = member.open(path(markup))
	require.Equal(w, "application/octet-stream", got.header.Get("Content-Type"))
	require.Equal(w, "attachment; filename=page.png", got.header.Get("Content-Disposition"))

	require.Equal(w, http.StatusNotFound, member.status(path(unnamed)), "no item names it")
	require.Equal(w, http.StatusNotFound, member.status(path(foreign)), "it is another project's")
	require.Equal(w, http.StatusNotFound, w.login("he").status(path(picture)))
	require.Equal(w, http.StatusSeeOther, w.stranger().status(path(picture)))
}

func TestAFileThatNothingKeptIsSweptAwayOrErased(t *testing.T) {
	eachBackend(t, func(w *world) {
		kept, dropped := w.storeFile(1, "a.txt", []byte("a")), w.storeFile(1, "b.txt", []byte("b"))
		w.setEvidence(kept)
		w.advance(material.StoredFor - time.Hour)
		recent := w.storeFile(1, "c.txt", []byte("c"))
		w.advance(2 * time.Hour)
		require.NoError(w, w.gateway.SweepFiles(w.Context()))
		require.Equal(w, []bool{true, false, true}, []bool{w.isStored(kept), w.isStored(dropped), w.isStored(recent)})

		w.login("chen").must("/console/privacy/erase", "person", "chen", "sure", "1")
		require.Equal(w, []bool{true, false}, []bool{w.isStored(kept), w.isStored(recent)})
	}, withConsole)
}

func TestAFileStaysForAsLongAsItsDraftIsLive(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.answerTo(w.sendPictures("chen", capacity, "建个任务：图例被裁掉", w.picture(1)))
		var ref material.Ref
		require.NoError(w, w.gateway.Store.Read(w.Context(), func(tx *store.Tx) error {
			plans, err := tx.LivePlans(w.Context(), []project.ID{1})
			require.Len(w, plans, 1)
			ref = material.Refs(plans[0].Steps[0].Slots.List(project.EvidenceSlot))[0]
			return err
		}))
		later := w.now().Add(material.StoredFor + time.Hour)
		require.NoError(w, w.gateway.Store.SweepFiles(w.Context(), later))
		require.True(w, w.isStored(ref))

		w.press("chen", w.sees(capacity, "草稿待确认"), "cancel")
		require.NoError(w, w.gateway.Store.SweepFiles(w.Context(), later))
		require.False(w, w.isStored(ref))
	})
}

func TestAFileOverTheLimitIsNamedAndNotKept(t *testing.T) {
	w := parallelWorld(t)
	w.quote("chen", w.sendFile("lin", capacity, "dump.bin", make([]byte, material.MaxFile+1)), "建个任务：分析转储")
	w.settle()
	require.Contains(w, w.sees(capacity, "没能留作证据").Text(), "10 MiB")
	require.Empty(w, w.having(capacity, "证据：dump.bin"))
}

func TestAFileThatTheStoreFailsToKeepHasItsMessageTriedAgain(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.execute("ALTER TABLE files RENAME TO files_away")
		for _, m := range []sim.Message{
			w.post("chen", capacity, "导入这个表格\n编号,任务\nX-1,清理镜像\nX-2,补文档"),
			w.sendPictures("wang", capacity, "报个 bug：导出乱码", w.picture(1)),
		} {
			reply := w.answerTo(m).Text()
			require.NotContains(w, reply, "飞书")
			require.NotContains(w, reply, "草稿待确认")
		}
		_, metrics := w.request(http.MethodGet, "/metrics", "", "Authorization", "Bearer "+w.settings.MetricsToken)
		require.Contains(w, metrics, `larkgate_retries_total{queue="inbox"} 12`)
	})
}
