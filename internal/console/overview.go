package console

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"larkgate/internal/console/review"
	"larkgate/internal/plan/rollout"
	"larkgate/internal/project"
	"larkgate/internal/trace"
)

// periods are the numbers of days that the charts can cover. The second is the usual one.
var periods = []int{7, 14, 30, 90}

type overviewView struct {
	Days     int
	Periods  []int
	Projects project.Projects
	// Work counts the tasks of the projects that the charts cover.
	Work   []projectCard
	Charts []chart
}

// tallies holds each chart's series, day by day.
type tallies struct {
	*visit
	days   []string
	values map[string]map[string][]float64
}

func (v *visit) overview() error {
	if v.access < Reviewer {
		return v.redirect("/console/turns")
	}
	view := overviewView{Days: periods[1], Periods: periods}
	if asked := int(number(v.field("days"))); slices.Contains(periods, asked) {
		view.Days = asked
	}
	for _, library := range v.visible() {
		if v.audience.Covers(trace.Scope{library.ID}) {
			view.Projects = append(view.Projects, library)
		}
	}
	only := project.ID(number(v.field("project")))
	for _, library := range view.Projects {
		if library.ID == only || only == 0 && !library.Archived {
			view.Work = append(view.Work, v.cardsOf(library)...)
		}
	}
	from := time.Date(v.Now.Year(), v.Now.Month(), v.Now.Day()+1-view.Days, 0, 0, 0, 0, v.Now.Location())
	counts, err := v.Store.Counts(v.ctx(), v.audience, only, from)
	if err != nil {
		return err
	}
	t := v.tally(counts, from, view.Days)
	view.Charts = []chart{
		t.byLevel("level"), t.readers(), t.ofTurns(t.byLevel("downgraded")), t.ofTurns(t.counted("asked", "asked")), t.adoption(), t.resent(), t.approval(),
		t.counted("stops", "stop"), t.counted("tokens", "tokens"),
	}
	if v.access >= Owner {
		view.Charts = append(view.Charts, t.counted("calls", "api"))
	}
	return show(v, http.StatusOK, "overview", "overview", view)
}

func (v *visit) tally(counts []review.Count, from time.Time, days int) tallies {
	t := tallies{visit: v, values: map[string]map[string][]float64{}}
	for day := range days {
		t.days = append(t.days, from.AddDate(0, 0, day).Format("01-02"))
	}
	for _, c := range counts {
		t.of(c.Chart, c.Series)[min(c.Day, days-1)] += float64(c.Value)
	}
	return t
}

func (t tallies) of(chart, name string) []float64 {
	if t.values[chart] == nil {
		t.values[chart] = map[string][]float64{}
	}
	if t.values[chart][name] == nil {
		t.values[chart][name] = make([]float64, len(t.days))
	}
	return t.values[chart][name]
}

func (t tallies) total(chart string) (total float64) {
	for _, values := range t.values[chart] {
		total += sum(values)
	}
	return total
}

func (t tallies) byLevel(name string) chart {
	var all []series
	for _, level := range levels {
		if values := t.of(name, level.String()); sum(values) > 0 {
			all = append(all, series{t.say("level." + level.String()), level.String(), values, whole(sum(values))})
		}
	}
	return draw(name, whole(t.total(name)), t.days, whole, all...)
}

// readers shows what share of the messages the rules read, the model read, and nobody did.
func (t tallies) readers() chart {
	const name = "read_by"
	part := func(reader trace.Reader, hue string) series {
		values := t.of(name, string(reader))
		return series{t.say(name + "." + string(reader)), hue, values, share(sum(values), t.total(name))}
	}
	rules := part(trace.Rules, "good")
	c := draw(name, rules.Total, t.days, whole, rules, part(trace.Model, "3"), part(trace.Nobody, "warn"))
	c.Aside = t.say("overview.by_rules")
	return c
}

// ofTurns adds what share of all turns a chart counts.
func (t tallies) ofTurns(c chart) chart {
	if !c.Empty {
		c.Aside = t.say("overview.of_turns", share(t.total(c.Name), t.total("level")))
	}
	return c
}

// counted draws whatever series the store has for a chart. Their names are words of one kind.
func (t tallies) counted(name, kind string) chart {
	const hues = 6
	var all []series
	for i, key := range slices.Sorted(maps.Keys(t.values[name])) {
		values := t.values[name][key]
		all = append(all, series{t.say(kind + "." + key), strconv.Itoa(i % hues), values, whole(sum(values))})
	}
	return draw(name, whole(t.total(name)), t.days, whole, all...)
}

// ratio divides day by day. A day with nothing to divide by has no bar.
func ratio(scale float64, parts, wholes []float64) []float64 {
	values := make([]float64, len(parts))
	for day, part := range parts {
		if wholes[day] > 0 {
			values[day] = scale * part / wholes[day]
		}
	}
	return values
}

// rate is a measure's share of the multi-step plans that had an answer, as rollout.Policy judges it.
func (t tallies) rate(measure rollout.Measure, hue string) series {
	answered := slices.Clone(t.of("measure", string(rollout.Adopted)))
	for day, n := range t.of("measure", string(rollout.Abandoned)) {
		answered[day] += n
	}
	counts := t.of("measure", string(measure))
	return series{t.say("measure." + string(measure)), hue, ratio(100, counts, answered), share(sum(counts), sum(answered))}
}

func (t tallies) adoption() chart {
	adopted := t.rate(rollout.Adopted, "good")
	return draw("adoption", adopted.Total, t.days, percent, adopted, t.rate(rollout.Abandoned, "idle"))
}

func (t tallies) resent() chart {
	resent := t.rate(rollout.Resent, "2")
	return draw("resent", resent.Total, t.days, percent, resent)
}

func (t tallies) approval() chart {
	waited, decisions := t.of("amount", trace.Approval), t.of("measure", trace.Approval)
	const minutes = 1.0 / 60_000 // in a millisecond
	format := func(n float64) string { return t.duration(time.Duration(n * float64(time.Minute))) }
	figure := "—"
	if sum(decisions) > 0 {
		figure = format(sum(waited) * minutes / sum(decisions))
	}
	return draw("approval", figure, t.days, format, series{t.say("measure.approval"), "3", ratio(minutes, waited, decisions), figure})
}
