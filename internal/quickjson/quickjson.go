// Package quickjson decodes the JSON that every message passes through, faster
// than encoding/json does. docs/performance.md says what that is worth.
package quickjson

import (
	"bytes"
	"encoding/json"

	quick "github.com/segmentio/encoding/json"
)

// shallow is how many brackets a text may have and surely not nest too deep.
const shallow = 2000

// Unmarshal reads as encoding/json does. The quick decoder sets no limit on
// nesting, so it is not given a text that might need one.
func Unmarshal(data []byte, into any) error {
	brackets := bytes.Count(data, []byte("[")) + bytes.Count(data, []byte("{"))
	if brackets > shallow {
		return json.Unmarshal(data, into)
	}
	return quick.Unmarshal(data, into)
}

// IndexNUL returns where JSON first spells the character NUL, or -1. PostgreSQL cannot hold one.
func IndexNUL(data []byte) int {
	// An escaped backslash before "u0000" is no NUL.
	return bytes.Index(bytes.ReplaceAll(data, []byte(`\\`), []byte("  ")), []byte(`\u0000`))
}
