package signal

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A label names a secret, a link leads from it to a value, and the value is
// blanked unless it reads as the rest of a sentence.

const (
	// passwordLabels name what a person chose, which may be any word.
	passwordLabels = `pass(?:w(?:or)?d|phrase|code)|pwd|[_.-]pass\b|(?:` + wordStart + `|_)(?:pw|psw)\b|requirepass|masterauth|` +
		`密[码碼]|口令|验证码|授权码|\\+u5bc6\\+u7801|\\+u53e3\\+u4ee4`
	// keyLabels name what a machine drew, or are ordinary words too.
	keyLabels = `(?:api|app|access|account|private|secret|auth|client|encrypt(?:ion)?|signing|master|license|subscription|ssh)[_ .-]?key|` +
		`secret|token|credentials?|authorization|(?:` + wordStart + `|_)(?:auth|ak|sk|pass)\b|session[_-]?id|` +
		`[密秘私][钥鑰]|金鑰|令牌|凭[证据]|\\+u5bc6\\+u94a5|\\+u4ee4\\+u724c`
	// nameEnding is the rest of a name such as SECRET_KEY_BASE or passwordHash.
	nameEnding = `s?(?:[_-][a-z0-9]+|(?-i:[A-Z][a-z]+)|\d){0,4}`
	// labelEnd is what may stand between a name and its link, as in 密码如下： or "password (prod):".
	labelEnd = `(?:如下|内容|信息|明文|值| ?[(（][^()（）\n]{1,20}[)）])?(?:` + quoteMark + `|[\]】」*]{1,2})?[ \t]*`

	// nameThenValue joins the two halves of {"name": "DB_PASSWORD", "value": "…"}.
	nameThenValue = `(?:` + quoteMark + `)?(?:[,\s]|\\+n)+(?:` + quoteMark + `|[\w.]+\.)?value(?:` + quoteMark + `)?\s*[:=]`
	gap           = `(?:\s|\\+[nrt]){0,40}`
	assigning     = `[=-]>|:=|[=＝]|%3D`
	telling       = `(?:(?:已经?|被)?(?:重置|修改|更新|设置|变更|改|设|换)[为成]|[是为為]|\b(?:is|was|(?:set|reset|changed) to)\b)[ \t]*[:：]?`
)

// labelled has seven groups: a password's label, the ending, and one for each of the five links.
var labelled = regexp.MustCompile(`(?i)(?:(` + passwordLabels + `)|` + keyLabels + `)(?:(` + nameEnding + `)(?:` +
	labelEnd + `(?:(` + assigning + `)|([:：]|%(?:25)*3A)|(` + telling + `))|(>)|(` + nameThenValue + `)))?(?:[ \t]|%20)*`)

// link is how firmly a value is tied to its label.
type link int

const (
	beside   link = iota // password hunter2
	told                 // password is hunter2
	colon                // password: hunter2
	assigned             // password=hunter2, --password hunter2, <password>hunter2
)

