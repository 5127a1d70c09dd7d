package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"larkgate/internal/app"
	"larkgate/internal/demo"
	"larkgate/internal/replay"
	"larkgate/internal/textfile"
	"larkgate/internal/workspace"
)

func (sys System) replay() *cobra.Command {
	cmd := &cobra.Command{
		Use: "replay CASES.jsonl", Short: "Run conversations through the real pipeline, on a throwaway store",
		Long: "Run conversations through the real pipeline, on a throwaway store.\nThe file - is standard input. Without --workspace, the demo's sample team is used.",
		Args: cobra.ExactArgs(1),
	}
	at := cmd.Flags().String("now", "", "the time, such as 2026-12-23T10:00:00+08:00 (default the present)")
	return sys.configured(cmd, func(ctx context.Context, in invocation) (err error) {
		now := time.Now()
		if *at != "" {
			if now, err = time.Parse(time.RFC3339, *at); err != nil {
				return fmt.Errorf("--now: %q is not a time such as 2026-12-23T10:00:00+08:00", *at)
			}
		}
		cases, err := sys.readCases(in.args[0])
		if err != nil {
			return fmt.Errorf("%s: %w", in.args[0], err)
		}
		team, err := demo.Team(now)
		if path := in.settings.Workspace; path != "" {
			team, err = workspace.Read(path)
		}
		if err != nil {
			return err
		}
		parts, err := app.LoadParts(in.settings)
		if err != nil {
			return err
		}
		runner := app.NewRunner(in.settings, parts, in.log)
		runner.Workspace, runner.Now = team, now
		return sys.play(ctx, runner, cases)
	})
}

func (sys System) readCases(path string) ([]replay.Case, error) {
	read := func() ([]byte, error) { return textfile.Bytes(path) }
	if path == "-" {
		read = func() ([]byte, error) { return textfile.ReadAll(sys.In) }
	}
	data, err := read()
	if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	return replay.Parse(text)
}

func (sys System) play(ctx context.Context, runner replay.Runner, cases []replay.Case) error {
	encoder := json.NewEncoder(sys.Out)
	encoder.SetEscapeHTML(false)
	right := 0
	for _, c := range cases {
		results, err := runner.Run(ctx, c)
		if err == nil {
			err = encoder.Encode(struct {
				ID    string          `json:"id"`
				Turns []replay.Result `json:"turns"`
			}{c.ID, results})
		}
		if err != nil {
			return err
		}
		mismatches := c.Mismatches(results)
		for _, mismatch := range mismatches {
			sys.notef("%s, %s\n", c.ID, mismatch)
		}
		if len(mismatches) == 0 {
			right++
		}
	}
	sys.notef("%d of %d conversations as expected (%.1f%%)\n", right, len(cases), 100*float64(right)/float64(len(cases)))
	if right < len(cases) {
		return errMismatch
	}
	return nil
}
