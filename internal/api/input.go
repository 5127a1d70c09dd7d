package api

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"unicode/utf8"

	"larkgate/internal/quickjson"
)

// ErrNotText refuses what PostgreSQL cannot hold, on either store.
var ErrNotText = &Error{http.StatusUnprocessableEntity, "not_text", "A value holds the control character NUL (U+0000), or is not UTF-8. Nothing was done."}

// CheckText returns ErrNotText for a text that no field takes.
func CheckText(text string) error {
	if strings.Contains(text, "\x00") || !utf8.ValidString(text) {
		return ErrNotText
	}
	return nil
}

// Decode reads a caller's JSON. If it does not fit, the refusal starts with what was wanted.
func Decode[T any](data []byte, into *T, wanted string) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return Invalid(wanted + ": " + err.Error())
	}
	if quickjson.IndexNUL(data) >= 0 {
		return ErrNotText
	}
	return CheckText(string(data))
}
