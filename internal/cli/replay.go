package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"larkgate/internal/app"
	"larkgate/internal/console"
	"larkgate/internal/demo"
	"larkgate/internal/phrase"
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
	file := cmd.Flags().String("report", "", "also write an HTML report to this file, with each case's baseline beside its result")
	lang := cmd.Flags().String("report-lang", "zh", "the report's language: zh or en")
	return sys.configured(cmd, func(ctx context.Context, in invocation) (err error) {
		now := time.Now()
		if *at != "" {
			if now, err = time.Parse(time.RFC3339, *at); err != nil {
				return fmt.Errorf("--now: %q is not a time such as 2026-12-23T10:00:00+08:00", *at)
			}
		}
		report := console.Report{Lang: phrase.Lang(*lang), At: time.Now(), Version: version()}
		if report.Lang != phrase.Chinese && report.Lang != phrase.English {
			return fmt.Errorf("--report-lang: %q is neither zh nor en", *lang)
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
		if *file == "" {
			return sys.play(ctx, runner, cases, func(replay.Case, []replay.Result) {})
		}
		if same(*file, in.args[0]) || same(*file, in.settings.Workspace) {
			return fmt.Errorf("--report: %s is one of the inputs; name another file", *file)
		}
		played := sys.play(ctx, runner, cases, func(c replay.Case, results []replay.Result) {
			report.Cases = append(report.Cases, runner.Compare(ctx, c, results))
		})
		if played != nil && !errors.Is(played, errMismatch) {
			return played
		}
		return cmp.Or(writeReport(*file, report), played)
	})
}

func same(path, other string) bool {
	a, errA := os.Stat(path)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

func writeReport(path string, report console.Report) error {
	var page bytes.Buffer
	err := console.WriteReport(&page, report)
	if err == nil {
		err = os.WriteFile(path, page.Bytes(), 0o600)
	}
	if err != nil {
		return fmt.Errorf("--report: %w", err)
	}
	return nil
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

func (sys System) play(ctx context.Context, runner replay.Runner, cases []replay.Case, played func(replay.Case, []replay.Result)) error {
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
		played(c, results)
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
