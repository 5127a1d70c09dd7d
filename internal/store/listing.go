package store

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"larkgate/internal/console/review"
	"larkgate/internal/project"
	"larkgate/internal/trace"
)

// conditions builds a WHERE clause. Every value is a parameter.
type conditions struct {
	terms []string
	args  []any
}

func (c *conditions) arg(value any) string {
	c.args = append(c.args, value)
	return "$" + strconv.Itoa(len(c.args))
}

func (c *conditions) and(term string) { c.terms = append(c.terms, term) }

func (c *conditions) andIf(wanted bool, term string) {
	if wanted {
		c.and(term)
	}
}

func (c *conditions) String() string { return cmp.Or(strings.Join(c.terms, " AND "), "TRUE") }

func inScope(id project.ID) string { return fmt.Sprintf(",%d,", id) }

// covers is review.Audience.Covers over the columns project_id and projects.
func (c *conditions) covers(a review.Audience) string {
	ids, rest := []string{"-2"}, "projects" // no row has -2, and a list cannot be empty
	if a.Unplaced {
		ids[0] = "0"
	}
	for _, id := range a.Projects {
		ids = append(ids, strconv.FormatInt(int64(id), 10))
	}
	if len(a.Projects) > 1 {
		// A scope is covered if each project in it, taken out in turn, leaves nothing.
		for _, id := range a.Projects[:min(len(a.Projects), maxNesting)] {
			rest = fmt.Sprintf("replace(%s, '%s', ',')", rest, inScope(id))
		}
	}
	return fmt.Sprintf("(project_id IN (%s) OR project_id = -1 AND %s = ',')", strings.Join(ids, ", "), rest)
}

// maxNesting keeps an expression within SQLite's depth. Someone who reviews more
// projects than this is not listed the later ones' turns that touch several.
const maxNesting = 400

// reviewedBy is review.Audience.Reviews.
func (c *conditions) reviewedBy(a review.Audience) string {
	switch {
	case a.Direct:
		return c.covers(a)
	case a.Person == "":
		return "(NOT private AND " + c.covers(a) + ")"
	}
	return "((NOT private OR person = " + c.arg(string(a.Person)) + ") AND " + c.covers(a) + ")"
}

func (c *conditions) touches(id project.ID) string {
	return fmt.Sprintf("(project_id = %s OR project_id = -1 AND projects LIKE %s)", c.arg(int64(id)), c.arg("%"+inScope(id)+"%"))
}

var likeEscapes = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// waiting picks the rated turns that are still to be looked at. Its first test is the index's.
const waiting = "rating <> 0 AND (score < 0 OR reopened)"

var queued = map[review.Part]string{
	review.Complaints: waiting + " AND rating < 0",
	review.Praise:     waiting + " AND rating > 0",
	review.Rest:       "rating = 0 AND score < 0",
}

// filter puts the cheap tests first, since a scan runs them in order.
func (c *conditions) filter(a review.Audience, f review.Filter) {
	c.andIf(f.Downgraded, "downgraded")
	c.andIf(f.ThumbsDown, "rating <> 0 AND rating < 0")
	c.andIf(f.Queued != "", queued[f.Queued])
	c.andIf(f.Unreviewed, "score < 0")
	c.andIf(f.AskedBack, "outcome = '"+string(trace.Clarify)+"'")
	for _, equal := range [][2]string{{"person", string(f.Person)}, {"level", f.Level}, {"outcome", f.Outcome}} {
		if equal[1] != "" {
			c.and(equal[0] + " = " + c.arg(storable(equal[1])))
		}
	}
	if !f.From.IsZero() {
		c.and("at >= " + c.arg(f.From.UnixMilli()))
	}
	if !f.Until.IsZero() {
		c.and("at < " + c.arg(f.Until.UnixMilli()))
	}
	if f.Project != 0 {
		c.and(c.touches(f.Project))
	}
	if f.ID != "" {
		c.and("seq = (SELECT seq FROM turns WHERE id = " + c.arg(f.ID) + ")")
	}
	switch {
	case f.Reviewable || a.Person == "":
		a.Person = "" // a score would share their own direct chat, so it is never put before them
		c.and(c.reviewedBy(a))
	case a.Reviewer():
		c.and("(person = " + c.arg(string(a.Person)) + " OR " + c.reviewedBy(a) + ")")
	default:
		c.and("person = " + c.arg(string(a.Person)))
	}
	c.and("NOT aside")
	for word := range strings.FieldsSeq(searchable(f.Text)) {
		like := "words LIKE " + c.arg("%"+likeEscapes.Replace(word)+"%") + ` ESCAPE '\'`
		c.and("(" + like + " OR EXISTS (SELECT 1 FROM reply_index WHERE turn = listing.seq AND " + like + "))")
	}
}

