package testenv

import (
	"bytes"
	"crypto/rand"
	"database/sql"
	"flag"
	"fmt"
	"net"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // registers "pgx"
	"github.com/stretchr/testify/require"
)

// RedisServer is a Redis that keeps nothing over a restart.
type RedisServer struct {
	Process
	URL  string
	port string
}

// NewRedis starts a server for one test, with these arguments before the usual ones.
func NewRedis(t testing.TB, args ...string) *RedisServer {
	t.Helper()
	port := FreePort(t)
	r := &RedisServer{URL: "redis://127.0.0.1:" + port, port: port, Process: Process{
		Path: Program(t, "redis-server", "redis-server"), Dir: t.TempDir(), Args: append(args, "--port", port, "--bind", "127.0.0.1", "--save", ""),
	}}
	t.Cleanup(r.Kill)
	r.Start(t)
	return r
}

// Start starts the server, and waits until it answers.
func (r *RedisServer) Start(t testing.TB) {
	t.Helper()
	r.Process.Start(t)
	Eventually(t, "Redis", func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", "127.0.0.1:"+r.port)
		return err == nil && conn.Close() == nil
	})
}

// Redis starts a server for one test, and returns its URL and a way to stop it early.
func Redis(t testing.TB) (url string, stop func()) {
	t.Helper()
	r := NewRedis(t)
	return r.URL, r.Kill
}

// PostgresServer is a PostgreSQL cluster in a folder of its own.
type PostgresServer struct {
	Process
	port  string
	admin *sql.DB
}

// NewPostgres starts a server for one test, with PostgreSQL's default durability.
func NewPostgres(t testing.TB) *PostgresServer {
	t.Helper()
	p := startPostgres(t)
	t.Cleanup(p.remove)
	return p
}

func startPostgres(t testing.TB, settings ...string) *PostgresServer {
	initdb := Program(t, "postgresql", "/usr/lib/postgresql/*/bin/initdb", "initdb")
	dir, err := os.MkdirTemp("", "larkgate-postgres-") // t.TempDir's parent is closed to the server's user
	require.NoError(t, err)
	var output bytes.Buffer
	setUp := Process{Path: initdb, Dir: dir, Output: &output, unprivileged: true,
		Args: []string{"-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"}}
	cmd, err := setUp.command()
	require.NoError(t, err)
	require.NoError(t, cmd.Run(), &output)

	p := &PostgresServer{port: FreePort(t), Process: Process{Path: filepath.Join(filepath.Dir(initdb), "postgres"), Dir: dir, unprivileged: true}}
	p.Args = []string{"-D", "data", "-p", p.port}
	for _, setting := range append(settings, "listen_addresses=127.0.0.1", "unix_socket_directories=") {
		p.Args = append(p.Args, "-c", setting)
	}
	p.admin, err = sql.Open("pgx", p.url("postgres"))
	require.NoError(t, err)
	p.Start(t)
	return p
}

// Start starts the server, and waits until it answers.
func (p *PostgresServer) Start(t testing.TB) {
	t.Helper()
	p.Process.Start(t)
	Eventually(t, "PostgreSQL", func() bool { return p.admin.PingContext(t.Context()) == nil })
}

// Crash stops the server without a checkpoint, so that its next start is a recovery.
func (p *PostgresServer) Crash() { _ = p.End(syscall.SIGQUIT) }

// Database returns the URL of a new, empty database.
func (p *PostgresServer) Database(t testing.TB) string {
	t.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	_, err := p.admin.ExecContext(t.Context(), "CREATE DATABASE "+name)
	require.NoError(t, err)
	return p.url(name)
}

// SetReadOnly decides whether a database's new sessions can write, and ends those that
// could until now. A read-only session that is left open stays so, as one on a former primary does.
func (p *PostgresServer) SetReadOnly(t testing.TB, databaseURL string, on bool) {
	t.Helper()
	name, _, _ := strings.Cut(path.Base(databaseURL), "?")
	_, err := p.admin.ExecContext(t.Context(), fmt.Sprintf("ALTER DATABASE %s SET default_transaction_read_only = %t", name, on))
	require.NoError(t, err)
	if on {
		_, err = p.admin.ExecContext(t.Context(), "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1", name)
		require.NoError(t, err)
	}
}

func (p *PostgresServer) url(database string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%s/%s?sslmode=disable", p.port, database)
}

func (p *PostgresServer) remove() {
	_ = p.admin.Close()
	p.Crash()
	_ = os.RemoveAll(p.Dir)
}

// shared is the one server that a package's tests share.
var shared struct {
	sync.Mutex
	server *PostgresServer
}

// atOnce is the fewest parallel tests to run together, unless -parallel is given.
// They mostly wait, so Go's one for each core would leave a small machine idle.
const atOnce = 8

// Main runs a package's tests, then removes the PostgreSQL server and the program that they shared.
func Main(m *testing.M) int {
	_ = flag.Set("test.parallel", strconv.Itoa(max(atOnce, runtime.GOMAXPROCS(0)))) // m.Run reads the command line after this
	code := m.Run()
	_ = os.RemoveAll(built.dir)
	if shared.server != nil {
		shared.server.remove()
	}
	return code
}

// Postgres returns the URL of an empty database. The package's TestMain must call Main.
func Postgres(t testing.TB) string {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.server == nil {
		shared.server = startPostgres(t, "fsync=off", "max_connections=400")
	}
	return shared.server.Database(t)
}
