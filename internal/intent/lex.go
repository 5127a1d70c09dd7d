package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"larkgate/internal/intent/dates"
	"larkgate/internal/text/fold"
)

// lexer cuts a text into tokens, taking the longest reading at each place.
type lexer struct {
	*grammar
	in           *Input
	text, folded []rune
	// tries hold the vocabulary and the names of people, projects and tools.
	tries  []*trie
	titles []*titles
	// unclosed remembers quotes with no end, so that none is sought twice.
	unclosed []rune
	// timed is set where times of day are read.
	timed bool
	// numbered is set where a digit and a space start each entry of a list.
	numbered bool
}

var closers = map[rune]rune{
	'「': '」', '『': '』', '“': '”', '《': '》', '【': '】', '‘': '\'', '"': '"', '\'': '\'', '`': '`',
}

var unknown = playing("word")

func (l *lexer) run() tokens {
	out := make(tokens, 0, len(l.folded)*2/3)
	spaced, inWord := false, false
	l.numbered = slices.Contains(l.text, '1') && bareNumbers.MatchString(string(l.text))
	for i := 0; i < len(l.folded); {
		if l.folded[i] == ' ' && l.text[i] != '\n' {
			i, spaced = i+1, true
			continue
		}
		m, length := l.read(i)
		strange := slices.Equal(m.parts, unknown.parts)
		latin := fold.IsLatin(l.folded[i]) || length > 1 && l.folded[i] < unicode.MaxASCII && l.folded[i] != '@' && (strange || l.folded[i+1] == 's')
		if strange && inWord && !spaced && out.last().latin == latin {
			out.last().end += length
		} else {
			out = append(out, &token{meaning: m, start: i, end: i + length, spaced: spaced, latin: latin})
		}
		i, spaced, inWord = i+length, false, strange
	}
	if !l.timed && l.speaksOfReminder(out) {
		l.timed = true
		return l.run()
	}
	out = l.settle(out)
	for _, t := range out {
		t.glue, t.harmless = slices.ContainsFunc(t.parts, isGlue), slices.ContainsFunc(t.parts, isHarmless)
	}
	return out
}

func (l *lexer) read(i int) (meaning, int) {
	if n := l.citedLine(i); n > 0 {
		return playing("stop", "hearsay"), n
	}
	if n := l.bullet(i); n > 0 {
		return playing("bullet"), n
	}
	if m, n := l.quotation(i); n > 0 {
		return m, n
	}
	if n := l.address(i); n > 0 {
		return unknown, n
	}
	if m, n := l.known(l.folded[i:]); n > 0 {
		return l.reconsider(i, m, n)
	}
	switch r := l.folded[i]; {
	case l.text[i] == '\n' || strings.ContainsRune("。.!;", r):
		return playing("stop"), 1
	case r == '、':
		return playing("and"), 1
	case r == '?':
		return playing("question_mark"), 1
	case r == ':':
		return playing("colon"), 1
	case strings.ContainsRune(",…—–~|()】", r), r == '-' && i > 0 && l.folded[i-1] == ' ':
		return playing("comma"), 1
	case r == '[' && slices.Contains(l.folded[i:min(i+12, len(l.folded))], ']'):
		return playing("emoji"), slices.Index(l.folded[i:], ']') + 1 // as Feishu writes one: [狗头]
	case unicode.In(r, unicode.Mn, unicode.Cf, unicode.Sk):
		return playing("particle"), 1 // part of an emoji
	case unicode.Is(unicode.So, r):
		return playing("emoji"), 1
	}
	return unknown, latinWord(l.folded[i:])
}

// reconsider gives up a two-character word that would cut a longer one in half:
// 改进行中 is 改 and 进行中, not 改进.
func (l *lexer) reconsider(i int, m meaning, n int) (meaning, int) {
	if n != 2 || fold.IsLatin(l.folded[i]) || slices.Contains(m.parts, "time") {
		return m, n
	}
	if next, length := l.known(l.folded[i+1:]); length > n && !slices.Contains(next.parts, "plain") {
		if short, one := l.known(l.folded[i : i+1]); one == 1 {
			return short, 1
		}
	}
	return m, n
}

// known returns the longest reading of the text's start. Readings of equal
// length are all kept: "Sun" may be a person or a day.
func (l *lexer) known(text []rune) (best meaning, length int) {
	consider := func(m meaning, n int) {
		if n > length {
			best, length = m, n
		} else if n == length && n > 0 {
			best.merge(m)
		}
	}
	for _, t := range l.tries {
		consider(t.longest(text))
	}
	for _, t := range l.titles {
		consider(t.longest(text))
	}
	if len(text) > 0 && text[0] == 'h' {
		consider(readURL(text))
	}
	consider(l.readID(text))
	consider(readProjectNumber(text))
	consider(readOrdinal(text))
	consider(readNumber(text))
	if match, ok := dates.At(text, l.in.Now); ok && !l.namesSprint(text[:match.Length]) {
		if l.timed {
			match.Length = withClock(text, match.Length)
		}
		consider(meaning{parts: []part{"date"}, days: new(match)}, match.Length)
	}
	consider(l.readPoints(text))
	if l.timed {
		consider(readTime(text))
	}
	// A word such as "auto-draft" or "check.sh" is one unknown word.
	if length < latinWord(text) && len(best.items) == 0 && !slices.Contains(best.parts, "neg") {
		return meaning{}, 0
	}
	if slices.Equal(best.parts, []part{"plain"}) {
		return unknown, length
	}
	if length > 0 && !slices.ContainsFunc(best.parts, func(p part) bool { return !isEveryday(p) && p[0] != '\'' }) {
		best.add("word")
	}
	return best, length
}

