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
	"larkgate/internal/project/files"
	"larkgate/internal/replay"
	"larkgate/internal/replay/trial"
	"larkgate/internal/sim/demo"
	"larkgate/internal/text/textfile"
	"larkgate/render"
	"larkgate/render/phrase"
)

func (sys System) replay() *cobra.Command {
	cmd := &cobra.Command{
		Use: "replay CASES.jsonl", Short: "Run conversations through the real pipeline, on a throwaway store",
		Long: "Run conversations through the real pipeline, on a throwaway store.\nThe file - is standard input. Without --workspace, the demo's sample team is used.",
		Args: takes(1, 1),
	}
	addNowFlag(cmd)
	file := cmd.Flags().String("report", "", "also write an HTML report to this file, with each case's baseline beside its result")
	lang := cmd.Flags().String("report-lang", "zh", "the report's language: zh or en")
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		report := console.Report{Lang: phrase.Lang(*lang), At: time.Now(), Version: version()}
		if report.Lang != phrase.Chinese && report.Lang != phrase.English {
			return fmt.Errorf("--report-lang: %q is neither zh nor en", *lang)
		}
		suite, err := sys.readSuite(in)
		if err != nil {
			return err
		}
		parts, err := app.LoadParts(in.settings)
		if err != nil {
			return err
		}
		runner := app.NewRunner(app.Options{Settings: in.settings, Parts: parts, Log: in.log})
		runner.Workspace, runner.Now = suite.Workspace, suite.Now
		if *file == "" {
			return sys.play(ctx, runner, suite.Cases, func(replay.Comparison) {})
		}
		if same(*file, in.args[0]) || same(*file, in.settings.Workspace) {
			return fmt.Errorf("--report: %s is one of the inputs; name another file", *file)
		}
		played := sys.play(ctx, runner, suite.Cases, func(c replay.Comparison) { report.Cases = append(report.Cases, c) })
		if played != nil && !errors.Is(played, errMismatch) {
			return played
		}
		return cmp.Or(writeReport(*file, parts.Wording, report), played)
	})
}

func (sys System) tryModel() *cobra.Command {
	cmd := &cobra.Command{
		Use: "try-model [CASES.jsonl]", Short: "Judge the configured model on conversations, a diagnosis and a streamed answer",
		Long: "Judge the configured model on conversations, a diagnosis and a streamed answer. Feishu is never contacted.\n" +
			"Without a file it plays a built-in set, model-written and model-labelled, on the demo's sample team.",
		Args: takes(0, 1),
	}
	addNowFlag(cmd)
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		suite, err := sys.suiteToTry(in)
		if err != nil {
			return err
		}
		played := 0
		report, err := trial.Trial{Settings: in.settings, Suite: suite, BuiltIn: len(in.args) == 0, Log: in.log, Scored: func(c replay.Case, results []replay.Result) {
			played++
			sys.notef("[%d/%d] %s: %s\n", played, len(suite.Cases), c.ID, c.Class(results))
			for _, mismatch := range c.Mismatches(results) {
				sys.notef("    %s\n", mismatch)
			}
		}}.Run(ctx)
		sys.printf("%s", report)
		return err
	})
}

func (sys System) suiteToTry(in invocation) (replay.Suite, error) {
	if len(in.args) > 0 {
		return sys.readSuite(in)
	}
	// Only the flags are refused: an installation's own LARKGATE_WORKSPACE is not meant for this.
	if in.Flags().Changed("workspace") || in.Flags().Changed("now") {
		return replay.Suite{}, errors.New("--workspace and --now need a file of cases: the built-in ones have their own team and time")
	}
	return trial.Sample()
}

func addNowFlag(cmd *cobra.Command) {
	cmd.Flags().String("now", "", "the time, such as 2026-12-23T10:00:00+08:00 (default the present)")
}

// readSuite reads the cases that the first argument names, with the workspace and the time that they start from.
func (sys System) readSuite(in invocation) (suite replay.Suite, err error) {
	suite.Now = time.Now()
	if at := in.Flag("now").Value.String(); at != "" {
		suite.Now, err = time.Parse(time.RFC3339, at)
		if err != nil {
			return suite, fmt.Errorf("--now: %q is not a time such as 2026-12-23T10:00:00+08:00", at)
		}
	}
	suite.Cases, err = sys.readCases(in.args[0])
	if err != nil {
		return suite, fmt.Errorf("%s: %w", in.args[0], err)
	}
	if path := in.settings.Workspace; path != "" {
		suite.Workspace, err = files.Read(path)
	} else {
		suite.Workspace, err = demo.Team(suite.Now)
	}
	return suite, err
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

func same(path, other string) bool {
	a, errA := os.Stat(path)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

func writeReport(path string, texts *render.Catalog, report console.Report) error {
	var page bytes.Buffer
	err := console.WriteReport(&page, texts, report)
	if err == nil {
		err = os.WriteFile(path, page.Bytes(), 0o600)
	}
	if err != nil {
		return fmt.Errorf("--report: %w", err)
	}
	return nil
}

func (sys System) play(ctx context.Context, runner replay.Runner, cases []replay.Case, played func(replay.Comparison)) error {
	encoder := json.NewEncoder(sys.Out)
	encoder.SetEscapeHTML(false)
	score := replay.Score{}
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
		comparison := runner.Compare(ctx, c, results)
		if comparison.Finding == replay.Broken {
			return errors.New(comparison.Failure)
		}
		played(comparison)
		class, faults := c.Class(results), comparison.Mismatches
		if comparison.Finding == replay.Behaviour && len(faults) == 0 {
			class = replay.Wrong
			for _, change := range comparison.Changes {
				faults = append(faults, change.String())
			}
		}
		score.Add(c, class)
		for _, fault := range faults {
			sys.notef("%s (%s), %s\n", c.ID, class, fault)
		}
	}
	sys.notef("%s", score)
	if score.Total().Missed() > 0 {
		return errMismatch
	}
	return nil
}
