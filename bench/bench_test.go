//go:build linux

// Package bench measures the built program beside a stateless echo bot:
//
//	go test ./bench -bench . -timeout 30m
//
// docs/performance.md explains the figures.
package bench

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/testenv"
)

var (
	requests = flag.Int("requests", 10_000, "requests in a round")
	rounds   = flag.Int("rounds", 3, "rounds, of which the median is reported")
	history  = flag.Int("history", 100_000, "messages stored before the second measurement; 0 skips it")
	paced    = flag.Duration("paced", 5*time.Second, "how long each latency is measured; 0 skips them")
	rate     = flag.Int("rate", 200, "messages or clicks a second while latency is measured")
	profiles = flag.String("profiles", "", "a folder for CPU profiles of each store's first replies and clicks")
)

const (
	people      = 100
	connections = 32
)

func BenchmarkEmbedded(b *testing.B) { measure(b, nil) }

func BenchmarkPostgresAndRedis(b *testing.B) {
	postgres, redis := testenv.NewPostgres(b), testenv.NewRedis(b)
	measure(b, []string{"LARKGATE_DATABASE_URL=" + postgres.Database(b), "LARKGATE_REDIS_URL=" + redis.URL}, postgres.PID(), redis.PID())
}

// measure runs one gateway from an empty store to a long history.
func measure(b *testing.B, settings []string, servers ...int) {
	overlay := map[string]string{}
	if *profiles != "" {
		source, err := os.ReadFile("testdata/profile.go")
		require.NoError(b, err)
		overlay["profile.go"] = string(source)
	}
	f := newFeishu(b)
	baseline := launch(b, f, testenv.Build(b, "./bench/baseline", nil), nil)
	program := testenv.Build(b, ".", overlay)
	fmt.Printf("\n%s\n", b.Name())

	// Linux caches a file that the linker has just written in larger pieces, and counts each piece whole.
	linked := launch(b, f, program, settings)
	idleRow("memory, idle, just linked", linked)
	linked.Kill()
	gateway := launch(b, f, installed(b, program), settings)
	gateway.servers = servers
	syscall.Sync() // or the first commits would wait for the programs to reach the disk
	idleRow("memory, idle, installed", gateway)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(compare(b, f, baseline, gateway), "of-baseline")
	if *history > 0 {
		var resident []float64
		for gateway.answered < *history {
			gateway.flood(b, f)
			resident = append(resident, gateway.memory("VmRSS"))
		}
		row("memory after each further round", "%.0f MB", resident)
		fmt.Printf("with %d messages stored\n", gateway.answered)
		b.ReportMetric(compare(b, f, baseline, gateway), "of-baseline-later")
	}
}

func installed(b *testing.B, program string) string {
	path := program + "-installed"
	require.NoError(b, exec.CommandContext(b.Context(), "install", program, path).Run())
	return path
}

func idleRow(name string, t *target) {
	time.Sleep(2 * time.Second)
	row(name, "%.0f MB, of which %.0f MB are pages of the program's file", t.memory("VmRSS"), t.memory("RssFile"))
}

// compare prints the figures, and returns the gateway's share of the baseline's
// speed. The two take turns, so that both meet the same machine.
func compare(b *testing.B, f *feishu, baseline, gateway *target) float64 {
	var theirs, ours []round
	var shares []float64
	for i := range *rounds {
		theirs = append(theirs, baseline.flood(b, f))
		finish := gateway.profile(b, "replies")
		ours = append(ours, gateway.flood(b, f))
		finish()
		shares = append(shares, ours[i].perSecond/theirs[i].perSecond)
	}
	row("baseline", "%s", median(theirs))
	row("larkgate", "%s", median(ours))
	share := percentile(shares, 50)
	row("share of the baseline", "%.2f, the median of %.2f", share, shares)
	if *paced > 0 {
		syscall.Sync() // or the kernel would write out the floods' pages in the middle of it
		acks, replies := gateway.converse(b, f)
		for _, latency := range []struct {
			name    string
			samples []time.Duration
		}{{"acknowledgement", acks}, {"message to reply", replies}, {"card click", gateway.click(b, f)}} {
			row(latency.name, "p50 %.1f ms, p99 %.1f ms", percentile(latency.samples, 50).Seconds()*1000, percentile(latency.samples, 99).Seconds()*1000)
		}
	}
	row("memory, peak so far", "%.0f MB", gateway.memory("VmHWM"))
	return share
}

func row(name, format string, args ...any) {
	fmt.Printf("  %-32s %s\n", name, fmt.Sprintf(format, args...))
}

func percentile[T float64 | time.Duration](samples []T, p int) T {
	return slices.Sorted(slices.Values(samples))[(len(samples)*p+99)/100-1]
}

// round is what one flood of requests measured.
type round struct {
	perSecond float64
	// own and servers are CPU time for each reply.
	own, servers time.Duration
}

func (r round) String() string {
	return fmt.Sprintf("%.0f replies/s; CPU for each: %d µs, and %d µs in servers", r.perSecond, r.own.Microseconds(), r.servers.Microseconds())
}

func median(all []round) round {
	return slices.SortedFunc(slices.Values(all), func(a, b round) int { return int(a.perSecond - b.perSecond) })[(len(all)-1)/2]
}
