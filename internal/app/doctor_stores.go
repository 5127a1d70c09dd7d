package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"larkgate/internal/store"
	"larkgate/internal/work"
)

// databaseOpens migrates nothing: an older version may be serving from it.
func (d Doctor) databaseOpens(ctx context.Context) bool {
	s := d.Settings
	db, err := store.Open(ctx, store.Options{URL: s.DatabaseURL, Dir: s.DataDir, KeepFormat: true})
	if err == nil {
		err = db.Close()
	}
	switch format, _ := errors.AsType[*store.FormatError](err); {
	case err == nil:
	case format == nil:
		d.note(Failure, "database", err.Error(), "mend "+storeSetting(s)+", or what it points to")
	case format.Stored < format.Known:
		d.note(Warning, "database", err.Error(), "take a backup with the old version, stop every instance, and run `larkgate serve`")
	default:
		d.note(Failure, "database", err.Error(), "install that version, or restore a backup from before the upgrade into an empty database")
	}
	return err == nil
}

func (d Doctor) checkDatabase(ctx context.Context, a *App, readErr error) {
	where := "PostgreSQL"
	if d.Settings.DatabaseURL == "" {
		where = "the embedded database in " + d.Settings.DataDir
	}
	backlogs, err := a.Store.Backlogs(ctx)
	if err = errors.Join(readErr, err, a.Store.Write(ctx, func(tx work.Tx) error { return tx.SetValue(ctx, "doctor/write", "ok") })); err != nil {
		d.note(Failure, "database", err.Error(), "give larkgate's user the right to write to "+where+", and room on its disk")
	} else {
		d.note(Sound, "database", where+" takes writes", "")
	}
	for _, b := range backlogs {
		if b.Dead > 0 {
			d.note(Warning, "database", fmt.Sprintf("%d jobs of the %s queue were set aside", b.Dead, b.Queue), "see why, and try them again, in the console")
		}
	}
}

func (d Doctor) checkRedis(ctx context.Context, a *App) {
	if a.redis == nil {
		d.note(Skipped, "redis", "none is set; several instances need one, to share their send budget", "")
	} else if err := a.redis.Set(ctx, "larkgate:doctor", "ok", time.Minute).Err(); err != nil {
		d.note(Failure, "redis", err.Error(), "start Redis, or mend LARKGATE_REDIS_URL")
	} else {
		d.note(Sound, "redis", "it takes writes", "")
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
