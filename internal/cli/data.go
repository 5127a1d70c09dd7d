package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"larkgate/internal/app"
	"larkgate/internal/console"
	"larkgate/internal/project/files"
	"larkgate/internal/store"
)

func (sys System) export() *cobra.Command {
	cmd := &cobra.Command{Use: "export", Short: "Print the stored workspace as JSON", Args: takes(0, 0)}
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		return in.withApp(ctx, app.Options{Existing: true}, func(gateway *app.App) error {
			stored, err := gateway.Store.Workspace(ctx)
			if err != nil {
				return err
			}
			if err := keepPrivate(sys.Out); err != nil {
				in.log.Warn("other users may be able to read the exported file", "error", err)
			}
			overrides, err := console.StoredWording(ctx, gateway.ConsoleStore())
			if err != nil {
				return err
			}
			file := files.Export(stored)
			file.AddWording(overrides)
			if err := gateway.Importer().Store.Read(ctx, func(tx files.Tx) error { return file.AddDiscussion(ctx, tx) }); err != nil {
				return err
			}
			data := file.JSON()
			if err := files.CheckSize(data); err != nil {
				in.log.Warn("import will not read this file as it is; backup has no such limit", "cause", err)
			}
			_, err = io.WriteString(sys.Out, data)
			return err
		})
	})
}

// keepPrivate closes to other users a file that the shell has opened for the output.
func keepPrivate(out io.Writer) error {
	file, isFile := out.(*os.File)
	if !isFile {
		return nil
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	return file.Chmod(info.Mode().Perm() & 0o700)
}

func (in invocation) storeOptions() store.Options {
	return store.Options{URL: in.settings.DatabaseURL, Dir: in.settings.DataDir}
}

func amount(c store.Copied) string { return fmt.Sprintf("%d rows (projects: %d)", c.Rows, c.Projects) }

func (sys System) backup() *cobra.Command {
	cmd := &cobra.Command{Use: "backup FILE", Short: "Write everything stored to a new file; works while serving", Args: takes(1, 1)}
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		copied, err := store.Backup(ctx, in.storeOptions(), in.args[0])
		if err != nil {
			return fmt.Errorf("no backup was written: %w", err)
		}
		sys.printf("Wrote %s from %s to %s. It holds people's messages: keep it private.\n", amount(copied), in.storeOptions(), in.args[0])
		if copied.Projects == 0 {
			in.log.Warn("the backup holds no project; check that this is the database that is served")
		}
		return nil
	})
}

func (sys System) restore() *cobra.Command {
	cmd := &cobra.Command{Use: "restore FILE", Short: "Fill an empty database, of either kind, from a backup", Args: takes(1, 1)}
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		copied, err := store.Restore(ctx, in.args[0], in.storeOptions())
		if err != nil {
			return fmt.Errorf("nothing was restored to %s: %w", in.storeOptions(), err)
		}
		sys.printf("Restored %s to %s.\n", amount(copied), in.storeOptions())
		return nil
	})
}

func (sys System) move() *cobra.Command {
	cmd := &cobra.Command{Use: "move", Short: "Copy the embedded database into the empty PostgreSQL one at --database-url", Args: takes(0, 0)}
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		if in.settings.DatabaseURL == "" {
			return errors.New("LARKGATE_DATABASE_URL: set it to the PostgreSQL database to move to")
		}
		copied, err := store.Move(ctx, in.settings.DataDir, in.settings.DatabaseURL)
		if err != nil {
			return fmt.Errorf("nothing was moved to %s: %w", in.storeOptions(), err)
		}
		sys.printf("Copied %s. Serve with LARKGATE_DATABASE_URL from now on; %s is no longer needed.\n", amount(copied), in.settings.DataDir)
		return nil
	})
}
