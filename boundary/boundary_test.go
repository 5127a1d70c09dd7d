package boundary

import (
	"flag"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const (
	create Workflow = "task_flow:create"
	file   Workflow = "requirement_flow:create"
)

func cuesOf(kinds ...CueKind) (cues []Cue) {
	for _, kind := range kinds {
		cues = append(cues, Cue{Kind: kind, Workflow: file})
	}
	return cues
}

func TestWhatAWriteComesTo(t *testing.T) {
	for name, tc := range map[string]struct {
		cues []Cue
		want Level
	}{
		"plain":                          {nil, Draft},
		"go ahead":                       {cuesOf(GoAhead), Execute},
		"no draft":                       {cuesOf(ForbidDraft), Recommendation},
		"skip the draft to go ahead":     {cuesOf(ForbidDraft, GoAhead), Execute},
		"go ahead, but no draft":         {cuesOf(GoAhead, Contrast, ForbidDraft), Recommendation},
		"go ahead, and let me see it":    {cuesOf(GoAhead, WantDraft), Draft},
		"a later wish does not win":      {cuesOf(AdviceOnly, GoAhead), Recommendation},
		"unless it corrects":             {cuesOf(AdviceOnly, Retract, GoAhead), Execute},
		"another kind of write is ruled": {cuesOf(ForbidWorkflow), Draft},
	} {
		_, control := Decide(Read(tc.cues), Request{Workflows: []Workflow{create}})
		require.Equal(t, tc.want, control.EffectiveLevel, name)
	}
}

func TestALastingLimitHoldsUntilItIsLifted(t *testing.T) {
	standing := Limits{}.After(Read(cuesOf(Lasting, AdviceOnly)))
	require.Equal(t, Recommendation, standing.After(Read(cuesOf(GoAhead))).Ceiling)
	require.False(t, standing.After(Read(cuesOf(Lift))).Restricts())
	require.False(t, standing.After(Read(cuesOf(WantDraft))).Restricts())
	require.False(t, Limits{}.After(Read(cuesOf(AdviceOnly))).Restricts(), "a limit lasts only if it is said to")
	require.Equal(t, Limits{}, Limits{}.After(Read(cuesOf(Lasting, GoAhead))), "a go-ahead never lasts")
}

func TestNoCuesLetAWritePastALevelThatForbidsIt(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	require.NoError(t, flag.Set("rapid.checks", "5000"))
	kinds := rapid.SampledFrom([]CueKind{ForbidDraft, ForbidExecute, ForbidWorkflow, AdviceOnly, Musing, WantDraft, GoAhead, Contrast, Lasting, Lift})
	rapid.Check(t, func(t *rapid.T) {
		said := rapid.SliceOfN(kinds, 0, 5).Draw(t, "cues")
		ceiling := Level(rapid.IntRange(0, 4).Draw(t, "ceiling"))
		asked := rapid.SliceOfN(rapid.SampledFrom([]Workflow{Answer, Diagnose, create, file, "unheard_of:thing"}), 1, 4).Draw(t, "workflows")
		interaction, control := Decide(Read(cuesOf(said...)).Cap(ceiling), Request{Workflows: asked})

		has := func(kind CueKind) bool { return slices.Contains(said, kind) }
		mayWrite := !has(AdviceOnly) && !has(Musing) && (!has(ForbidDraft) || has(GoAhead)) && (ceiling == 0 || ceiling >= Draft)
		for _, w := range asked {
			require.NotEqual(t, control.Allows(w), slices.Contains(control.BlockedWorkflows, w), "%s is either allowed or blocked", w)
			if w.Writes() && control.Allows(w) {
				require.True(t, mayWrite && (w != file || !has(ForbidWorkflow)))
			}
		}
		if control.EffectiveLevel == Execute {
			require.True(t, has(GoAhead) && !has(ForbidExecute) && !has(WantDraft) && (ceiling == 0 || ceiling == Execute))
		}
		require.NotContains(t, interaction.ForbiddenLevels, control.EffectiveLevel)
	})
}
