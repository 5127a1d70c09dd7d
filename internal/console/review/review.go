package review

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"larkgate/boundary"
	"larkgate/internal/chat"
	"larkgate/internal/text/fold"
	"larkgate/internal/trace"
)

// Score is in tenths of a point, from 0 to 100.
type Score int

// Unscored marks a turn that has no review.
const Unscored Score = -1

var scorePattern = regexp.MustCompile(`^(\d{1,2})(?:[.,。](\d?)0*)?$`)

// ParseScore reads a score from 0 to 10, to one decimal.
func ParseScore(text string) (Score, bool) {
	parts := scorePattern.FindStringSubmatch(strings.TrimSpace(fold.String(text)))
	if parts == nil {
		return 0, false
	}
	whole, _ := strconv.Atoi(parts[1])
	tenths, _ := strconv.Atoi(parts[2]) // none is 0
	score := Score(whole*10 + tenths)
	return score, score <= 100
}

func (s Score) String() string { return fmt.Sprintf("%d.%d", s/10, s%10) }

// Verdict is what a review makes of a turn.
type Verdict string

// The verdicts. The first three admit it to the baseline.
const (
	KeyEvidence    Verdict = "key_evidence"
	ProvesMainPath Verdict = "main_path"
	ProvesContract Verdict = "contract"
	KnownFailing   Verdict = "known_failing"
	NotAdmitted    Verdict = "not_admitted"
)

// Verdicts lists them from the best.
var Verdicts = []Verdict{KeyEvidence, ProvesMainPath, ProvesContract, KnownFailing, NotAdmitted}

// Verdict returns what the score means. A low one makes a case only where the
// reviewer has said what should have happened.
func (s Score) Verdict(corrected bool) Verdict {
	switch {
	case s > 95:
		return KeyEvidence
	case s > 92:
		return ProvesMainPath
	case s > 90:
		return ProvesContract
	case corrected:
		return KnownFailing
	}
	return NotAdmitted
}

// Admitted reports whether the turn is in the baseline.
func (s Score) Admitted() bool { return s > 90 }

// Review is a turn's score, with all that is needed of the turn once it is gone.
type Review struct {
	Turn trace.Turn `json:"turn"`
	// Output is the text that the turn showed, or the accepted result.
	Output string `json:"output"`
	// Scope is the turn's, with that of the earlier turns in its case.
	Scope   trace.Scope `json:"scope,omitempty"`
	Private bool        `json:"private,omitempty"`

	Opinion
	// Earlier are the opinions that this one replaced, the newest first.
	Earlier []Opinion `json:"earlier,omitempty"`
	// Revision is new with each save, and 0 where the turn has no review.
	Revision int64 `json:"-"`
	// Accepted is set once a run's result has replaced what the turn itself showed.
	Accepted *Acceptance `json:"accepted,omitempty"`

	// Case is a replay case, and Snapshot the hash of the workspace that it starts from.
	Case     json.RawMessage `json:"case,omitempty"`
	Snapshot string          `json:"snapshot,omitempty"`
	// Speakers are those whose words the case holds.
	Speakers []chat.PersonID `json:"speakers"`
	// Drifted is set if the case did not replay as the turn went, and
	// Confidential if it holds a direct chat's words that nobody shared.
	Drifted      bool `json:"drifted,omitempty"`
	Confidential bool `json:"confidential,omitempty"`
}

// Stamp says who did something, and when.
type Stamp struct {
	// By is empty for the operator.
	By chat.PersonID `json:"by,omitempty"`
	At time.Time     `json:"at"`
}

// Opinion is what one reviewer made of a turn.
type Opinion struct {
	Score   Score   `json:"score"`
	Verdict Verdict `json:"verdict"`
	// Points are the pass points that were ticked, and Remark any other.
	Points []Point `json:"points,omitempty"`
	Remark string  `json:"remark,omitempty"`
	Reason string  `json:"reason,omitempty"`
	// Should is set only on an earlier opinion. The present one's is its case's note.
	Should string `json:"should,omitempty"`
	Stamp
}

// MaxEarlier is how many replaced opinions a review keeps.
const MaxEarlier = 20

// Acceptance is a run's result that was made the baseline.
type Acceptance struct {
	Stamp
	Run int64 `json:"run"`
	// Workflows, Control and Cues are how the turn was read in that run.
	Workflows []trace.Workflow `json:"workflows"`
	Control   boundary.Control `json:"control"`
	Cues      []boundary.Cue   `json:"cues,omitempty"`
}

// Reading returns the turn as its baseline has it read.
func (r Review) Reading() trace.Turn {
	t := r.Turn
	if a := r.Accepted; a != nil {
		t.Workflows, t.Control, t.Cues = a.Workflows, a.Control, a.Cues
	}
	return t
}

// Point is a way in which a turn can be right.
type Point string

// Points lists the usual pass points.
var Points = []Point{"understood", "boundary", "facts", "clear"}
