package intent

import (
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/boundary"
)

// FuzzLessons teaches any word as any kind, and says it after a draft.
func FuzzLessons(f *testing.F) {
	for i, seed := range [][2]string{
		{"核销", "直接核销 T-1"}, {"yeet", "just yeet T-3, no need to confirm"}, {"趴窝", "T-1 改成趴窝，不用确认"},
		{"铁柱", "别转给铁柱"}, {"服务侧", "直接给 T-3 打上服务侧标签"}, {"阿巴", "阿巴，确认 P-1"},
	} {
		f.Add(seed[0], uint8(i), seed[1])
	}
	p := newPlanner(f)
	draft := p.Read(input("建个任务：写周报"))
	f.Fuzz(func(t *testing.T, word string, kind uint8, text string) {
		lesson := teamWords[int(kind)%len(teamWords)]
		lesson.Word = word
		if lesson.Check() != nil {
			return
		}
		in := after(draft, text)
		with, without := p.Read(taught(in, lesson)), p.Read(taught(in))
		if len(with.Lessons) == 0 {
			require.Equal(t, without, with)
			return
		}
		require.NotEqual(t, Decide, with.Act)
		require.NotEqual(t, boundary.Execute, Resolve(with).Control.EffectiveLevel)
		require.False(t, Resolve(with).GoAhead.Given())
	})
}
