package config

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheManualHasEverySettingWithItsDefault(t *testing.T) {
	manual, err := os.ReadFile("../docs/settings.md")
	require.NoError(t, err)
	for _, setting := range All() {
		_, rest, found := strings.Cut(string(manual), "| `"+setting.Key+"`")
		if !found {
			_, rest, found = strings.Cut(string(manual), ", `"+setting.Key+"`")
		}
		require.True(t, found, setting.Key)
		row, _, _ := strings.Cut(rest, "\n")
		require.Contains(t, row, setting.Default, setting.Key)
	}
}
