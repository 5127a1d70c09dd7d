package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"larkgate/internal/store"
)

func (in invocation) storeOptions() store.Options {
	return store.Options{URL: in.settings.DatabaseURL, Dir: in.settings.DataDir}
}

func (sys System) backup() *cobra.Command {
	cmd := &cobra.Command{Use: "backup FILE", Short: "Write everything stored to a new file; works while serving", Args: cobra.ExactArgs(1)}
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		rows, err := store.Backup(ctx, in.storeOptions(), in.args[0])
		if err != nil {
			return fmt.Errorf("no backup was written: %w", err)
		}
		sys.printf("Wrote %d rows to %s. It holds people's messages: keep it private.\n", rows, in.args[0])
		return nil
	})
}

func (sys System) restore() *cobra.Command {
	cmd := &cobra.Command{Use: "restore FILE", Short: "Fill an empty database, of either kind, from a backup", Args: cobra.ExactArgs(1)}
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		rows, err := store.Restore(ctx, in.args[0], in.storeOptions())
		if err != nil {
			return fmt.Errorf("nothing was restored: %w", err)
		}
		sys.printf("Restored %d rows.\n", rows)
		return nil
	})
}

func (sys System) move() *cobra.Command {
	cmd := &cobra.Command{Use: "move", Short: "Copy the embedded database into the empty PostgreSQL one at --database-url", Args: cobra.NoArgs}
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		if in.settings.DatabaseURL == "" {
			return errors.New("LARKGATE_DATABASE_URL: set it to the PostgreSQL database to move to")
		}
		rows, err := store.Move(ctx, in.settings.DataDir, in.settings.DatabaseURL)
		if err != nil {
			return fmt.Errorf("nothing was moved: %w", err)
		}
		sys.printf("Copied %d rows. Serve with LARKGATE_DATABASE_URL from now on; %s is no longer needed.\n", rows, in.settings.DataDir)
		return nil
	})
}