// namesSprint reports whether an expression of time is rather a milestone: "next sprint".
func (l *lexer) namesSprint(text []rune) bool {
	m, _ := l.words.longest(text[len([]rune(strings.TrimRightFunc(string(text), fold.IsLatin))):])
	return slices.Contains(m.parts, "sprint")
}

// address measures "../a.txt" or "10.0.0.1:8080", whose marks are no punctuation.
func (l *lexer) address(i int) int {
	within := func(r rune) bool { return r > ' ' && r < 0x7f && !strings.ContainsRune(`,;"'()=`, r) }
	if !within(l.text[i]) || i > 0 && l.text[i-1] != ' ' {
		return 0
	}
	end := i
	for end < len(l.text) && within(l.text[end]) {
		end++
	}
	word := strings.TrimRight(string(l.folded[i:end]), ".!?:")
	host, port, _ := strings.Cut(word, ":")
	path := strings.IndexAny(word, "/~.") == 0 && !strings.HasPrefix(word, "...") && strings.ContainsFunc(word, fold.IsLatin)
	if path || strings.Contains(host, ".") && port != "" && strings.Trim(port, "0123456789") == "" {
		return len(word)
	}
	return 0
}

// latinWord measures a run of Latin letters and digits; anything else is 1.
func latinWord(text []rune) int {
	n := 1
	for fold.IsLatin(text[0]) && n < len(text) {
		joins := strings.ContainsRune("._-/", text[n]) && n+1 < len(text) && fold.IsLatin(text[n+1])
		if !fold.IsLatin(text[n]) && !joins {
			break
		}
		n++
	}
	return n
}

func (l *lexer) startsLine(i int) bool {
	for i > 0 && l.text[i-1] != '\n' {
		i--
		if l.folded[i] != ' ' {
			return false
		}
	}
	return true
}

// citedLine measures a line that starts with ">". Its words are someone else's.
func (l *lexer) citedLine(i int) int {
	if l.folded[i] != '>' || !l.startsLine(i) {
		return 0
	}
	if n := slices.Index(l.text[i:], '\n'); n >= 0 {
		return n
	}
	return len(l.text) - i
}

func (l *lexer) bullet(i int) int {
	rest := l.folded[i:]
	switch r := rest[0]; {
	case r >= '①' && r <= '⑳', strings.ContainsRune("-*•·", r) && l.startsLine(i):
		return 1
	case strings.ContainsRune("一二三四五六七八九", r) && len(rest) > 1 && rest[1] == '、' && (l.startsLine(i) || strings.ContainsRune(":;。", l.folded[i-1])):
		return 2
	case r == '(' && len(rest) > 3 && unicode.IsDigit(rest[1]) && rest[2] == ')':
		return 3
	case r >= '1' && r <= '9' && len(rest) > 2 && rest[1] == ' ' && l.numbered && (l.startsLine(i) || l.folded[i-1] == ' ' && !fold.IsLatin(rest[2])):
		return 1
	case r < '1' || r > '9' || len(rest) < 3 || !strings.ContainsRune(".、)", rest[1]) || unicode.IsDigit(rest[2]):
		return 0
	case i == 0 || strings.ContainsRune(" \n:;,。", l.folded[i-1]):
		return 2
	}
	return 0
}

// bareNumbers finds a list whose numbers have nothing but a space after them.
var bareNumbers = regexp.MustCompile(`(?s)(?:^|\n)1 .*\n2 |\s1 \p{Han}.*\s2 \p{Han}.*成任务`)

// quotation reads quoted text as one token, so that it requests nothing. A
// quoted name still names its item, project or person.
func (l *lexer) quotation(i int) (meaning, int) {
	opener := l.folded[i]
	closer, ok := closers[opener]
	if !ok || opener == '\'' && i > 0 && fold.IsLatin(l.folded[i-1]) || slices.Contains(l.unclosed, opener) {
		return meaning{}, 0
	}
	for end := i + 1; end < len(l.folded); end++ {
		apostrophe := closer == '\'' && end+1 < len(l.folded) && fold.IsLatin(l.folded[end+1])
		if l.folded[end] != closer || apostrophe {
			continue
		}
		if opener == '【' && l.speaksOfDrafts(l.folded[i+1:end]) { // a notice, and no quotation
			return playing("comma"), 1
		}
		var m meaning
		if inner := l.folded[i+1 : end]; len(inner) > 0 {
			if name, n := l.known(inner); n == len(inner) {
				m = name
				m.parts = slices.DeleteFunc(slices.Clone(m.parts), func(p part) bool { return !slices.Contains(quotable, p) })
			}
		}
		m.add("quoted")
		return m, end + 1 - i
	}
	l.unclosed = append(l.unclosed, opener)
	return meaning{}, 0
}

func (l *lexer) speaksOfDrafts(text []rune) bool {
	var whole token
	for i := range min(len(text), maxClause) {
		m, _ := l.words.longest(text[i:])
		whole.add(m.parts...)
	}
	return whole.is("talk_only") || whole.is("neg", "only") && whole.is("draft", "advice")
}

var quotable = []part{
	"item", "title", "named_project", "person", "role", "candidate", "label", "milestone", "known", "date", "url", "todo", "doing", "blocked", "done", "cancelled",
}
