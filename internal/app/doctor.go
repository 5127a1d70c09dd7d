package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"larkgate/internal/feishu"
	"larkgate/internal/handoff"
	"larkgate/internal/intent"
	"larkgate/internal/project"
)

// Health is how one check came out.
type Health string

// A warning is of something that the gateway can run without.
const (
	Sound   Health = "ok"
	Skipped Health = "skip"
	Warning Health = "warn"
	Failure Health = "FAIL"
)

// Finding is one check's result. Every warning and failure names its fix.
type Finding struct {
	Health             Health
	Subject, What, Fix string
}

// Doctor checks a set-up.
type Doctor struct {
	Options
	// Click, if set, has a test card sent.
	Click  *ClickTest
	Report func(Finding)
}

func (d Doctor) note(health Health, subject, what, fix string) {
	d.Report(Finding{health, subject, what, fix})
}

// Examine makes every check that an earlier failure leaves possible.
func (d Doctor) Examine(ctx context.Context) {
	s := d.Settings
	opens, absent := d.databaseOpens(ctx)
	if !opens { // the other checks go on with an empty one
		scratch, err := os.MkdirTemp("", "larkgate-doctor-")
		if err != nil {
			d.note(Failure, "start-up", err.Error(), "set TMPDIR to a folder that this user can write to, and run this again for the other checks")
			return
		}
		defer os.RemoveAll(scratch)
		d.Settings.DatabaseURL, d.Settings.DataDir = "", scratch
	}
	a, err := New(ctx, d.Options)
	if err != nil {
		d.note(Failure, "start-up", err.Error(), "mend the setting that this names, and run this again for the other checks")
		client := feishu.NewClient(feishu.App{ID: s.AppID, Secret: s.AppSecret, BaseURL: s.BaseURL()}, d.Log, time.Now, func(string) {})
		d.checkApp(ctx, client)
		return
	}
	defer a.Close()
	m, err := a.Bot.Begin(ctx)
	if opens {
		d.checkDatabase(ctx, a, m, err)
		d.checkQuota(ctx, a)
	}
	d.checkWorkspaceFile()
	readable := (opens || absent) && err == nil
	d.checkRedis(ctx, a)
	if d.checkApp(ctx, a.feishu) && readable {
		d.checkClick(ctx, a, m)
	}
	d.checkModel(ctx, a)
	d.checkTools(ctx, a)
	d.checkRelays(ctx, a)
	if !readable {
		d.note(Skipped, "projects", "their roles, the quota and the card click need the database", "")
		return
	}
	d.checkToolUsers(a, m)
	d.checkRelayUsers(a, m)
	d.checkRoles(m)
}

// checkApp reports whether the bot can send.
func (d Doctor) checkApp(ctx context.Context, client *feishu.Client) bool {
	s := d.Settings
	if err := s.CheckServing(); err != nil {
		d.note(Failure, "credentials", err.Error(), "run `larkgate init`, or set what this names")
		if s.AppID == "" || s.AppSecret == "" {
			return false
		}
	}
	err := client.Authenticate(ctx)
	if err != nil && !errors.Is(err, feishu.ErrCredentials) {
		d.note(Failure, "domain", err.Error(), "set LARKGATE_DOMAIN to feishu or lark, and let this machine reach "+s.BaseURL()+" (HTTPS_PROXY is honoured)")
		return false
	}
	d.note(Sound, "domain", s.BaseURL()+" answers", "")
	if err != nil {
		d.note(Failure, "credentials", err.Error(), "copy LARKGATE_APP_ID and LARKGATE_APP_SECRET from Credentials in the developer console; a Lark app needs LARKGATE_DOMAIN=lark")
		return false
	}
	d.note(Sound, "credentials", s.AppID+" is accepted", "")
	d.checkClock(client.ClockLead())
	self, err := client.Self(ctx)
	if err != nil {
		d.note(Failure, "bot", err.Error(), feishu.Fix(err))
	} else {
		d.note(Sound, "bot", "its open ID is "+string(self), "")
	}
	d.checkScopes(ctx, client)
	return err == nil
}

