package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"strings"
	"time"

	"github.com/skip2/go-qrcode"
	"github.com/spf13/cobra"

	"larkgate/config"
	"larkgate/internal/feishu"
)

// writesSettings marks a command whose settings file need not exist yet.
const writesSettings = "writes settings"

func (sys System) initialise() *cobra.Command {
	cmd := &cobra.Command{
		Use: "init", Short: "Create the Feishu app by QR code, or take an app's keys, and write the settings", Args: takes(0, 0),
		Long: "With no keys, init shows a QR code that creates an app with its scopes, events and card callback filled in.\n" +
			"With --app-id alone, the code adds them to that app. With LARKGATE_APP_SECRET too, init checks the keys and takes them.",
		Annotations: map[string]string{writesSettings: "yes"},
	}
	return sys.configured(cmd, func(ctx context.Context, in invocation) error {
		if info, err := os.Lstat(in.sources.File); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
			_ = os.Remove(in.sources.File) // an init that was killed leaves this; if it stays, the next line says so
		}
		// The file comes first: a new app's secret must have somewhere to go.
		file, err := os.OpenFile(in.sources.File, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s exists and was left as it is: edit it, or name a new file with --config", in.sources.File)
		} else if err != nil {
			return err
		}
		s, scanned := in.settings, in.settings.AppSecret == ""
		if scanned {
			err = sys.register(ctx, &s)
		} else {
			err = in.checkKeys(ctx)
		}
		if err != nil {
			return errors.Join(err, file.Close(), os.Remove(file.Name()))
		}
		_, err = file.Write(settingsFile(s, in.sources.Flags))
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
		sys.printf("Wrote %s. It holds the app's secret: keep it private.\n\n", file.Name())
		sys.nextSteps(s, scanned, in.Flag("config").Value.String())
		return nil
	})
}

// settingsFile holds the app's settings wherever they came from, and the others only if given as flags.
func settingsFile(s config.Settings, flags map[string]string) []byte {
	values := maps.Clone(flags)
	maps.Copy(values, map[string]string{
		"app_id": s.AppID, "app_secret": s.AppSecret, "domain": s.Domain, "transport": s.Transport,
		"verification_token": s.VerificationToken, "encrypt_key": s.EncryptKey, "owners": string(s.Owners),
	})
	return config.File(values)
}

func appOf(s config.Settings) feishu.App {
	return feishu.App{ID: s.AppID, Secret: s.AppSecret, BaseURL: s.BaseURL()}
}

func (sys System) register(ctx context.Context, s *config.Settings) error {
	registered, err := feishu.Register(ctx, appOf(*s), func(link string, life time.Duration) {
		if code, err := qrcode.New(link, qrcode.Low); err == nil { // else the link alone will do
			sys.printf("%s\n", code.ToSmallString(false))
		}
		sys.printf("Within %.0f minutes, scan this with Feishu or Lark, or open:\n\n%s\n\n", life.Minutes(), link)
	})
	s.AppID, s.AppSecret, s.Owners = registered.ID, registered.Secret, cmp.Or(s.Owners, config.List(registered.Owner))
	if registered.Lark && strings.EqualFold(s.Domain, "feishu") {
		s.Domain = "lark"
	}
	return err
}

func (in invocation) checkKeys(ctx context.Context) error {
	if err := in.settings.CheckServing(); err != nil {
		return err
	}
	client := feishu.NewClient(appOf(in.settings), in.log, time.Now, func(string) {})
	defer client.Close()
	if err := client.Authenticate(ctx); err != nil {
		return fmt.Errorf("%w: check LARKGATE_APP_ID, LARKGATE_APP_SECRET and LARKGATE_DOMAIN", err)
	}
	return nil
}

func (sys System) nextSteps(s config.Settings, scanned bool, named string) {
	run := func(command string) string {
		if named != "" {
			command += " --config " + named
		}
		return "Run `larkgate " + command + "`."
	}
	var steps []string
	if !scanned {
		scopes := "In the developer console, add the Bot capability and grant these scopes:"
		for _, scope := range feishu.Scopes {
			scopes += fmt.Sprintf("\n     %-38s for %s", scope.Name, scope.For)
		}
		steps = append(steps, scopes)
	}
	steps = append(steps, fmt.Sprintf("Decide whether to grant %s. It is sensitive, as it sends the app every message of its groups,\n"+
		"   but it is needed for %s.", feishu.GroupMessages.Name, feishu.GroupMessages.For))
	if s.CheckServing() != nil {
		steps = append(steps, "Copy the Encrypt Key from Events & Callbacks in the developer console to encrypt_key in the file.")
	}
	steps = append(steps, run("serve"))
	if !scanned || s.Transport == "webhook" {
		mode := "the long connection"
		if s.Transport == "webhook" {
			mode = cmp.Or(strings.TrimRight(s.PublicURL, "/"), "https://YOUR-HOST") + "/feishu/events"
		}
		steps = append(steps, fmt.Sprintf("Under Events & Callbacks, choose %s on both tabs.\n   Add the events %s,\n   and the callback %s.",
			mode, strings.Join(feishu.Events, ", "), strings.Join(feishu.Callbacks, ", ")))
	}
	steps = append(steps, "Put your team in the app's availability range, and publish a version.", run("doctor"))
	for i, step := range steps {
		sys.printf("%d. %s\n", i+1, step)
	}
}
