package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"larkgate/internal/intent/dates"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
)

const numeral = `(\d{1,3}|[一二两三四五六七八九十]{1,3})`

var (
	englishOrdinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth")
	englishNumbers  = strings.Fields("one two three four five six seven eight nine ten")

	idPattern      = regexp.MustCompile(`^([a-z]{1,8})([-_ ]?)(\d{1,9})`)
	projectPattern = regexp.MustCompile(`^(?:项目|project) ?(?:id|编号)? ?[:#=]? ?(\d{1,9})|^(\d{1,9}) ?号项目`)
	numberPattern  = regexp.MustCompile(`^` + numeral + ` ?[个类种条项件]|^(\d{1,3})\b|^(` + strings.Join(englishNumbers, "|") + `)\b`)
	ordinalPattern = regexp.MustCompile(`^(?:(倒数)?第 ?` + numeral + ` ?(?:[个条项类种步点]|$)|(最后一?[个条项步]|(?:最后|末尾|最末|最下面|最底下)的?那?一?[个条项]|(?:the )?last (?:one|step)|the last\b)|` +
		`[前头]` + numeral + `[个条项类种]|(?:#|number |no\. ?|option |step )(\d{1,3})\b|` +
		`(?:the )?(` + strings.Join(englishOrdinals, "|") + `|\d(?:st|nd|rd|th)) (?:one|item|step|option)\b|` +
		`the (?:first|top) (two|three)\b|the (` + strings.Join(englishOrdinals, "|") + `)\b)`)
)

// The characters that each pattern can start with.
var (
	idStarts      = []rune("abcdefghijklmnopqrstuvwxyz")
	projectStarts = []rune("项p0123456789")
	ordinalStarts = []rune("第倒末最前头#123456789efnlost")
	numberStarts  = []rune("一二两三四五六七八九十0123456789efnost")
	pointsStarts  = []rune("一二两三四五六七八九十0123456789")
)

// submatch tries an anchored pattern on as much text as a value can take, if it starts rightly:
// trying every pattern at every character would slow a reading by a seventh.
func submatch(p *regexp.Regexp, starts, text []rune) (groups []string, length int) {
	if slices.Contains(starts, text[0]) {
		groups = p.FindStringSubmatch(string(text[:min(len(text), 24)]))
	}
	if groups == nil {
		return nil, 0
	}
	return groups, utf8.RuneCountInString(groups[0])
}

func readURL(text []rune) (meaning, int) {
	if start := string(text[:min(len(text), 8)]); !strings.HasPrefix(start, "http://") && start != "https://" {
		return meaning{}, 0
	}
	n := slices.IndexFunc(text, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune(` ,;"<>()`, r) })
	if n < 0 {
		n = len(text)
	}
	for strings.ContainsRune(".:!?", text[n-1]) {
		n--
	}
	return playing("url"), n
}

// readID reads "T-12", "t12" and "P-3". An ID in the usual form is read even
// if the person has no such item, so that the bot can say so.
func (l *lexer) readID(text []rune) (meaning, int) {
	if key, n := l.readKey(text); n > 0 {
		return key, n
	}
	g, n := submatch(idPattern, idStarts, text)
	if g == nil || !endsWord(text, n) {
		return meaning{}, 0
	}
	prefix, separator, digits := strings.ToUpper(g[1]), g[2], g[3]
	if prefix == "TASK" {
		prefix = "T"
	}
	id := project.ItemID(prefix + "-" + digits)
	if prefix == "P" && separator == "-" {
		return meaning{parts: []part{"plan"}, n: id.Number()}, n
	}
	if prefix == "RM" && separator == "-" && l.in.Projects.Item(id) == nil {
		return playing("word", "reminder_id"), n
	}
	for _, id := range []project.ItemID{id, project.ItemID(prefix + digits)} {
		if l.in.Projects.Item(id) != nil && (separator != " " || len(prefix) == 1) {
			return meaning{parts: []part{"item"}, items: []project.ItemID{id}}, n
		}
	}
	if separator == "-" && slices.Contains([]string{"T", "R", "S"}, prefix) || separator == "" && prefix == "T" {
		return meaning{parts: []part{"item"}, items: []project.ItemID{id}}, n
	}
	return meaning{}, 0
}

func readProjectNumber(text []rune) (meaning, int) {
	g, n := submatch(projectPattern, projectStarts, text)
	if g == nil || n < len(text) && strings.ContainsRune("个类种条项月天周", text[n]) {
		return meaning{}, 0
	}
	return meaning{parts: []part{"named_project"}, project: project.ID(dates.Number(g[1] + g[2]))}, n
}

func readOrdinal(text []rune) (meaning, int) {
	g, length := submatch(ordinalPattern, ordinalStarts, text)
	if g == nil {
		return meaning{}, 0
	}
	m := playing("ordinal")
	switch {
	case g[3] != "":
		m.n = -1
	case g[1] != "":
		m.n = -number(g[2])
	case g[4]+g[7] != "":
		m.n, m.through = 1, number(g[4]+g[7])
	default:
		m.n = number(g[2] + g[5] + g[6] + g[8])
	}
	if strings.HasSuffix(g[0], "步") || strings.Contains(g[0], "step") {
		m.add("step")
	}
	return m, length
}

func readNumber(text []rune) (meaning, int) {
	if i := slices.Index([]rune{'俩', '仨'}, text[0]); i >= 0 {
		return meaning{parts: []part{"number"}, n: i + 2}, 1
	}
	g, length := submatch(numberPattern, numberStarts, text)
	if g == nil {
		return meaning{}, 0
	}
	return meaning{parts: []part{"number"}, n: number(g[1] + g[2] + g[3])}, length
}

func number(text string) int {
	if i := max(slices.Index(englishNumbers, text), slices.Index(englishOrdinals, text)); i >= 0 {
		return i + 1
	}
	return dates.Number(strings.TrimRight(text, "stndrh"))
}

var keyPattern = regexp.MustCompile(`^[a-z][a-z0-9_]*-\d{1,9}`)

// readKey reads an imported ID such as "PAY2027-1" or "MY_APP-7", if the person has that item.
func (l *lexer) readKey(text []rune) (meaning, int) {
	if len(text) == 0 || !fold.IsLatin(text[0]) {
		return meaning{}, 0
	}
	start := text[:min(len(text), project.MaxKey+len("-123456789"))]
	key := keyPattern.FindString(string(start))
	id := project.ItemID(strings.ToUpper(key))
	if key == "" || !endsWord(text, len(key)) || l.in.Projects.Item(id) == nil {
		return meaning{}, 0
	}
	return meaning{parts: []part{"item"}, items: []project.ItemID{id}}, len(key)
}

var pointsPattern = regexp.MustCompile(`^(?:(\d{1,3}(?:\.\d)?)|` + numeral + `) ?(个?故事点|个点|个?story points?|points?\b|pts?\b|sp\b|点)`)

// readPoints reads an estimate with its unit. A bare 点 is one only in a message that speaks of estimates.
func (l *lexer) readPoints(text []rune) (meaning, int) {
	g, n := submatch(pointsPattern, pointsStarts, text)
	if g == nil {
		return meaning{}, 0
	}
	message := string(l.folded)
	estimates := strings.Contains(message, "估") || strings.Contains(message, "点数") || strings.Contains(message, "工作量")
	if g[3] == "点" && (l.timed || !estimates) {
		return meaning{}, 0
	}
	return meaning{parts: []part{"number", "points"}, n: number(g[1] + g[2]), name: g[1]}, n
}
