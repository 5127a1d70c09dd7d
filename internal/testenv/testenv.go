// Package testenv starts the real servers that tests need, on free loopback
// ports. A test whose server is not installed is skipped, or fails under CI=true.
package testenv

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // registers "pgx"
	"github.com/stretchr/testify/require"
)

// Program returns the path of the first of these programs that is installed.
// A name may be a glob.
func Program(t testing.TB, debianPackage string, names ...string) string {
	t.Helper()
	for _, name := range names {
		if matches, _ := filepath.Glob(name); len(matches) > 0 && filepath.IsAbs(name) {
			return matches[len(matches)-1]
		}
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed, and CI=true: install the package %s", names[len(names)-1], debianPackage)
	}
	t.Skipf("%s is not installed: install the package %s to run this test", names[len(names)-1], debianPackage)
	return ""
}

// FreePort returns a loopback port that nothing listens on.
func FreePort(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// Patience bounds every wait in a test. No passing test comes near it.
const Patience = 60 * time.Second

// Eventually waits until the condition holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(10 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "gave up waiting for %s", what)
	}
}

// Redis starts a server for one test, and returns its URL and a way to stop it early.
func Redis(t testing.TB) (url string, stop func()) {
	t.Helper()
	program, port := Program(t, "redis-server", "redis-server"), FreePort(t)
	ctx, cancel := context.WithCancel(context.Background())
	server := exec.CommandContext(ctx, program, "--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", t.TempDir())
	require.NoError(t, server.Start())
	stop = sync.OnceFunc(func() {
		cancel()
		_ = server.Wait() // it was killed
	})
	t.Cleanup(stop)
	Eventually(t, "Redis", func() bool {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", "127.0.0.1:"+port)
		return err == nil && conn.Close() == nil
	})
	return "redis://127.0.0.1:" + port, stop
}

// postgres is the one server that a package's tests share.
var postgres struct {
	sync.Mutex
	admin     *sql.DB
	dir, port string
	server    *exec.Cmd
}

// Main runs a package's tests, then stops the PostgreSQL server if they started one.
func Main(m *testing.M) int {
	code := m.Run()
	if postgres.server != nil {
		_ = postgres.admin.Close()
		_ = postgres.server.Process.Signal(os.Interrupt)
		_ = postgres.server.Wait()
	}
	_ = os.RemoveAll(postgres.dir)
	return code
}

// Postgres returns the URL of an empty database. The package's TestMain must call Main.
func Postgres(t testing.TB) string {
	t.Helper()
	initdb := Program(t, "postgresql", "/usr/lib/postgresql/*/bin/initdb", "initdb")
	postgres.Lock()
	defer postgres.Unlock()
	if postgres.server == nil {
		startPostgres(t, initdb)
	}
	name := "test_" + strings.ToLower(rand.Text())
	_, err := postgres.admin.ExecContext(t.Context(), "CREATE DATABASE "+name)
	require.NoError(t, err)
	return postgresURL(name)
}

func postgresURL(database string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%s/%s?sslmode=disable", postgres.port, database)
}

func startPostgres(t testing.TB, initdb string) {
	var err error
	postgres.dir, err = os.MkdirTemp("", "larkgate-postgres-")
	require.NoError(t, err)
	postgres.port = FreePort(t)
	command := func(program string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(context.Background(), program, args...)
		cmd.Dir = postgres.dir
		require.NoError(t, unprivileged(cmd))
		return cmd
	}
	output, err := command(initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync").CombinedOutput()
	require.NoError(t, err, "%s", output)

	server := command(filepath.Join(filepath.Dir(initdb), "postgres"), "-D", "data", "-p", postgres.port,
		"-c", "listen_addresses=127.0.0.1", "-c", "unix_socket_directories=", "-c", "fsync=off", "-c", "max_connections=400")
	require.NoError(t, server.Start())
	postgres.admin, err = sql.Open("pgx", postgresURL("postgres"))
	require.NoError(t, err)
	postgres.server = server
	Eventually(t, "PostgreSQL", func() bool { return postgres.admin.PingContext(t.Context()) == nil })
}

// Backend is where a test's data goes. Without a URL it is SQLite in Dir.
type Backend struct {
	URL, Dir string
}

// EachBackend runs a test on SQLite and on PostgreSQL.
func EachBackend(t *testing.T, test func(*testing.T, Backend)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, Backend{Dir: t.TempDir()}) })
	t.Run("postgres", func(t *testing.T) { test(t, Backend{URL: Postgres(t), Dir: t.TempDir()}) })
}
