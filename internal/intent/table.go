package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/project/files/importing"
	"larkgate/internal/text/fold"
)

// The words of a request to import. They are not in the vocabulary, where they would cut up titles such as 备件台账导入.
var (
	importVerb = regexp.MustCompile(`导入|导进|导到|录入|\bimport(?:ed|ing)?\b`)
	tableWords = regexp.MustCompile(`(?:排期|计划|需求|任务|进度|工作)表|排期|飞书|多维表格|电子表格|工作簿|表格|文件|附件|清单|列表|链接|数据|内容|任务|项目库?|系统|[这那][一]?[个张份些]?|[上下][面边]的?|以下|如下|刚才?发?的|我发的|` +
		`里[面边]?的?|中的|一下|下|进[来去]?|到|成|为|表|全部|都|它|\b(?:csv|tsv|xlsx|excel|bitable|base|jira|tapd|tables?|(?:spread)?sheets?|files?|attachment|attached|list|rows|tasks?|issues|tickets|items|export|schedule|feishu|lark|zentao|` +
		`this|these|that|it|them|all|the|following|above|below|from|into|in|as|project)\b|禅道|导出的?|批量|重新|先|再`)
	// rowsAsTasks asks for an import in other words, if it is said of a table. "把这个建成任务" asks for one task.
	rowsAsTasks = regexp.MustCompile(`(?:这些|那些|表|里面|每一?[行条]|都).*(?:建成|建为|转成|转为|做成|变成|生成)任务|\b(?:turn|make|convert) (?:these|them|the rows)\b.*\btasks\b|\b(?:create|make) tasks from\b`)
	makeVerb    = regexp.MustCompile(`创?建[成为]|转[成为]|[做变生]成|每一?[行条]|\b(?:turn|make|convert|create)\b`)
	// These match a whole clause: one that holds the import back, one that corrects the last request, and one that is for the bot in some other way.
	holdClause = regexp.MustCompile(`^(?:你|请|这些|这个|但是?|不过)?(?:先|暂时?|还是|现在)*(?:别|不要?|不用)(?:急着?)?(?:创?建|新建|导入?|录入?|执行|提交|动|急)(?:任务)?[了吧啊]?$|` +
		`^(?:让?我们?)?[先再]+(?:看看|想想|看一?下|确认一?下|核对一?下)[吧啊]?$|^(?:先?等等|等一?下|稍等|算了)[吧啊]?$|` +
		`^(?:please |but )?(?:(?:don'?t|do not) (?:create|import|add|do)(?: (?:it|them|these|anything))?(?: yet)?|not yet|hold on|hold off|wait|let me (?:check|think)(?: first)?)$`)
	correctionClause = regexp.MustCompile(`^(?:不对|不是(?:这个项目)?|(?:项目|[搞弄说])?错了|no|sorry|oops|wrong(?: project)?)$`)
	asideClause      = regexp.MustCompile(`^(?:谢谢|多谢|辛苦了?|thanks|thank you)$|的(?:不要|不用|别|跳过)(?:导入?|建)?了?$`)
	// leadIn is a request on the same line as the table's header.
	leadIn         = regexp.MustCompile(`^([^:：]*[:：]) *([^/ ].*)$`)
	cellSeparators = []string{"\t", "|", ",", "，", ";"}
)

// TableShown says whether the speaker is pointing at a table.
type TableShown int

// A quoted text or a file of any sort may be a table. A spreadsheet or a Bitable surely is.
const (
	NoTable TableShown = iota
	MaybeTable
	SurelyTable
)