var (
	// aboutSecret ends a name whose value only describes a secret, such as token_count.
	aboutSecret = regexp.MustCompile(`(?i)(?:count|total|usage|used|limit|rate|length|len|size|age|ttl|timeout|seconds|days|ms|expir[a-z]*|[_-](?:at|in|id)|(?-i:At|In|Id)|time|` +
		`type|name|file|path|dir|url|uri|endpoint|ref|policy|status|errors?|failures?|failed|enabled|required|version|stdin|service|server|manager|bucket|refresh|reset|rotation)$`)
	option = regexp.MustCompile(`(?:^|[\s"']|\\n)--?(?:[A-Za-z]+[_.-])*$`)

	elementText  = regexp.MustCompile(`^[^<\s]+(?:</|$)`)
	openingQuote = regexp.MustCompile(`^(?:(?:\[|%5B)` + gap + `|\+)?(` + quoteMark + "|[`“‘「『【])")
	// nextLine leads to a value that stands on a line of its own, as in YAML.
	nextLine = regexp.MustCompile(`^(?:[|>][+-]?)?(?:\r?\n|(?:\\+r)?\\+n)` + gap + `(?:- )?`)
	lineEnd  = regexp.MustCompile(`^[ ,;]*(?:[\r\n]|\\+[nr]|` + quoteMark + `|$)`)
	// nextElement leads from one value of a list to the next.
	nextElement  = regexp.MustCompile(`^(?:` + quoteMark + `(?:,|%2C)` + gap + `|` + quoteMark + `?(?:\r?\n|\\+n)` + gap + `- )`)
	closingQuote = map[string]string{"“": "”", "‘": "’", "「": "」", "『": "』", "【": "】"}
	// valueEnd is a space, Chinese text, a quote, an escape, or the start of the next parameter, field or tag.
	valueEnd     = regexp.MustCompile(`[^!#-~]|\\+["'nrt]|[&,;][\w.-]{1,40}[=:]|</|$`)
	chineseValue = regexp.MustCompile(`^\p{Han}[\p{Han}\w]*`)

	// noValue is what stands where a secret is absent, hidden already, or kept elsewhere.
	noValue = regexp.MustCompile(`(?i)^(?:true|false|yes|no|on|off|null|nil|none|undefined|n/a|[*•x]+|[[:punct:]]{1,2}|[<\[](?:redacted|hidden|masked|filtered|nil|empty)[>\]]?|` +
		`\$\{\w+\}?|/(?:home|root|usr|var|etc|opt|srv|run|tmp|app|data)\b.*|bearer|basic)$`)
	// verdict is what alerts say of a secret, or of the attempt to use one.
	verdict = regexp.MustCompile(`(?i)^(?:expired?|expir(?:es|ing)|invalid|valid|missing|required|empty|incorrect|wrong|mismatch|revoked|rejected|denied|refused|` +
		`fail(?:ed|ure|ing)|error|unauthori[sz]ed|forbidden|unavailable|unknown|unset|timeout|timed|ok|success(?:ful)?|changed|updated|rotated|reset|locked|disabled|enabled|` +
		`weak|malformed|not|too|must|cannot|can't|could|unable|about|due|being|still|now|an?|the|connection|context|permission|access|request|dial|rpc|http|eof|` +
		`\d{4}-\d\d-\d\d\S*|\p{Han}*(?:[错误否不未无没已请空过到失]|正[确常]|有效|成功|更新|重置|轮换|泄露|即将|必填|异常|超时|什么|多少)[\p{Han}\w]*)[:!?]?$`)
	// code is a label whose secret is letters or digits, so that words after it are news.
	code      = regexp.MustCompile(`验证码|授权码`)
	codeRun   = regexp.MustCompile(`[A-Za-z0-9]{6}|^[A-Za-z0-9 -]*\d`)
	plainWord = regexp.MustCompile(`^[A-Za-z][a-z]{0,14}:?$`)
	goesOn    = regexp.MustCompile(`^ [A-Za-z]+(?:[ .,:]|$)`)
	nextWord  = regexp.MustCompile(`^ [A-Za-z0-9]+([ ,;."\\\r\n]|[^!-~]|$)`)
	amount    = regexp.MustCompile(`^[\d.,/]{1,13}[%a-zA-Z]{0,2}$`)
)

// enough is how many bytes of a value are read to judge it, so that a text full of labels stays quick.
const enough = 64

func maskLabelled(text string) string {
	var out strings.Builder
	done := 0
	for _, match := range labelled.FindAllStringSubmatchIndex(text, -1) {
		has := func(group int) bool { return match[2*group] >= 0 }
		start, end := match[0], match[1]
		if start < done || has(2) && aboutSecret.MatchString(text[match[4]:match[5]]) {
			continue
		}
		c, near := candidate{password: has(1), plural: has(2) && text[match[4]:match[5]] == "s"}, text[:min(len(text), end+enough)]
		spaced := text[end-1] == ' ' || text[end-1] == '\t'
		switch {
		case has(3), has(6) && elementText.MatchString(near[end:]), has(7), spaced && option.MatchString(text[max(0, start-40):start]):
			c.link = assigned
		case has(4), has(5) && strings.ContainsAny(text[match[10]:match[11]], ":："):
			c.link = colon
		case has(5):
			c.link = told
		case !spaced && text[end-1] <= unicode.MaxASCII:
			continue // the start of a longer word, such as tokenizer
		}
		lead := ""
		if c.link != beside {
			lead = nextLine.FindString(near[end:])
		}
		end += len(lead)
		near = text[:min(len(text), end+enough)]
		from, to, quoted := valueAt(near, end)
		c.value, c.quoted, c.rest = near[from:to], quoted, near[to:]
		c.code, c.below = code.MatchString(text[start:end]), lead != ""
		isList := strings.HasSuffix(lead, "- ") || strings.HasPrefix(near[end:], "[") || strings.HasPrefix(near[end:], "%5B")
		for more := c.secret(); more; {
			from, to, _ = valueAt(text, end)
			if c.startsPhrase() {
				to += phraseLength(text[to:])
			}
			out.WriteString(text[done:from] + blank)
			between := nextElement.FindString(text[to:])
			done, end, more = to, to+len(between), isList && between != ""
		}
	}
	return out.String() + text[done:]
}

