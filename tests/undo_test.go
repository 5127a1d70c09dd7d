package tests

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestATypedUndoTakesBackOnlyTheWriteJustBeforeItOrTheOneNamed(t *testing.T) {
	w := parallelWorld(t)
	w.shows(w.ask("chen", capacity, "直接建个任务：手滑"), "已新建任务 T-8")
	require.Contains(w, w.ask("chen", capacity, "撤销").Text(), "已撤销对 T-8")
	require.Nil(w, w.library(1).Item("T-8"))
	require.Contains(w, w.ask("chen", capacity, "撤销 P-1").Text(), "不能撤销")

	w.shows(w.ask("chen", capacity, "直接建个任务：留着"), "已新建任务 T-9")
	require.Contains(w, w.ask("chen", capacity, "取消").Text(), "没有等待处理的草稿")
	require.Contains(w, w.ask("chen", capacity, "撤销").Text(), "没有等待处理的草稿")
	require.Contains(w, w.ask("lin", capacity, "撤销 P-2").Text(), "没有找到")
	require.NotNil(w, w.library(1).Item("T-9"))
	require.Contains(w, w.ask("chen", capacity, "撤销 P-2").Text(), "已撤销对 T-9")
}

func TestACorrectionSaysThatTheWriteHasAlreadyRun(t *testing.T) {
	w := parallelWorld(t)
	for user, correction := range map[string]string{"chen": "不是这个项目，是直播复盘", "wang": "我只是问问"} {
		w.shows(w.ask(user, capacity, "直接建个任务：补文档"+user), "已新建任务")
		require.Regexp(w, `(?s)补文档`+user+`）已经执行过了.*「撤销 P-\d」`, w.ask(user, capacity, correction).Text())
	}
	w.settle()
	require.Equal(w, 2, w.effects())
}