// ReadImport reads a message that asks for a table to be imported, and reports whether it does. It also returns a
// table that was pasted after the words. shown says what the speaker is pointing at, which may cost a call.
func (p *Planner) ReadImport(in Input, shown func() TableShown) (reading Reading, pasted string, asked bool) {
	answers := slices.ContainsFunc(in.open(), asksProject) && in.Pending.Last.Steps[0].Operation == importing.TaskImport
	verbs := importVerb
	text := fold.String(in.Text)
	if !answers && !fold.HasAny(text, "导", "录入", "import", "任务", "tasks") {
		return reading, "", false
	}
	if !answers && !importVerb.MatchString(text) {
		if !rowsAsTasks.MatchString(text) || shown() != SurelyTable {
			return reading, "", false
		}
		verbs = makeVerb
	}
	words, pasted := SplitTable(in.Text)
	r := p.newReader(in.saying(words))
	req := &request{Step: action.Step{Operation: importing.TaskImport, Slots: action.Slots{}}, op: &operation{}}
	if answers {
		req.Slots = in.Pending.Last.Steps[0].Slots
	}
	corrects := false
	switch verb := r.importClause(verbs); {
	case verb >= 0 && (len(in.open()) == 0 || answers || pasted != "" || shown() != NoTable): // or it may be a title that was asked for
		own := len(r.unread)
		corrects = r.readAroundImport(verb)
		// Beside words that ask for something else, it is part of a title or a comment: "建个任务，导入数据".
		other := len(r.unread) > own && verbs == importVerb && slices.ContainsFunc(p.Read(in.saying(words)).Steps, writes)
		if other || len(r.unread) > 0 && pasted == "" && shown() == NoTable {
			return reading, "", false
		}
	case !answers || !r.namesProject():
		return reading, "", false
	}
	reading = Reading{Lang: r.language(), Unread: r.unread, Replaces: corrects}
	reading.stated, reading.Limits = r.limits()
	if answers {
		reading.Limits = reading.Limits.Under(restrictionsOf(in.Pending.Last))
	}
	if !r.place(req) {
		reading.Act = Outside
	}
	reading.Steps, reading.Questions, reading.Project = []action.Step{req.Step}, req.questions, req.Project
	reading.bound(in)
	return reading, pasted, true
}

// SplitTable parts a message into its words and a table that was pasted among them.
func SplitTable(text string) (words, table string) {
	lines := strings.Split(text, "\n")
	if len(lines) == 1 {
		return text, ""
	}
	if m := leadIn.FindStringSubmatch(lines[0]); m != nil && asksImport(m[1]) {
		lines = slices.Replace(lines, 0, 1, m[1], m[2])
	}
	for _, separator := range cellSeparators {
		first := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, separator) && !asksImport(line) })
		if first < 0 {
			continue
		}
		last := len(lines) - 1
		for requested := slices.ContainsFunc(lines[:first], asksImport); last > first; last-- {
			// The request may come after the table, and so may second thoughts.
			if request := !requested && asksImport(lines[last]) && !strings.Contains(lines[last], separator); request {
				requested = true
			} else if !speaks(lines[last]) {
				break
			}
		}
		rows := slices.DeleteFunc(slices.Clone(lines[first:last+1]), func(line string) bool { return !strings.Contains(line, separator) })
		if len(rows) > 1 && 2*len(rows) > last+1-first {
			return strings.Join(slices.Concat(lines[:first], lines[last+1:]), "\n"), strings.Join(lines[first:last+1], "\n")
		}
	}
	return text, ""
}

// speaks reports whether a line under a table is said to the bot, and is no row.
func speaks(line string) bool {
	clauses := strings.FieldsFunc(fold.String(line), func(r rune) bool { return strings.ContainsRune(",;.!。", r) })
	return strings.TrimSpace(line) == "" || !strings.ContainsAny(line, "\t|") && slices.ContainsFunc(clauses, func(c string) bool {
		c = strings.TrimSpace(c)
		return holdClause.MatchString(c) || len(clauses) == 1 && asideClause.MatchString(c)
	})
}

// asksImport reports whether a line may be the request, and not a header such as 任务,导入日期.
func asksImport(line string) bool {
	return importVerb.MatchString(fold.String(line)) && !strings.ContainsAny(line, "\t|") && strings.Count(line, ",") < 2
}

// covered marks the characters that a pattern matches.
func (r *reader) covered(pattern *regexp.Regexp) []bool {
	text, marks := string(r.folded), make([]bool, len(r.folded))
	for _, span := range pattern.FindAllStringIndex(text, -1) {
		from := utf8.RuneCountInString(text[:span[0]])
		for i := range utf8.RuneCountInString(text[span[0]:span[1]]) {
			marks[from+i] = true
		}
	}
	return marks
}

