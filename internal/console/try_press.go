package console

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"

	"larkgate/internal/chat"
	"larkgate/internal/replay"
)

// pressLine is a line that presses a button: its action, then if need be its subject, its
// number, who presses it, and what they filled in. The page's buttons write such lines.
var pressLine = regexp.MustCompile(`^[\[【]([a-z_]+)(?: ([^\s@\d][^\s\]】]*))?(?: (\d{1,4}))?(?: @([^\]】]+))?[\]】](?: (\{.*\}))?$`)

// pressOf reads a line as a press, if it is one.
func pressOf(line string, speaker chat.PersonID) (turn replay.Turn, ok bool) {
	parts := pressLine.FindStringSubmatch(line)
	if parts == nil {
		return turn, false
	}
	turn = replay.Turn{User: speaker, Click: parts[1], Subject: parts[2]}
	turn.N, _ = strconv.Atoi(parts[3]) // none is 0
	if parts[4] != "" {
		turn.User = chat.PersonID(parts[4])
	}
	return turn, parts[5] == "" || json.Unmarshal([]byte(parts[5]), &turn.Form) == nil
}

// triedReply is a reply on the try-it page. Only the last drawing of a card is Live, and takes a press.
type triedReply struct {
	replay.Shown
	Live bool
}

func triedOf(results []replay.Result) []tried {
	turns := make([]tried, len(results))
	for i, result := range results {
		turns[i].Verdict = verdictOf(result.Turn)
		for _, reply := range result.Observed().Distinct().Replies {
			redrawn := slices.ContainsFunc(results[i+1:], func(later replay.Result) bool { return slices.ContainsFunc(later.Replies, reply.SameMessage) })
			turns[i].Replies = append(turns[i].Replies, triedReply{reply, !redrawn})
		}
	}
	return turns
}
