package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"larkgate/internal/app"
	"larkgate/internal/material"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/project/files/grid"
	"larkgate/internal/project/files/table"
	"larkgate/internal/store"
	"larkgate/internal/text/textfile"
	"larkgate/internal/txn"
	"larkgate/render"
	"larkgate/render/phrase"
)

// softMemory is where an import starts to collect its garbage sooner. It is no cap: a file that needs more gets it.
const softMemory = 768 << 20

// maxListed is how many problems, notes or values of one sort an import prints.
const maxListed = 20

func (sys System) importer() *cobra.Command {
	cmd := &cobra.Command{Use: "import FILE", Short: "Load a workspace file or, with --project, a table of tasks", Args: takes(1, 1)}
	into := cmd.Flags().Int64("project", 0, "the ID of the project that a table's tasks go to")
	order := cmd.Flags().String("date-order", "", "dmy, mdy or ymd, for dates such as 01/02/2027")
	rules := cmd.Flags().StringArray("map", nil, "how to read a table's column, value or row: 工期=estimate, status:联调中=doing or row:7=skip; may be repeated")
	overwrite := cmd.Flags().Bool("overwrite", false, "let the file undo changes made since its last import")
	dryRun := cmd.Flags().Bool("dry-run", false, "say how a table would be read and what it would change, and store nothing")
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		if sys.Env("GOMEMLIMIT") == "" {
			defer debug.SetMemoryLimit(debug.SetMemoryLimit(softMemory))
		}
		path := in.args[0]
		isTable := slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xls"}, strings.ToLower(filepath.Ext(path)))
		switch {
		case *into == 0 && isTable:
			return fmt.Errorf("%s is a table: say which project its tasks go to, with --project ID", path)
		case *into == 0 && (*dryRun || *order != "" || len(*rules) > 0):
			return errors.New("--map, --date-order and --dry-run are for a table, which needs --project ID")
		case *into == 0:
			return sys.importWorkspace(ctx, in, path, *overwrite)
		case *order != "" && !slices.Contains(table.Orders, table.Order(*order)):
			return fmt.Errorf("--date-order: use one of %v", table.Orders)
		}
		wording, err := render.Load()
		if err != nil {
			return err
		}
		t := tableImport{System: sys, Voice: wording.Voice(phrase.English, nil, time.Time{}), path: path, into: project.ID(*into), dryRun: *dryRun}
		t.Order, t.Overwrite = table.Order(*order), *overwrite
		t.Mapping, err = table.ParseMapping(*rules)
		if err != nil {
			return fmt.Errorf("--map: %w", t.worded(err))
		}
		return in.withApp(ctx, app.Options{Existing: true}, func(gateway *app.App) error { return t.run(ctx, gateway) })
	})
}

func notImported(path string, err error) error {
	return fmt.Errorf("%s: nothing was imported:\n%w", path, err)
}

// importAtStart parses the file only if it is another than was last imported.
func (sys System) importAtStart(ctx context.Context, importer files.Importer, path string) error {
	source, err := files.Open(path)
	if err != nil {
		return err
	}
	report, repeated, err := importer.Repeat(ctx, source)
	if err != nil || repeated {
		return sys.imported(path, report, err)
	}
	f, err := source.Parse()
	if err != nil {
		return err
	}
	report, err = importer.Import(ctx, f)
	return sys.imported(path, report, err)
}

// imported tells how the import of a workspace file ended.
func (sys System) imported(path string, report files.Report, err error) error {
	if err != nil {
		return notImported(path, err)
	}
	for _, note := range report.Notes {
		sys.notef("%s: %s\n", path, note)
	}
	sys.printf("%s: %s\n", path, report)
	return nil
}

// importWorkspace makes a database only for a file that will go into it.
func (sys System) importWorkspace(ctx context.Context, in invocation, path string, overwrite bool) error {
	f, err := files.Read(path)
	if err != nil {
		return err
	}
	load := func(gateway *app.App) error {
		importer := gateway.Importer()
		importer.Overwrite = overwrite
		report, err := importer.Import(ctx, f)
		return sys.imported(path, report, err)
	}
	if err := in.withApp(ctx, app.Options{Existing: true}, load); !errors.Is(err, store.ErrNoData) {
		return err
	}
	if err := f.CheckAlone(); err != nil {
		return notImported(path, err)
	}
	return in.withApp(ctx, app.Options{}, load)
}