// importClause returns the place of the clause that says "import this", or -1. It reads that clause.
// What else it calls the table may be a filter, and so is unread.
func (r *reader) importClause(pattern *regexp.Regexp) int {
	verbs, objects := r.covered(pattern), r.covered(tableWords)
	isVerb := func(t *token) bool { return slices.Contains(verbs[t.start:t.end], true) }
	at := slices.IndexFunc(r.clauses, func(c clause) bool { return slices.ContainsFunc(c.ts, isVerb) })
	if at < 0 {
		return -1
	}
	ts := r.clauses[at].ts
	r.named = r.takeProject(ts)
	for _, t := range ts {
		known := t.is("url")
		for i := t.start; i < t.end && (verbs[i] || objects[i] || r.folded[i] == ' '); i++ {
			known = known || i == t.end-1
		}
		t.read = t.read || known && !t.is("item", "quoted")
	}
	r.noteStranger(ts)
	cues := r.takeCues(ts)
	pad(ts, cues)
	if refusal := ts.take("neg", "not", "needless"); len(refusal) > 0 && len(ts.only("remember")) == 0 {
		cues = append(cues, boundary.Cue{Kind: boundary.ForbidWorkflow, Words: r.words(refusal), Workflow: importing.TaskImport.Spec().Workflow})
	}
	ts.take("how", "provisional")
	if ts.has("can", "polite", "to_me") { // "能帮我导入吗"
		ts.take("question")
	}
	verb := ts.where(isVerb).last()
	after := ts.after(verb).at(0)
	// "导入的任务" names tasks, and "我导入了" tells of the past.
	tells := after.is("de") || ts.after(verb).has("le") && !ts.has("ba", "polite") || r.words(tokens{verb}) == "imported"
	// The table is named after the verb, or between 把 and the verb. Other words before it make another sentence.
	lead := ts.before(verb)
	if ba := lead.first("ba"); ba != nil {
		lead = lead.before(ba)
	}
	rest := ts.unread()
	if tells || len(lead.unread().without("only")) > 0 || rest.has("item", "wh", "question") || ts.before(verb).unread().has("set", "turn_into", "create") {
		return -1
	}
	if len(rest) > 0 || ts.after(verb).has("me") {
		r.unread = append(r.unread, Span{Words: r.words(filterAmong(ts, verb))})
	}
	r.noteCues(cues)
	r.noteHaste(ts)
	return at
}

// filterAmong returns the words that name what is to be imported.
func filterAmong(ts tokens, verb *token) tokens {
	switch before, after := ts.before(verb), ts.after(verb); {
	case len(before.unread()) == 0:
		return after
	case len(after.unread()) == 0 && before.has("ba"):
		return before.after(before.first("ba"))
	}
	return ts
}

// readAroundImport reads the other clauses for a project and for limits. What else they say is unread, and the draft quotes it.
// It reports whether they correct the last request.
func (r *reader) readAroundImport(verb int) (corrects bool) {
	objects := r.covered(tableWords)
	for i, c := range r.clauses {
		if i == verb {
			continue
		}
		switch words := fold.String(r.words(c.ts.without("comma", "stop"))); {
		case i < verb && correctionClause.MatchString(words):
			corrects = true
			continue
		case i > verb && holdClause.MatchString(words):
			r.doubts = append(r.doubts, r.words(c.ts))
			continue
		}
		if named := r.takeProject(c.ts); named != nil {
			r.named = named
		}
		cues := r.takeCues(c.ts)
		pad(c.ts, cues)
		r.noteCues(cues)
		rest := c.ts.unread().where(func(t *token) bool { return !t.is("url", "put") && slices.Contains(objects[t.start:t.end], false) })
		switch {
		case len(rest) == 0:
		case rest.all("retract", "withdrawal", "cancel", "neg") && i > verb:
			r.doubts = append(r.doubts, r.words(c.ts))
		default:
			r.unread = append(r.unread, Span{Words: r.words(c.ts)})
		}
	}
	return corrects
}

// namesProject reads the answer to "which project?".
func (r *reader) namesProject() bool {
	said, options := r.all.without("comma", "stop").bare(), r.in.open()[0].Options
	if len(said) == 1 && said[0].is("number", "ordinal") && said[0].n >= 1 && said[0].n <= len(options) {
		said = r.planner.newReader(r.in.saying(options[said[0].n-1].Says)).all
	}
	said.mark(false)
	r.named = r.takeProject(said)
	return r.named != nil && len(said.unread().without(answerWords...)) == 0
}
