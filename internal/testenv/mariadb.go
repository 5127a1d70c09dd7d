package testenv

import (
	"context"
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	_ "github.com/go-sql-driver/mysql" // registers "mysql"
	"github.com/stretchr/testify/require"
)

// MariaDB starts a server for one test, and returns an empty database's URL and a connection to it.
func MariaDB(t testing.TB) (string, *sql.DB) {
	t.Helper()
	server, port, dir := Program(t, "mariadb-server", "/usr/sbin/mariadbd", "mariadbd"), FreePort(t), t.TempDir()
	// With no grant tables it needs no system database, and so no slow installation.
	args := []string{
		"--no-defaults", "--datadir=" + dir, "--socket=" + filepath.Join(dir, "s"), "--port=" + port, "--bind-address=127.0.0.1",
		"--skip-grant-tables", "--character-set-server=utf8mb4", "--innodb-log-file-size=4M", "--innodb-buffer-pool-size=16M",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--user=root")
	}
	require.NoError(t, os.Mkdir(filepath.Join(dir, "team"), 0o700))
	ctx, cancel := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, server, args...)
	require.NoError(t, cmd.Start())
	db, err := sql.Open("mysql", "root@tcp(127.0.0.1:"+port+")/team")
	t.Cleanup(func() {
		_ = db.Close()
		cancel()
		_ = cmd.Wait() // it was killed
	})
	require.NoError(t, err)
	Eventually(t, "MariaDB", func() bool { return db.PingContext(ctx) == nil })
	return "mysql://root@127.0.0.1:" + port + "/team", db
}