// maskNamed blanks a whole value if its name makes it a secret.
func maskNamed(name, value string) string {
	if strings.HasPrefix(maskLabelled(name+"="+strconv.Quote(value)), name+`="`+blank) {
		return blank
	}
	return value
}

// valueAt finds the value that starts at a place, without its quotes.
func valueAt(text string, at int) (from, to int, quoted bool) {
	ahead := text[at:]
	opening := openingQuote.FindStringSubmatch(ahead)
	if opening == nil {
		value := cmp.Or(chineseValue.FindString(ahead), ahead[:valueEnd.FindStringIndex(ahead)[0]])
		return at, at + len(strings.TrimRight(value, ",;.)}]'")), false
	}
	closing := cmp.Or(closingQuote[opening[1]], opening[1])
	from = at + len(opening[0])
	return from, from + quotedLength(ahead[len(opening[0]):], closing), true
}

// quotedLength passes over quotes that are escaped once more than the closing one. An unclosed value ends with its line.
func quotedLength(text, closing string) int {
	for i := range len(text) {
		escaped := i > 0 && text[i-1] == '\\'
		if text[i] == '\n' || !escaped && strings.HasPrefix(text[i:], closing) {
			return i
		}
	}
	return len(text)
}

// candidate is a value that follows a label.
type candidate struct {
	password, code, plural, quoted bool
	// below is set if it is on the line after its label.
	below       bool
	link        link
	value, rest string
}

func (c candidate) secret() bool {
	isOption := !c.quoted && strings.HasPrefix(c.value, "--")
	isAmount := !c.password && amount.MatchString(c.value) && (c.plural || !longRun.MatchString(c.value))
	if c.value == "" || isOption || isAmount || noValue.MatchString(c.value) || verdict.MatchString(c.value) {
		return false
	}
	isChinese := c.value[0] > unicode.MaxASCII
	isNews := (c.code || isChinese && !c.password) && !codeRun.MatchString(c.value)
	startsOtherLine := c.below && !c.quoted && (isChinese || strings.HasSuffix(c.value, ":") || !lineEnd.MatchString(c.rest))
	if isNews || startsOtherLine {
		return false
	}
	inSentence := plainWord.MatchString(c.value) && goesOn.MatchString(c.rest)
	switch c.link {
	case assigned:
		return true
	case colon:
		return c.quoted || c.password || !inSentence
	case told:
		return c.quoted || !isChinese && !inSentence && (c.password || !plainWord.MatchString(c.value))
	default:
		hasDigit := len(c.value) >= 6 && strings.ContainsAny(c.value, "0123456789")
		isName := strings.ContainsAny(c.value, "=/:") || isChinese
		return !isName && (c.password && hasDigit || looksRandom(c.value) && (hasDigit || len(c.value) >= 20))
	}
}

// startsPhrase reports whether it may be the first word of a passphrase that has no quotes.
func (c candidate) startsPhrase() bool {
	return c.password && !c.quoted && c.link == colon && plainWord.MatchString(c.value)
}

// phraseLength measures the words that follow, as far as a punctuation mark, the line's end or another field.
func phraseLength(text string) (n int) {
	for {
		word := nextWord.FindStringSubmatchIndex(text[n:])
		if word == nil {
			return n
		}
		n += word[2]
	}
}
