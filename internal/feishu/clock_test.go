package feishu

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTheLeadMovesOnlyAsFarAsAnAnswerProves(t *testing.T) {
	var w clockWatcher
	at := func(millis int64) time.Time { return time.UnixMilli(1_700_000_000_000 + millis) }
	for _, call := range []struct {
		what                        string
		date, asked, answered, lead int64
	}{
		{"a right clock", 0, 900, 950, 0},
		{"a slow call", 1000, 1000, 18_000, 0},
		{"ours is set ahead", 20_000, 30_400, 30_500, -9400},
		{"a slow call proves nothing new", 21_000, 31_000, 50_000, -9400},
		{"ours is set behind", 90_000, 60_100, 60_200, 29_800},
	} {
		w.learn(at(call.date), at(call.asked), at(call.answered))
		require.Equal(t, call.lead, time.Duration(w.lead.Load()).Milliseconds(), call.what)
	}
}
