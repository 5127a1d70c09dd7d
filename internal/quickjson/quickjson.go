// Package quickjson is for the JSON on the path that every message takes, where
// encoding/json cost a fifth of all the time.
package quickjson

import (
	"bytes"
	"encoding/json"
	"sync"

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

// Text is Marshal for a caller that wants a string, and spares it a copy.
func Text(v any) (string, error) {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	data, err := quick.Append((*buffer)[:0], v, quick.EscapeHTML|quick.SortMapKeys)
	if err != nil {
		return "", err
	}
	*buffer = data
	return string(data), nil
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}
