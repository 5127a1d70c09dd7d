package sim

import (
	"encoding/base64"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPublishedVectors(t *testing.T) {
	const sealed = "P37w+VZImNgPEO1RBhJ6RtKl7n6zymIbEG1pReEzghk="
	raw, err := base64.StdEncoding.DecodeString(sealed)
	require.NoError(t, err)
	require.Equal(t, sealed, encrypt("test key", raw[:16], []byte("hello world")))

	require.Equal(t, "3bc71e1d27f1e73edad2be09a08ab868ace907e430e1aec7f3126f60d3e99532",
		sign("1700000000", "n", "K", []byte("{}")))
}
