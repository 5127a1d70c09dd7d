package app

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"larkgate/internal/action"
	"larkgate/internal/plan/rollout"
	"larkgate/internal/queue"
	"larkgate/internal/store"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
)

// metrics counts this process's turns and calls, and reads the rest from the
// database when it is scraped.
type metrics struct {
	store                         *store.DB
	quota                         *quota
	log                           *slog.Logger
	turns, calls, tokens, retries *prometheus.CounterVec
}

var (
	waitingDesc  = prometheus.NewDesc("larkgate_queue_waiting", "Jobs waiting in a queue.", []string{"queue"}, nil)
	ageDesc      = prometheus.NewDesc("larkgate_queue_age_seconds", "How long a queue's oldest job has waited.", []string{"queue"}, nil)
	deadDesc     = prometheus.NewDesc("larkgate_dead_letters", "Jobs set aside.", []string{"queue"}, nil)
	upDesc       = prometheus.NewDesc("larkgate_database_up", "Whether the database answered this scrape.", nil, nil)
	writableDesc = prometheus.NewDesc("larkgate_database_writable", "Whether the database takes this instance's writes.", nil, nil)
	refusedDesc  = prometheus.NewDesc("larkgate_database_writes_refused_total", "Writes that the database had no room for, or could not or would not store.", nil, nil)
	usedDesc     = prometheus.NewDesc("larkgate_quota_used", "Calls to Feishu this month, by all instances.", nil, nil)
	limitDesc    = prometheus.NewDesc("larkgate_quota_limit", "The monthly quota, if one is set.", nil, nil)
	batchDesc    = prometheus.NewDesc("larkgate_multi_step_plans_total", "Multi-step plans offered, adopted, abandoned, re-sent in pieces or shadowed.", []string{"project", "measure"}, nil)
)

func newMetrics(db *store.DB, q *quota, log *slog.Logger) *metrics {
	m := &metrics{
		store: db, quota: q, log: log,
		turns:   prometheus.NewCounterVec(prometheus.CounterOpts{Name: "larkgate_turns_total", Help: "Messages and clicks handled."}, []string{"level", "outcome"}),
		calls:   prometheus.NewCounterVec(prometheus.CounterOpts{Name: "larkgate_feishu_calls_total", Help: "Calls to Feishu's API."}, []string{"api"}),
		tokens:  prometheus.NewCounterVec(prometheus.CounterOpts{Name: "larkgate_model_tokens_total", Help: "Tokens that the model reported."}, []string{"kind"}),
		retries: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "larkgate_retries_total", Help: "Attempts at a job that failed."}, []string{"queue"}),
	}
	// A series that starts at its first event hides that event from rate().
	m.countTokens(0, 0)
	for _, name := range queue.Names {
		m.retries.WithLabelValues(string(name))
	}
	return m
}

// countTokens counts what one call to the model used.
func (m *metrics) countTokens(prompt, completion int64) {
	m.tokens.WithLabelValues("prompt").Add(float64(max(prompt, 0)))
	m.tokens.WithLabelValues("completion").Add(float64(max(completion, 0)))
}

func (m *metrics) countRetry(name queue.Name) { m.retries.WithLabelValues(string(name)).Inc() }

func (m *metrics) countTurn(t trace.Turn) {
	m.turns.WithLabelValues(t.Control.EffectiveLevel.String(), string(t.Outcome)).Inc()
	if m.log.Enabled(context.Background(), slog.LevelDebug) {
		m.log.Debug("turn", "turn", t.ID, "chat", t.Conversation.Key(), "person", t.Person, "intent", t.IntentName,
			"level", t.Control.EffectiveLevel.String(), "outcome", t.Outcome, "subject", t.Subject, "took", t.Took)
	}
}

func (m *metrics) handler(feishuLead func() time.Duration) http.Handler {
	clock := prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "larkgate_clock_ahead_seconds", Help: "How far this instance's clock is ahead of Feishu's."},
		func() float64 { return (-feishuLead()).Seconds() })
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.turns, m.calls, m.tokens, m.retries, clock, m,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

// Describe implements prometheus.Collector.
func (*metrics) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{waitingDesc, ageDesc, deadDesc, upDesc, writableDesc, refusedDesc, usedDesc, limitDesc, batchDesc} {
		out <- desc
	}
}

// Collect implements prometheus.Collector.
func (m *metrics) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	out <- prometheus.MustNewConstMetric(usedDesc, prometheus.GaugeValue, float64(m.quota.used.Load()))
	if m.quota.limit > 0 {
		out <- prometheus.MustNewConstMetric(limitDesc, prometheus.GaugeValue, float64(m.quota.limit))
	}
	health, writable := m.store.Health(), 0.0
	if health.Failure == nil {
		writable = 1
	}
	out <- prometheus.MustNewConstMetric(writableDesc, prometheus.GaugeValue, writable)
	out <- prometheus.MustNewConstMetric(refusedDesc, prometheus.CounterValue, float64(health.Refused))
	backlogs, err := m.store.Backlogs(ctx)
	if err != nil {
		m.log.Error("reading metrics from the database", "error", err)
		out <- prometheus.MustNewConstMetric(upDesc, prometheus.GaugeValue, 0)
		return
	}
	out <- prometheus.MustNewConstMetric(upDesc, prometheus.GaugeValue, 1)
	for _, name := range queue.Names {
		if !slices.ContainsFunc(backlogs, func(b store.Backlog) bool { return b.Queue == name }) {
			backlogs = append(backlogs, store.Backlog{Queue: name})
		}
	}
	for _, b := range backlogs {
		out <- prometheus.MustNewConstMetric(waitingDesc, prometheus.GaugeValue, float64(b.Waiting), string(b.Queue))
		out <- prometheus.MustNewConstMetric(ageDesc, prometheus.GaugeValue, b.Oldest.Seconds(), string(b.Queue))
		out <- prometheus.MustNewConstMetric(deadDesc, prometheus.GaugeValue, float64(b.Dead), string(b.Queue))
	}
	tallies, err := txn.Get(ctx, m.store, func(tx *store.Tx) (map[action.ProjectID]rollout.Tally, error) { return tx.Tallies(ctx) })
	if err != nil {
		m.log.Error("reading metrics from the database", "error", err)
	}
	for id, tally := range tallies {
		for measure, n := range tally {
			out <- prometheus.MustNewConstMetric(batchDesc, prometheus.CounterValue, float64(n), strconv.FormatInt(int64(id), 10), string(measure))
		}
	}
}
