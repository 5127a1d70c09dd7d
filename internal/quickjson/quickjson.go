// Package quickjson decodes JSON on the path that every message takes, where
// encoding/json cost an eighth of all the time.
package quickjson

import "github.com/segmentio/encoding/json"

// Unmarshal reads as encoding/json does, but sets no limit on nesting. So it is
// for JSON that the gateway wrote itself, or that encoding/json has accepted.
func Unmarshal(data []byte, into any) error { return json.Unmarshal(data, into) }
