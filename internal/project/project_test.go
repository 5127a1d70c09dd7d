package project_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/project"
)

func TestARoleIsOneOrTwoShortWords(t *testing.T) {
	longest := strings.Repeat("审", 32)
	for _, role := range []string{"developer", "reviewer.case_analysis", longest + "." + longest} {
		require.NoError(t, project.Role(role).Check())
	}
	for _, role := range []string{"", "reviewer", "a b", "a.", "a.b.c", longest + "x", "a." + longest + "x"} {
		require.Error(t, project.Role(role).Check(), role)
	}
}
