package signal

import (
	"regexp"

	"larkgate/internal/token"
)

// giveaways match the usual ways in which a log or an alert holds a secret.
// Each keeps what comes before it and after it.
var giveaways = []*regexp.Regexp{
	regexp.MustCompile(`(?i)(\b(?:bearer|basic) )[\w.~+/=-]{12,}()`),
	regexp.MustCompile(`(?i)((?:passw(?:or)?d|pwd|secret|token|credential|(?:api|access|private)[_-]?key|密码)(?:[_-]\w+)?["']?\s*[=:：]\s*["']?)[^\s"'&,;]{6,}()`),
	regexp.MustCompile(`(?i)(\bcookie["']?\s*[=:]\s*["']?)[^\n"']+()`),
	regexp.MustCompile(`(://[^\s/:@]*:)[^\s/@]+(@)`),
}

// Mask hides webhook tokens, and whatever else looks like a secret, in text that a program wrote.
func Mask(text string) string {
	for _, giveaway := range giveaways {
		text = giveaway.ReplaceAllString(text, "$1***$2")
	}
	return token.Redact(text)
}
