package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/store"
)

func (d Doctor) database() store.Options {
	return store.Options{URL: d.Settings.DatabaseURL, Dir: d.Settings.DataDir, KeepFormat: true, Existing: true}
}

// databaseOpens refuses one that is due for migration, since an older version may be serving from it.
// It makes none, or a later export or backup in the wrong folder would succeed.
func (d Doctor) databaseOpens(ctx context.Context) (opens, absent bool) {
	db, err := store.Open(ctx, d.database())
	if err == nil {
		err = db.Close()
	}
	if errors.Is(err, store.ErrNoData) && d.Settings.DatabaseURL == "" {
		err = cmp.Or(checkWritable(d.Settings.DataDir), err)
	}
	switch {
	case errors.Is(err, store.ErrNoData):
		d.note(Skipped, "database", fmt.Sprintf("there is none yet in %s; `larkgate serve` makes it. If you have one, run this where that runs", d.database()), "")
		return false, true
	case errors.Is(err, store.ErrNewer):
		d.note(Failure, "database", err.Error(), "install that version, or restore a backup from before the upgrade into an empty database")
	case errors.Is(err, store.ErrMoved):
		d.note(Failure, "database", err.Error(), "put database_url in the settings file, so that every command has it")
	case err != nil && d.Settings.DatabaseURL != "":
		d.note(Failure, "database", err.Error(), "check LARKGATE_DATABASE_URL: the server must run, and the database must exist and be owned by the URL's user")
	case err != nil:
		d.note(Failure, "database", err.Error(), "check LARKGATE_DATA_DIR: this user must own the folder and its files")
	case db.Format.Stored != 0 && db.Format.Stored < db.Format.Known:
		d.note(Warning, "database", fmt.Sprintf("it has format %d, which this larkgate would migrate to %d", db.Format.Stored, db.Format.Known),
			"take a backup, stop every instance, and run `larkgate serve`")
	default:
		return true, false
	}
	return false, false
}

// checkWritable tries a folder or, if that is still to be made, the nearest one above it.
func checkWritable(dir string) error {
	probe, err := os.MkdirTemp(dir, ".doctor-")
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return checkWritable(parent)
	}
	if err != nil {
		return err
	}
	return os.Remove(probe)
}

func (d Doctor) checkDatabase(ctx context.Context, a *App, m project.Snapshot, readErr error) {
	backlogs, err := a.Store.Backlogs(ctx)
	switch err = errors.Join(err, a.Store.Write(ctx, func(tx *store.Tx) error { return tx.SetValue(ctx, "doctor/write", "ok") })); {
	case err != nil:
		d.note(Failure, "database", err.Error(), fmt.Sprintf("give larkgate's user the right to write to %s, and room on its disk", d.database()))
	case readErr != nil:
		d.note(Failure, "database", readErr.Error(), "if its data is damaged, restore the latest backup into an empty database")
	default:
		d.note(Sound, "database", fmt.Sprintf("%s takes writes (projects: %d)", d.database(), len(m.Libraries)), "")
	}
	for _, b := range backlogs {
		if b.Dead > 0 {
			d.note(Warning, "database", fmt.Sprintf("%d jobs of the %s queue were set aside", b.Dead, b.Queue), "see why, and try them again, in the console")
		}
	}
}

func (d Doctor) checkQuota(ctx context.Context, a *App) {
	if a.quota.limit > 0 && a.Tally(ctx) == nil {
		if used := fmt.Sprintf("%d of %d calls used this month", a.quota.used.Load(), a.quota.limit); a.thrifty() {
			d.note(Warning, "quota", used, "raise LARKGATE_MONTHLY_QUOTA if the plan allows; until then streaming and polling are off")
		} else {
			d.note(Sound, "quota", used, "")
		}
	}
}

func (d Doctor) checkWorkspaceFile() {
	if d.Settings.Workspace == "" {
		return
	}
	if _, err := files.Read(d.Settings.Workspace); err != nil {
		d.note(Failure, "workspace", err.Error(), "mend the file or LARKGATE_WORKSPACE, since `larkgate serve` imports it at each start")
	} else {
		d.note(Sound, "workspace", d.Settings.Workspace+" can be read", "")
	}
}