// searcher reads without keeping the statements, for queries that are seldom the same twice.
func (db *DB) searcher() *Tx { return &Tx{db: db, adHoc: db.pool} }

func entryColumns(e *review.Entry) []any {
	return []any{&e.Seq, &e.Private, &e.Score, &e.Reopened, jsonOf(&e.Turn)}
}

func (db *DB) entries(ctx context.Context, where *conditions, limit int) ([]review.Entry, error) {
	return rows(ctx, db.searcher(), entryColumns,
		fmt.Sprintf(`SELECT found.seq, private, score, reopened, body FROM (SELECT seq, private, score, reopened FROM listing WHERE %s ORDER BY seq DESC LIMIT %d) AS found
		JOIN turns ON turns.seq = found.seq ORDER BY found.seq DESC`, where, limit), where.args...)
}

// scanSpan is how many turns one page looks through. A filter that finds too
// few among them gives a short page, and the next goes on from there.
const scanSpan = 200_000

// ListTurns implements review.Store.
func (db *DB) ListTurns(ctx context.Context, a review.Audience, f review.Filter) (page review.Page, err error) {
	if f.Text != "" {
		if err := db.indexReplies(ctx, maxBacklog); err != nil {
			return page, err
		}
	}
	type span struct{ first, last int64 }
	spans, err := rows(ctx, db.reader(), func(s *span) []any { return []any{&s.first, &s.last} },
		`SELECT COALESCE((SELECT min(seq) FROM listing), 0), COALESCE((SELECT max(seq) FROM listing), 0)`)
	if err != nil {
		return page, err
	}
	before := min(cmp.Or(f.Before, spans[0].last+1), spans[0].last+1)
	var where conditions
	where.and("seq < " + where.arg(before))
	floor := before - scanSpan
	indexed := f.Queued == review.Complaints || f.Queued == review.Praise || f.ThumbsDown || f.ID != ""
	if floor > spans[0].first && !indexed {
		where.and("seq >= " + where.arg(floor))
		page.Next = floor
	}
	where.filter(a, f)
	page.Entries, err = db.entries(ctx, &where, f.Limit+1)
	if len(page.Entries) > f.Limit {
		page.Entries, page.Next = page.Entries[:f.Limit], page.Entries[f.Limit-1].Seq
	}
	return page, err
}

// Entry implements review.Store.
func (db *DB) Entry(ctx context.Context, id string) (review.Entry, error) {
	found, err := rows(ctx, db.reader(), entryColumns,
		`SELECT turns.seq, private, score, reopened, body FROM turns JOIN listing ON listing.seq = turns.seq WHERE id = $1`, storable(id))
	return first(found, err, review.ErrNotFound)
}

// Earlier implements review.Store.
func (db *DB) Earlier(ctx context.Context, e review.Entry, since time.Time) ([]review.Entry, error) {
	const most = 1000
	var where conditions
	where.and(fmt.Sprintf("seq < %s AND seq >= %s AND at >= %s AND NOT aside", where.arg(e.Seq), where.arg(e.Seq-scanSpan), where.arg(since.UnixMilli())))
	related := []string{"person = " + where.arg(string(e.Person))}
	for _, id := range e.Scope {
		related = append(related, "level IN ('draft', 'execute') AND "+where.touches(id))
	}
	where.and("(" + strings.Join(related, " OR ") + ")")
	return db.entries(ctx, &where, most)
}

// Waiting implements review.Store.
func (db *DB) Waiting(ctx context.Context, a review.Audience) (int, error) {
	var where conditions
	where.and(waiting)
	where.filter(a, review.Filter{Reviewable: true})
	return one[int](ctx, db.searcher(), `SELECT count(*) FROM listing WHERE `+where.String(), where.args...)
}
