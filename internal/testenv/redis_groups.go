package testenv

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

// RedisGroup is masters with a replica each, under Sentinel or as a cluster.
//
// Its servers wait long before they take a peer for dead, so that a busy machine
// causes no failover. FailOver promotes the replicas itself.
type RedisGroup struct {
	URL string
	// Masters are those that serve now.
	Masters []*RedisServer

	replicas []*RedisServer
	promote  func()
}

// NewSentinel starts a master, its replica and three Sentinels.
func NewSentinel(t testing.TB) *RedisGroup {
	t.Helper()
	const name = "larkgate"
	master := NewRedis(t, "--repl-diskless-sync-delay", "0")
	replica := NewRedis(t, "--replicaof", "127.0.0.1", master.port)
	replica.await(t, "master_link_status:up", "info", "replication")
	sentinels := make([]*RedisServer, 3)
	for i := range sentinels {
		file := filepath.Join(t.TempDir(), "sentinel.conf")
		settings := "sentinel monitor " + name + " 127.0.0.1 " + master.port + " 2\nsentinel down-after-milliseconds " + name + " 600000\n"
		require.NoError(t, os.WriteFile(file, []byte(settings), 0o600))
		sentinels[i] = NewRedis(t, file, "--sentinel")
	}
	return &RedisGroup{
		URL: urlOf(sentinels) + "&master_name=" + name, Masters: []*RedisServer{master}, replicas: []*RedisServer{replica},
		promote: func() {
			sentinels[0].Kill()
			sentinels[1].await(t, "OK", "sentinel", "failover", name)
			for _, sentinel := range sentinels[1:] {
				sentinel.await(t, "address=127.0.0.1:"+replica.port, "info", "sentinel")
			}
		},
	}
}

// NewCluster starts three masters, with a replica each.
func NewCluster(t testing.TB) *RedisGroup {
	t.Helper()
	const masters, slots = 3, 16384
	nodes, buses := make([]*RedisServer, 2*masters), make([]string, 2*masters)
	for i := range nodes {
		buses[i] = FreePort(t)
		nodes[i] = NewRedis(t, "--cluster-enabled", "yes", "--cluster-port", buses[i], "--cluster-node-timeout", "600000", "--repl-diskless-sync-delay", "0")
		nodes[i].await(t, "OK", "cluster", "set-config-epoch", strconv.Itoa(i+1))
		if i < masters {
			nodes[i].await(t, "OK", "cluster", "addslotsrange", strconv.Itoa(i*slots/masters), strconv.Itoa((i+1)*slots/masters-1))
		}
		for j := range i {
			nodes[i].await(t, "OK", "cluster", "meet", "127.0.0.1", nodes[j].port, buses[j])
		}
	}
	g := &RedisGroup{URL: urlOf(nodes), Masters: nodes[:masters], replicas: nodes[masters:]}
	for i, replica := range g.replicas {
		replica.await(t, "OK", "cluster", "replicate", g.Masters[i].await(t, "", "cluster", "myid"))
	}
	for _, node := range nodes {
		node.await(t, "cluster_state:ok", "cluster", "info")
	}
	g.promote = func() {
		onEach := func(wanted string, command ...any) {
			for _, replica := range g.replicas {
				replica.await(t, wanted, command...)
			}
		}
		onEach("OK", "cluster", "failover", "takeover")
		// The old masters must be marked as failed, as they are when a cluster fails over by itself.
		onEach("OK", "config", "set", "cluster-node-timeout", "1000")
		for _, bus := range buses[:masters] {
			onEach("@"+bus+" master,fail ", "cluster", "nodes")
		}
		onEach("OK", "config", "set", "cluster-node-timeout", "600000")
		onEach("cluster_state:ok", "cluster", "info")
	}
	return g
}

func urlOf(servers []*RedisServer) string {
	var more []string
	for _, server := range servers[1:] {
		more = append(more, "addr=127.0.0.1:"+server.port)
	}
	return servers[0].URL + "?" + strings.Join(more, "&")
}

// FailOver kills every master once its replica has caught up, calls meanwhile, and promotes the replicas.
func (g *RedisGroup) FailOver(t testing.TB, meanwhile func()) {
	t.Helper()
	for i, master := range g.Masters {
		g.replicas[i].await(t, "master_link_status:up", "info", "replication")
		written := offset(master.await(t, "", "info", "replication"))
		Eventually(t, "a replica to catch up", func() bool { return offset(g.replicas[i].await(t, "", "info", "replication")) >= written })
		master.Kill()
	}
	meanwhile()
	g.promote()
	g.Masters, g.replicas = g.replicas, nil
}

func offset(info string) int {
	_, rest, _ := strings.Cut(info, "master_repl_offset:")
	n, _ := strconv.Atoi(strings.Fields(rest)[0]) // Redis gives a number
	return n
}

// await repeats a command until its answer has the wanted text, and returns that answer.
func (r *RedisServer) await(t testing.TB, wanted string, command ...any) (answer string) {
	t.Helper()
	client := redis.NewClient(&redis.Options{Addr: "127.0.0.1:" + r.port, Protocol: 2})
	defer client.Close()
	Eventually(t, "Redis to answer "+wanted, func() bool {
		var err error
		answer, err = client.Do(t.Context(), command...).Text()
		return err == nil && strings.Contains(answer, wanted)
	})
	return answer
}