func (d Doctor) checkClock(feishuLead time.Duration) {
	const fix = "turn on time synchronisation, as with `timedatectl set-ntp true`; until then reminders and deadlines are off by as much"
	switch off := feishuLead.Abs().Round(time.Second); {
	case off <= intent.ClockSkew:
		d.note(Sound, "clock", "it agrees with Feishu's", "")
	case feishuLead < 0:
		d.note(Warning, "clock", fmt.Sprintf("it is about %s ahead of Feishu's", off), fix)
	default:
		d.note(Warning, "clock", fmt.Sprintf("it is about %s behind Feishu's", off), fix)
	}
}

func (d Doctor) checkScopes(ctx context.Context, client *feishu.Client) {
	const grant = "grant %s under Permissions in the developer console, and publish a version"
	standing, err := client.Setup(ctx)
	if err != nil {
		d.note(Warning, "scopes", "they could not be listed: "+err.Error(), fmt.Sprintf(grant, "application:application:self_manage"))
		return
	}
	for _, scope := range standing.Lacks() {
		health := Warning
		if scope.Essential {
			health = Failure
		}
		d.note(health, "scopes", "one is missing, for "+scope.For, fmt.Sprintf(grant, scope.Name))
	}
	if optional := feishu.GroupMessages; !standing.Grants(optional) {
		d.note(Skipped, "scopes", "the optional "+optional.Name+" is not granted, which rules out "+optional.For, "")
	}
	switch {
	case standing.Published == "":
		d.note(Warning, "scopes", "the app has no published version", "publish one under Version Management")
	case standing.Pending != "":
		d.note(Warning, "scopes", "a newer version is not in use yet", "have your organisation's admin approve it")
	case len(standing.Lacks()) == 0:
		d.note(Sound, "scopes", fmt.Sprintf("all %d are granted", len(feishu.Scopes)), "")
	}
}

func (d Doctor) checkTools(ctx context.Context, a *App) {
	checks := a.CheckTools(ctx)
	if len(checks) == 0 {
		d.note(Skipped, "tools", "none is set", "")
	}
	for _, check := range checks {
		if check.Err != nil {
			d.note(Failure, "tools", check.Name+": "+check.Err.Error(), check.Fix)
		} else {
			d.note(Sound, "tools", check.Name+": "+cmp.Or(check.Note, "it answers"), "")
		}
	}
}

// checkToolUsers catches a mistyped role, which would only ever refuse people.
func (d Doctor) checkToolUsers(a *App, m project.Snapshot) {
	for _, tool := range a.tools {
		for _, role := range tool.Roles {
			if !slices.ContainsFunc(m.Libraries, func(library *project.Library) bool { return len(library.Roles[role]) > 0 }) {
				d.note(Warning, "tools", fmt.Sprintf("%s: nobody holds its role %q", tool.Name, role), "correct the tool's roles in larkgate.yaml, or give someone that role")
			}
		}
	}
}

func (d Doctor) checkRoles(m project.Snapshot) {
	for _, id := range unknownOwners(m) {
		d.note(Failure, "owners", fmt.Sprintf("%q is nobody", id), "give open IDs in LARKGATE_OWNERS, which start with ou_, or unset it to get a /claim code")
	}
	if len(owners(m)) == 0 {
		d.note(Warning, "owners", "the installation has none", "set LARKGATE_OWNERS, or send the bot the /claim code that `larkgate serve` prints")
	}
	for _, library := range m.Libraries {
		if library.Archived {
			continue
		}
		subject, findings := fmt.Sprintf("project %d", library.ID), 0
		gap := func(health Health, what, fix string) {
			findings++
			d.note(health, subject, library.Name+": "+what, fix)
		}
		if len(m.People.Present(library.Roles[project.Admin])) == 0 {
			gap(Failure, "it has no admin", "have an owner give someone the role admin")
		}
		for _, role := range handoff.Unstaffed(library, m.People) {
			gap(Warning, "nobody holds "+string(role)+", so messages for it cannot be sent", "have an admin give someone the role "+string(role))
		}
		var unreachable []string
		for _, id := range m.People.Present(library.Members()) {
			if person, _ := m.People.Get(id); person.OpenID == "" && !person.Agent {
				unreachable = append(unreachable, string(id))
			}
		}
		if len(unreachable) > 0 {
			gap(Warning, "the bot cannot write to "+strings.Join(unreachable, ", "), "give each an open_id in the workspace file, and import it again")
		}
		if findings == 0 {
			d.note(Sound, subject, library.Name+": its roles are filled", "")
		}
	}
}