// tableImport is the command for one table.
type tableImport struct {
	System
	render.Voice
	table.Options
	path   string
	into   project.ID
	dryRun bool
}

func (t tableImport) worded(err error) error {
	if refusal, ok := errors.AsType[*material.Refusal](err); ok {
		return errors.New(t.Say(refusal.Why))
	}
	return err
}

func (t tableImport) run(ctx context.Context, gateway *app.App) error {
	m, err := gateway.Bot.Begin(ctx)
	if err != nil {
		return err
	}
	if project.Projects(m.Libraries).Project(t.into) == nil {
		return fmt.Errorf("--project: there is no project %d; `larkgate export` lists them", t.into)
	}
	db := gateway.Importer().Store
	var g grid.Grid
	err = db.Read(ctx, func(tx files.Tx) (err error) {
		g, err = t.grid(ctx, tx)
		return err
	})
	if err != nil {
		return notImported(t.path, t.worded(err))
	}
	var im *table.Import
	err = files.Retry(func() (err error) {
		im, err = txn.Get(ctx, db, func(tx files.Tx) (*table.Import, error) {
			p, err := tx.Project(ctx, t.into)
			if err != nil {
				return nil, err
			}
			return table.Prepare(ctx, tx, p, g, t.Options, m.Now)
		})
		if err == nil {
			err = t.problems(im)
		}
		if err != nil || t.dryRun {
			return err
		}
		return im.Merged.Commit(ctx, db, project.Origin{At: m.Now, Via: project.ViaImport})
	})
	if err != nil {
		return notImported(t.path, err)
	}
	for _, line := range slices.Concat(im.ColumnLines(maxListed), im.ValueLines(m.People, maxListed), table.First(maxListed, im.LeftOut), table.First(maxListed, im.AllNotes())) {
		t.notef("%s: %s\n", t.path, t.Say(line))
	}
	if len(im.Merged.Milestones) > 0 {
		t.notef("%s: %s\n", t.path, t.Say(im.MilestoneLine(maxListed)))
	}
	for _, lines := range [][]phrase.Phrase{im.Merged.Renamed(), im.Merged.Reopened(), im.Merged.Unsure} {
		for _, line := range table.First(maxListed, lines) {
			t.printf("%s: %s\n", t.path, t.Say(line))
		}
	}
	if t.dryRun {
		t.printf("%s: would have %s\n", t.path, im.Merged.Report())
	} else {
		t.printf("%s: %s\n", t.path, im.Merged.Report())
	}
	return nil
}

func (t tableImport) grid(ctx context.Context, tx files.Tx) (grid.Grid, error) {
	data, err := textfile.Bytes(t.path)
	if err != nil {
		return grid.Grid{}, err
	}
	earlier, err := table.EarlierRules(ctx, tx, t.into)
	if err != nil {
		return grid.Grid{}, err
	}
	return grid.Read(data, table.Reader{Mapping: t.Mapping, Earlier: earlier}.Judge)
}

// problems names each with the flag that would end it.
func (t tableImport) problems(im *table.Import) error {
	var all files.Problems
	for _, rule := range im.Unused {
		all.Addf("--map %q fits nothing in the table", rule)
	}
	for _, p := range im.Problems {
		switch fix := p.Fix; {
		case p.Order:
			all.Addf("%s; pass --date-order dmy, mdy or ymd", t.Say(p.Why))
		case fix.Text == "":
			all.Addf("%s", t.Say(p.Why))
		case fix.Means != "":
			all.Addf("%s; mend the file, or pass --map '%s'", t.Say(p.Why), fix)
		default:
			all.Addf("%s; pass --map '%s=…' with %s", t.Say(p.Why), fix.Subject(), meanings(p))
		}
	}
	return all.Err()
}

func meanings(p table.Problem) string {
	switch {
	case p.Fields != nil:
		return strings.Trim(strings.ReplaceAll(fmt.Sprint(p.Fields), " ", " or "), "[]")
	case p.Fix.Of == table.Assignee:
		return "a member's id, or none"
	case table.Meanings(p.Fix.Of) == nil:
		return "a day as YYYY-MM-DD, or none"
	}
	return "one of " + strings.Join(table.Meanings(p.Fix.Of), ", ")
}
