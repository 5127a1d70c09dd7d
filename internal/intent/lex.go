package intent

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"larkgate/internal/dates"
	"larkgate/internal/fold"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
)

// lexer cuts a message into tokens, taking the longest reading at each place.
type lexer struct {
	text, folded []rune
	now          time.Time
	shelf        project.Shelf
	// tries hold the vocabulary, the people, and the names particular to this message.
	tries    []*trie
	triggers []trigger
	// tailAt and tailEnd span the second half of a trigger that has begun.
	tailAt, tailEnd int
	// unclosed remembers quotes with no end, so that none is sought twice.
	unclosed []rune
}

var closers = map[rune]rune{
	'「': '」', '『': '』', '“': '”', '《': '》', '【': '】', '‘': '\'', '"': '"', '\'': '\'', '`': '`',
}

func (l *lexer) run() tokens {
	out := make(tokens, 0, len(l.folded)*2/3)
	spaced := false
	for i := 0; i < len(l.folded); {
		if l.folded[i] == ' ' && l.text[i] != '\n' {
			i, spaced = i+1, true
			continue
		}
		m, length := l.read(i)
		previous := out.last()
		if !spaced && previous.is(tag.Word) && m.tags == previous.tags && m.tags == unknown {
			previous.end += length
		} else {
			out = append(out, &token{meaning: m, start: i, end: i + length, spaced: spaced, latin: fold.IsLatin(l.folded[i])})
		}
		i, spaced = i+length, false
	}
	return out
}

func tagged(tags ...tag.Tag) meaning { return meaning{tags: tag.Of(tags...)} }

var unknown = tag.Of(tag.Word)

func (l *lexer) read(i int) (meaning, int) {
	if i == l.tailAt && i < l.tailEnd {
		return tagged(tag.Word, tag.TriggerEnd), l.tailEnd - i
	}
	if n := l.address(i); n > 0 {
		return tagged(tag.Word, tag.Address), n
	}
	if n := l.citedLine(i); n > 0 {
		return tagged(tag.Stop), n
	}
	if n := l.bullet(i); n > 0 {
		return tagged(tag.Bullet), n
	}
	if m, n := l.quotation(i); n > 0 {
		return m, n
	}
	text := l.folded[i:]
	if i < l.tailAt {
		text = l.folded[i:l.tailAt]
	}
	m, n := l.known(text)
	if i >= l.tailEnd {
		if m, n := l.trigger(i, n); n > 0 {
			return m, n
		}
	}
	if n > 0 {
		return l.reconsider(i, m, n)
	}
	if t := l.punctuation(i); t != tag.None {
		return tagged(t), 1
	}
	if r := l.folded[i]; !unicode.IsLetter(r) && !unicode.IsDigit(r) {
		return tagged(tag.Particle), 1
	}
	return tagged(tag.Word), latinWord(l.folded[i:])
}

