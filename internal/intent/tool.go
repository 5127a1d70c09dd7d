package intent

import (
	"slices"
	"strconv"
	"strings"

	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
)

// offerTools declares the team's tools that the message may call, or go on
// with, as operations like any other. It must come before the lexer runs.
func (r *reader) offerTools() (operations []*operation) {
	if len(r.in.Offers) == 0 {
		return nil
	}
	c, text := compiler{grammar: r.grammar, words: &trie{}}, string(r.folded)
	for _, offer := range r.in.usableTools() {
		calls := func(step action.Step) bool { return step.Operation == offer.Code }
		pending := slices.ContainsFunc(r.in.Draft, calls) || r.in.Pending.Last != nil && slices.ContainsFunc(r.in.Pending.Last.Steps, calls)
		triggers := triggersIn(text, offer)
		if len(triggers) > 0 || pending {
			operations = append(operations, c.tool(offer, triggers))
		}
	}
	r.tries = append(r.tries, c.words)
	return operations
}

// everyTool declares all the tools that the speaker has, for a model's steps.
func (r *reader) everyTool() (operations []*operation) {
	c := compiler{grammar: r.grammar, words: &trie{}}
	for _, offer := range r.in.usableTools() {
		operations = append(operations, c.tool(offer, nil))
	}
	return operations
}

// literal writes a word as a pattern's part, whatever characters it has.
func literal(word string) string {
	return "'" + strings.NewReplacer(" ", "␣", "|", "␣", "!", "␣", "\n", "␣").Replace(strings.TrimSpace(fold.String(word))) + "'"
}

// triggersIn lists the patterns for a tool's trigger words that the text could
// match: whole, or around their object, as in "重启 billing 服务".
func triggersIn(text string, offer action.Offer) (sources []string) {
	for _, words := range offer.Triggers {
		runes := []rune(strings.TrimSpace(fold.String(words)))
		if strings.Contains(text, string(runes)) {
			sources = append(sources, literal(words)+" !de|task|requirement|that")
			continue
		}
		for cut := len(runes) - 1; cut > 0; cut-- {
			head, tail := strings.TrimSpace(string(runes[:cut])), strings.TrimSpace(string(runes[cut:]))
			betweenWords := runes[cut] == ' ' || !fold.IsLatin(runes[cut-1]) && runes[cut-1] != ' ' && len(runes)-cut >= 2 && (cut >= 2 || len(runes) == 3)
			if betweenWords && strings.Contains(text, head) && strings.Contains(text, tail) {
				sources = append(sources, literal(head)+" ~4!task|requirement|source|then|but "+literal(tail)+" !de|task|requirement")
			}
		}
	}
	return sources
}

func (c *compiler) tool(offer action.Offer, triggers []string) *operation {
	op := &operation{Spec: offer.Code.Spec(), code: offer.Code, sayings: c.sayings([]action.Saying{{As: triggers}}, nil)}
	for _, argument := range offer.Fields {
		f := &field{argument: &argument, Field: project.Field{Slot: argument.Slot, Type: project.TextType, Label: literal(argument.Label) + "|" + literal(string(argument.Slot))}}
		as := []string{"set? LABEL set|is|colon word|quoted|url|number"}
		switch {
		case len(argument.Choices) > 0:
			var words []string
			for _, choice := range argument.Choices {
				words = append(words, literal(choice))
			}
			f.Words, as = strings.Join(words, "|"), append(as, "set? LABEL set|colon? VALUE", "VALUE LABEL")
		case argument.Type == "integer" || argument.Type == "number":
			f.Words, as = "number", append(as, "set? LABEL set|colon? VALUE", "VALUE LABEL")
		default:
			as = append(as, "LABEL quoted")
		}
		f.label, f.values, f.sayings = partsOf(f.Label), partsOf(f.Words), c.sayings([]action.Saying{{As: as}}, f)
		op.fields = append(op.fields, f)
	}
	return op
}

// callsTool reports whether a trigger has the very words of one of our own requests. The team's meaning wins.
func (r *reader) callsTool(ts tokens, ours match) bool {
	return slices.ContainsFunc(r.operations, func(op *operation) bool {
		return op.Tool != "" && ours.found() && op.sayings[0].patterns.find(ts[ours.from:ours.to]).found()
	})
}

// takeLoneArguments gives a value with no label to the one field that it fits.
// It never guesses between two.
func takeLoneArguments(ts tokens, fields []*field, trigger match, said []value) (values []value) {
	open := slices.DeleteFunc(slices.Clone(fields), func(f *field) bool {
		return slices.ContainsFunc(said, func(v value) bool { return v.field == f })
	})
	for _, t := range ts.free() {
		if fitting := slices.DeleteFunc(slices.Clone(open), func(f *field) bool { return !t.is(f.values...) }); len(fitting) == 1 {
			t.read, values = true, append(values, value{field: fitting[0], words: tokens{t}})
		}
	}
	texts := slices.DeleteFunc(open, func(f *field) bool { return !f.isText() || !f.argument.Required })
	names := ts[trigger.from:trigger.to].unread()
	if len(names) == 0 {
		names = ts.unread().where(func(t *token) bool {
			return t.is("quoted", "url") || t.is("word") && (t.latin || t.end-t.start > 3 && ts.last() == t)
		})
	}
	oneWord := len(names) == 1 || len(names) > 1 && !names[0].latin && names.size() == names.last().end-names[0].start
	if len(texts) == 1 && oneWord && trigger.found() {
		names.mark(true)
		values = append(values, value{field: texts[0], words: names})
	}
	for _, v := range values {
		ts.take(v.field.label...)
	}
	return values
}

// argument returns the value that some words give a tool's field, as its schema spells it.
func (r *reader) argument(v value) string {
	t := v.given()
	switch {
	case t == nil && !v.words.has(v.field.label...):
		return r.words(v.words)
	case t == nil:
		return r.words(tokens{v.words.last()})
	case len(v.field.argument.Choices) > 0:
		return v.field.argument.Choices[slices.IndexFunc(v.field.values, func(p part) bool { return t.is(p) })]
	}
	return strconv.Itoa(t.n)
}

// hosts lists the speaker's projects that a request can be made in.
func (r *reader) hosts(req *request) project.Projects {
	i := slices.IndexFunc(r.in.Offers, func(o action.Offer) bool { return o.Code == req.Operation })
	if i < 0 {
		return r.in.Projects
	}
	return slices.DeleteFunc(slices.Clone(r.in.Projects), func(library *project.Library) bool { return !r.in.Offers[i].In(library.ID) })
}
