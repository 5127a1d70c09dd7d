// Package quickjson is for the JSON on the path that every message takes, where
// encoding/json cost a fifth of all the time.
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
	if bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) > shallow {
		return json.Unmarshal(data, into)
	}
	return quick.Unmarshal(data, into)
}

// Marshal writes what encoding/json would, except that it knows no "omitzero".
// So it is for what only the gateway reads again.
func Marshal(v any) ([]byte, error) { return quick.Marshal(v) }