// reconsider gives up a two-character word that would cut a longer one in half:
// 改进行中 is 改 and 进行中, not 改进.
func (l *lexer) reconsider(i int, m meaning, n int) (meaning, int) {
	if n != 2 || fold.IsLatin(l.folded[i]) {
		return m, n
	}
	if next, length := l.known(l.folded[i+1:]); length > n && !next.tags.Has(tag.Plain) {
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
	consider(readURL(text))
	consider(l.readID(text))
	consider(readProjectNumber(text))
	consider(readOrdinal(text))
	consider(readNumber(text))
	if match, ok := dates.At(text, l.now); ok {
		consider(meaning{tags: tag.Of(tag.Date), date: match}, match.Length)
	}
	// A word such as "auto-draft" or "check.sh" is one unknown word.
	if whole := latinWord(text); length < whole && len(best.items) == 0 && !best.tags.Has(tag.Neg) {
		return meaning{}, 0
	}
	if best.tags.Has(tag.Plain) {
		best.tags.Add(tag.Word)
	}
	return best, length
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

func (l *lexer) punctuation(i int) tag.Tag {
	switch r := l.folded[i]; {
	case l.text[i] == '\n' || strings.ContainsRune("。.!;", r):
		return tag.Stop
	case r == '?':
		return tag.QuestionMark
	case r == ':':
		return tag.Colon
	case r == '(' || r == ')':
		return tag.Paren
	case strings.ContainsRune(",…—–~|", r), r == '-' && i > 0 && l.folded[i-1] == ' ':
		return tag.Comma
	}
	return tag.None
}

func (l *lexer) startsLine(i int) bool {
	for i > 0 && l.text[i-1] != '\n' {
		if i--; l.folded[i] != ' ' {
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
	case r >= '①' && r <= '⑳':
		return 1
	case strings.ContainsRune("-*•·", r) && l.startsLine(i):
		return 1
	case r == '(' && len(rest) > 3 && unicode.IsDigit(rest[1]) && rest[2] == ')':
		return 3
	case r < '1' || r > '9' || len(rest) < 3 || !strings.ContainsRune(".、)", rest[1]) || unicode.IsDigit(rest[2]):
		return 0
	case i == 0 || strings.ContainsRune(" \n:;,。", l.folded[i-1]):
		return 2
	}
	return 0
}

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
		m := tagged(tag.Quoted)
		if inner := l.folded[i+1 : end]; len(inner) > 0 {
			if name, n := l.known(inner); n == len(inner) {
				name.tags.Keep(&quotable)
				m.merge(name)
			}
		}
		return m, end + 1 - i
	}
	l.unclosed = append(l.unclosed, opener)
	return meaning{}, 0
}

var quotable = tag.Of(tag.Item, tag.NamedProject, tag.Person, tag.Role, tag.Candidate, tag.Date, tag.URL, tag.Todo, tag.Doing, tag.Blocked, tag.Done)

var duration = regexp.MustCompile(`^(?:` + numeral + `|几|半)个?(?:天|周|星期|礼拜|个月)$`)

// readInContext settles the words whose meaning depends on their neighbours.
func readInContext(ts tokens, folded []rune) {
	for _, t := range ts.only(tag.Mention) {
		t.people = t.people[:1] // a mention is that person, whoever shares the name
	}
	var named *token
	for i, t := range ts {
		if t.is(tag.Wh) && (ts.at(i+1).is(tag.Even) || ts.at(i-1).is(tag.Not) && !ts.at(i-2).is(tag.Have)) {
			t.meaning = tagged(tag.Word) // "干啥都" and "没啥" ask nothing
		}
		if t.is(tag.SendBack) && ts.at(i+1).is(tag.Todo, tag.Doing) {
			t.meaning = tagged(tag.Set) // "退回待办"
		}
		if t.is(tag.Past) && !t.latin && ts.at(i-1).is(tag.Date) && ts.at(i+1).is(tag.DueField, tag.Deliver, tag.Before) {
			t.meaning = tagged(tag.Filler) // "元旦那天截止"
		}
		if t.is(tag.Muse) && t.is(tag.Who) {
			t.meaning = tagged(tag.Muse)
			if ts.at(i + 1).is(tag.Review) {
				t.meaning = tagged(tag.Who, tag.Question) // "该找谁审" has its answer in the roles
			}
		}
		if t.is(tag.Do) && t.latin && ts.at(i-1).is(tag.Me, tag.We) && ts.at(i+1).is(tag.Want) {
			t.meaning = tagged(tag.Filler) // "I do want"
		}
		if t.is(tag.Date) && ts.at(i+1).is(tag.Before) && duration.MatchString(string(folded[t.start:t.end])) {
			t.meaning, ts[i+1].meaning = tagged(tag.Past), tagged(tag.Filler) // "两周前"
		}
		if t.is(tag.SoMuch) && ts[max(i-4, 0):i].has(tag.How) {
			t.tags.Add(tag.Why) // "咋拖了这么久"
		}
		if t.is(tag.Person) {
			named = t
		} else if t.is(tag.Him) && named != nil {
			t.merge(meaning{tags: tag.Of(tag.Person), people: named.people})
		}
	}
}
