package app

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"larkgate/config"
	"larkgate/internal/diagnosis"
	"larkgate/internal/diagnosis/runner"
	"larkgate/internal/diagnosis/sources"
	"larkgate/internal/fetch"
	"larkgate/internal/llm"
	"larkgate/internal/project"
	"larkgate/internal/signal/intake"
	"larkgate/internal/store"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
)

// wireEvidence adds the model, signals and investigations.
func (a *App) wireEvidence() error {
	o, s := a.options, a.options.Settings
	web := fetch.NewWeb(s.FetchAllow.Values(), s.SearchURL)
	a.Bot.Web, a.Bot.Searches, a.Bot.Diagnosis = web, s.SearchURL != "", policyOf(s.Diagnosis)

	investigator := &runner.Runner{
		Snapshots: a.snapshots, Store: txn.As(a.transactions(), func(tx transaction) runner.Tx { return tx }),
		Tools: a.tools, Wording: a.Bot.Wording, Sources: map[project.ID]runner.Sources{}, Log: o.Log,
	}
	a.investigator = investigator
	for id, e := range s.Diagnosis.Projects {
		database, err := a.openDatabase(project.ID(id), e.Database)
		if err != nil {
			return fmt.Errorf("diagnosis.projects.%d.database in larkgate.yaml: %w", id, err)
		}
		investigator.Sources[project.ID(id)] = runner.Sources{Documents: e.Documents, Logs: e.Logs, Database: database}
	}
	if model := a.model(); model != nil {
		a.Bot.Model, investigator.Model = model, model
	}

	a.Intake = &intake.Service{
		Snapshots: a.snapshots, Store: txn.As(a.transactions(), func(tx transaction) intake.Tx { return tx }),
		Wording: a.Bot.Wording, Web: web.Client, Keep: time.Duration(cmp.Or(s.SignalDays, 30)) * 24 * time.Hour, Log: o.Log,
	}
	feeds := intake.Feeds{Service: a.Intake}
	a.chores = append(a.chores, a.every(time.Minute, feeds.Schedule), a.every(sweepEvery, a.Intake.PostDigests), a.every(pruneEvery, a.Intake.Forget))
	return nil
}

func policyOf(d config.Diagnosis) diagnosis.Policy {
	return diagnosis.Policy{
		MaxNoGain: orZero(d.MaxNoGain), MaxErrors: orZero(d.MaxProtocolErrors), MaxCalls: orZero(d.MaxToolCalls),
		MaxTokens: int64(orZero(d.MaxTokens)), Timeout: orZero(d.Timeout),
	}
}

func orZero[T any](value *T) T { return *cmp.Or(value, new(T)) }

func (a *App) openDatabase(id project.ID, settings *config.Database) (*sources.SQL, error) {
	if settings == nil {
		return nil, nil
	}
	database := &sources.SQL{Project: id, Timeout: settings.Timeout}
	for _, q := range settings.Queries {
		database.Queries = append(database.Queries, sources.Query(q))
	}
	if err := database.Open(settings.URL); err != nil {
		return nil, err
	}
	a.closers = append(a.closers, database)
	return database, nil
}

// ModelOptions returns what the settings say of the model.
func ModelOptions(s config.Settings) llm.Options {
	return llm.Options{BaseURL: s.LLMBaseURL, APIKey: s.LLMAPIKey, Model: s.LLMModel, Timeout: s.LLMTimeout, Context: s.LLMContext, ExtraBody: s.LLMExtraBody}
}

// model returns the gateway's model, or nil if it has none.
func (a *App) model() *llm.Model {
	if a.options.Model != nil || a.options.Settings.LLMBaseURL == "" {
		return a.options.Model
	}
	o := ModelOptions(a.options.Settings)
	o.Observe, o.Gate = a.meter, a.Bot.Gates.Model
	return llm.New(o)
}

// meter enters a model call in the token ledger, even one that was cut short.
func (a *App) meter(ctx context.Context, made llm.Call) {
	a.metrics.countTokens(made.Tokens.Prompt, made.Tokens.Completion)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	call := trace.ModelCall{Purpose: made.Purpose, Tokens: made.Tokens, At: a.options.Clock()}
	if err := a.Store.Write(ctx, func(tx *store.Tx) error { return tx.AddModelCall(ctx, call) }); err != nil {
		a.options.Log.Error("model call not entered in the token ledger", "turn", made.Turn, "error", err)
	}
}
