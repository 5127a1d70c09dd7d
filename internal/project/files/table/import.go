package table

import (
	"context"
	"slices"
	"time"

	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/project/files/grid"
	"larkgate/render/phrase"
)

// Options are a person's say in an import.
type Options struct {
	Mapping Mapping
	Order   Order
	// Overwrite lets the table undo what was changed since its last import.
	Overwrite bool
}

// Import is one that is worked out, but not yet stored. The command line and the chat share it.
type Import struct {
	Reading
	// Merged is nil where the table itself has problems.
	Merged *files.Merged
	// Earlier is what the project had been told of its tables before.
	Earlier Mapping
}

// EarlierRules returns what a project's imports have been told of its own columns and values.
func EarlierRules(ctx context.Context, tx files.Values, in project.ID) (Mapping, error) {
	texts, err := files.TableRules(ctx, tx, in)
	if err != nil {
		return nil, err
	}
	return ParseMapping(texts)
}

// Prepare reads a grid for a project and merges it with what is stored. It writes nothing.
func Prepare(ctx context.Context, tx files.TableTx, p project.Project, g grid.Grid, o Options, now time.Time) (*Import, error) {
	r := Reader{Project: &p, Now: now, Order: o.Order, Mapping: o.Mapping}
	mark, err := tx.Mark(ctx, p.ID)
	if err == nil {
		r.Stored, err = tx.Items(ctx, p.ID)
	}
	if err == nil {
		r.People, err = tx.People(ctx)
	}
	if err == nil {
		r.Earlier, err = EarlierRules(ctx, tx, p.ID)
	}
	if err != nil {
		return nil, err
	}
	im := &Import{Reading: r.Read(g), Earlier: r.Earlier}
	if len(im.Problems) > 0 {
		return im, nil
	}
	im.Merged, err = files.MergeTable(ctx, tx, p, mark, r.Stored, im.Table, o.Overwrite)
	if err != nil {
		return nil, err
	}
	im.Merged.Rules = r.Earlier.With(o.Mapping.Lasting()...).Texts()
	im.Problems = problemsOf(im.Merged.Problems)
	if im.Merged.Clashes {
		im.Problems[0].Fix = Rule{Text: im.IDColumn, Means: string(SourceID)}
	}
	return im, nil
}

func problemsOf(whys []phrase.Phrase) (problems []Problem) {
	for _, why := range whys {
		problems = append(problems, Problem{Why: why})
	}
	return problems
}

// AllNotes are those on how the table was read, and then those on the changes that are not taken.
func (im *Import) AllNotes() []phrase.Phrase {
	if im.Merged == nil {
		return im.Notes
	}
	return slices.Concat(im.Notes, im.Merged.Notes)
}
