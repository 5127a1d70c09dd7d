// Package cli holds the commands.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"larkgate/config"
	"larkgate/internal/app"
)

// System is the process's surroundings.
type System struct {
	In       io.Reader
	Out, Err io.Writer
	Env      func(string) string
	// Environ lists the variables, as NAME=value.
	Environ []string
	// Terminal is set when a person is watching.
	Terminal bool
}

// errMismatch ends a replay that ran, but not as expected.
var errMismatch = errors.New("some conversations did not go as expected")

// Run carries out a command line, and returns the exit status: 1 for a failure
// or a replay's mismatch, and 0 otherwise.
func Run(ctx context.Context, args []string, sys System) int {
	root := &cobra.Command{
		Use:          "larkgate",
		Short:        "A Feishu/Lark bot gateway that goes exactly as far as a person allows",
		SilenceUsage: true, SilenceErrors: true,
	}
	root.PersistentFlags().String("config", "", "the settings file (default larkgate.yaml)")
	root.AddCommand(sys.demo(), sys.initialise(), sys.doctor(), sys.serve(), sys.replay(), sys.tryModel(), sys.importer(), sys.export(), sys.backup(), sys.restore(), sys.move(), sys.agent(), &cobra.Command{
		Use: "version", Short: "Print the version", Args: takes(0, 0),
		Run: func(*cobra.Command, []string) { sys.printf("larkgate %s\n", version()) },
	})
	root.SetArgs(args)
	root.SetOut(sys.Out)
	root.SetErr(sys.Err)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errMismatch) {
		sys.notef("larkgate: %v\n", err)
	}
	return 1
}

// takes checks how many arguments a command is given, and answers a wrong number with its usage.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing; usage: %s", cmd.UseLine())
		case len(args) > most:
			return fmt.Errorf("%q is not expected; usage: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}

func (sys System) printf(format string, args ...any) { _, _ = fmt.Fprintf(sys.Out, format, args...) }
func (sys System) notef(format string, args ...any)  { _, _ = fmt.Fprintf(sys.Err, format, args...) }

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "development build"
}

// invocation is a command with its settings read.
type invocation struct {
	*cobra.Command
	args     []string
	sources  config.Sources
	settings config.Settings
	log      *slog.Logger
}

// configured gives a command a flag for every setting, and runs it with them.
func (sys System) configured(cmd *cobra.Command, run func(context.Context, invocation) error) *cobra.Command {
	flagOf := func(s config.Setting) string { return strings.ReplaceAll(s.Key, "_", "-") }
	for _, s := range config.All() {
		help := s.Help
		if s.Default != "" {
			help += " (default " + s.Default + ")"
		}
		cmd.Flags().String(flagOf(s), "", help)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		named := cmp.Or(cmd.Flag("config").Value.String(), sys.Env("LARKGATE_CONFIG"))
		from := config.Sources{Flags: map[string]string{}, Env: sys.Env, DotEnv: ".env", File: cmp.Or(named, "larkgate.yaml"), Named: named != "" && cmd.Annotations[writesSettings] == ""}
		for _, s := range config.All() {
			from.Flags[s.Key] = cmd.Flag(flagOf(s)).Value.String()
		}
		settings, err := config.Load(from)
		if err != nil {
			return err
		}
		log := sys.logger(settings)
		for name, meant := range from.UnknownVariables(sys.Environ) {
			log.Warn("this variable is no setting, and is ignored", "variable", name, "did_you_mean", meant)
		}
		return run(cmd.Context(), invocation{cmd, args, from, settings, log})
	}
	return cmd
}

func (sys System) logger(s config.Settings) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(sys.Err, options))
	}
	return slog.New(slog.NewTextHandler(sys.Err, options))
}

// withApp opens the stored gateway for the length of a command.
func (in invocation) withApp(ctx context.Context, o app.Options, use func(*app.App) error) error {
	o.Settings, o.Log = in.settings, in.log
	gateway, err := app.New(ctx, o)
	if err != nil {
		return err
	}
	return errors.Join(use(gateway), gateway.Close())
}
