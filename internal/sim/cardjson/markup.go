package cardjson

import (
	"cmp"
	"html"
	"regexp"
	"strings"
)

var (
	atPattern        = regexp.MustCompile(`<at\s+(?:user_)?id=["']?([^"'\s>]*)["']?\s*>([^<]*)</at>`)
	linkPattern      = regexp.MustCompile(`\[([^\]\n]*)\]\(https?://[^)\s]*\)`)
	imagePattern     = regexp.MustCompile(`!\[[^\]\n]*\]\([^)\n]*\)`)
	codePattern      = regexp.MustCompile("(?s)```[^\n`]*\n(.*?)\n?```|`([^`\n]+)`")
	tableRulePattern = regexp.MustCompile(`(?m)^ *(?:\|(?: *:?-+:? *\|)+(?: *:?-+:?)?|:?-+:? *(?:\| *:?-+:? *)+\|?) *$`)
	runOnURLPattern  = regexp.MustCompile(`https?://[!-;=?-~]+\p{Han}`)
	textStylePattern = regexp.MustCompile(`</?[bius]>`)
	breakPattern     = regexp.MustCompile(`<br\s*/?>`)
	markerPattern    = regexp.MustCompile(`(?m)\*\*|~~|^#{1,6} |</?(?:hr|person|a|link|font|text_tag|number_tag|local_datetime|raw)\b[^>]*>`)
)

// showText turns the markup of a text message into what is seen of it.
func showText(source string) string {
	return textStylePattern.ReplaceAllString(showReferences(source), "")
}

// showMarkdown does the same for markdown, in which code stays literal.
func showMarkdown(source string) string {
	var shown strings.Builder
	end := 0
	for _, span := range codePattern.FindAllStringIndex(source, -1) {
		shown.WriteString(showProse(source[end:span[0]]))
		shown.WriteString(codePattern.ReplaceAllString(source[span[0]:span[1]], "$1$2"))
		end = span[1]
	}
	shown.WriteString(showProse(source[end:]))
	return shown.String()
}

func showProse(source string) string {
	source = breakPattern.ReplaceAllString(showReferences(source), "\n")
	return html.UnescapeString(markerPattern.ReplaceAllString(source, ""))
}

func showReferences(source string) string {
	source = atPattern.ReplaceAllStringFunc(source, func(tag string) string {
		match := atPattern.FindStringSubmatch(tag)
		return "@" + cmp.Or(match[2], match[1])
	})
	return linkPattern.ReplaceAllString(source, "$1")
}
