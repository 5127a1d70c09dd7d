package cli

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"larkgate/internal/app"
	"larkgate/internal/chat"
)

func (sys System) doctor() *cobra.Command {
	cmd := &cobra.Command{Use: "doctor", Short: "Check the set-up, and name the fix for each failure", Args: takes(0, 0)}
	click := cmd.Flags().Bool("click", sys.Terminal, "send a card and wait for its button to be pressed (the default in a terminal)")
	to := cmd.Flags().String("to", "", "the open ID to send that card to, if not an owner's")
	wait := cmd.Flags().Duration("wait", time.Minute, "how long to wait for the click")
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		failures := 0
		doctor := app.Doctor{Options: app.Options{Settings: in.settings, Log: slog.New(slog.DiscardHandler)}, Report: func(f app.Finding) {
			const indent = "\n                   "
			sys.printf("%-5s %-12s %s\n", f.Health, f.Subject, strings.ReplaceAll(f.What, "\n", indent))
			if f.Fix != "" {
				sys.printf("%sFix: %s.\n", indent[1:], f.Fix)
			}
			if f.Health == app.Failure {
				failures++
			}
		}}
		if *click || *to != "" {
			doctor.Click = &app.ClickTest{To: chat.OpenID(*to), Wait: *wait}
		}
		doctor.Examine(ctx)
		if failures > 0 {
			return fmt.Errorf("%d of the checks failed", failures)
		}
		return nil
	})
}
