package tests

import (
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"larkgate/internal/api"
	"larkgate/internal/testenv"
)

func eachRedisGroup(t *testing.T, test func(*testing.T, *testenv.RedisGroup)) {
	t.Parallel()
	t.Run("sentinel", func(t *testing.T) { test(t, testenv.NewSentinel(t)) })
	t.Run("cluster", func(t *testing.T) { test(t, testenv.NewCluster(t)) })
}

func connectTo(t *testing.T, server *testenv.RedisServer) *redis.Client {
	options, err := redis.ParseURL(server.URL)
	require.NoError(t, err)
	client := redis.NewClient(options)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// keysOf lists what each master holds under a prefix.
func keysOf(t *testing.T, g *testenv.RedisGroup, prefix string) (keys [][]string) {
	for _, master := range g.Masters {
		found, err := connectTo(t, master).Keys(t.Context(), prefix+"*").Result()
		require.NoError(t, err)
		keys = append(keys, found)
	}
	return keys
}

// requireShared checks the three things that Redis is for, on the masters that serve now.
func requireShared(w *world, g *testenv.RedisGroup) {
	w.Helper()
	for _, master := range g.Masters {
		client := connectTo(w.T, master)
		if paced := client.Keys(w.Context(), "larkgate:{pace}:*").Val(); len(paced) > 0 {
			require.NoError(w, client.Del(w.Context(), paced...).Err())
		}
	}
	earlier := keysOf(w.T, g, "larkgate:expectation:")
	testenv.Eventually(w, "sends to be counted in Redis, and a memory to be kept on every master", func() bool {
		w.ask("wang", capacity, "还有哪些任务")
		for i, keys := range keysOf(w.T, g, "larkgate:expectation:") {
			if len(keys) == len(earlier[i]) {
				return false
			}
		}
		return len(slices.Concat(keysOf(w.T, g, "larkgate:{pace}:")...)) > 0
	})

	hints, stop := w.gateway.API.Hints.Watch("sun")
	defer stop()
	for _, master := range g.Masters {
		other := &api.Hints{Redis: connectTo(w.T, master)}
		testenv.Eventually(w, "another instance's hint", func() bool {
			other.Send("sun")
			return len(hints) > 0
		})
		<-hints
	}
	elsewhere := connectTo(w.T, g.Masters[0]).Subscribe(w.Context(), "larkgate:hints")
	defer elsewhere.Close()
	heard := elsewhere.Channel()
	testenv.Eventually(w, "a hint to reach another instance", func() bool {
		w.gateway.API.Hints.Send("he")
		return len(heard) > 0
	})
}

func TestAConversationGoesOnOverARedisFailover(t *testing.T) {
	eachRedisGroup(t, func(t *testing.T, g *testenv.RedisGroup) {
		w := newWorld(t, withConsole, func(w *world) {
			w.settings.DatabaseURL, w.settings.RedisURL, w.settings.SendLimit = testenv.Postgres(t), g.URL, true
		})
		requireShared(w, g)
		w.ask("chen", capacity, adviseOnly)
		draft := w.ask("lin", capacity, "建个任务：整理文档")

		g.FailOver(t, func() {
			w.press("lin", draft, "confirm")
			w.shows(draft, "已新建任务")
			require.Contains(w, w.ask("gao", capacity, "还有哪些任务").Text(), "T-2", "the bot answers with no master too")
		})
		requireShared(w, g)
		require.Contains(w, w.ask("chen", capacity, upgrade).Text(), "草稿待确认", "the list from before the failover is remembered")

		// Erasing must search every master.
		const words = "独一无二的话"
		holding := func() (masters int) {
			for i, keys := range keysOf(t, g, "larkgate:expectation:") {
				client := connectTo(t, g.Masters[i])
				if slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(client.Get(t.Context(), key).Val(), words) }) {
					masters++
				}
			}
			return masters
		}
		testenv.Eventually(w, "every master to hold the words", func() bool {
			w.exchange("chen", capacity, "建个任务："+words)
			return holding() == len(g.Masters)
		})
		w.erase("chen")
		require.Zero(w, holding())
	})
}

func TestDoctorKnowsSentinelAndCluster(t *testing.T) {
	eachRedisGroup(t, func(t *testing.T, g *testenv.RedisGroup) {
		o := newOperator(t)
		first, _, _ := strings.Cut(g.URL, "?")
		for url, want := range map[string]string{
			g.URL:                          `ok +redis .*takes writes`,
			first:                          `FAIL +redis +this is .*\n +Fix: add \?(addr|master_name)=`,
			g.URL + "&route_randomly=true": `FAIL +start-up +LARKGATE_REDIS_URL: take out`,
			g.URL + "&pasword=hunter2":     `FAIL +start-up +LARKGATE_REDIS_URL: for (Sentinel|Cluster), use`,
		} {
			output, _ := o.do(o.keys("doctor", "--redis-url", url)...)
			require.Regexp(t, want, output)
			require.NotContains(t, output, "hunter2")
		}
		g.FailOver(t, func() {})
		output, _ := o.do(o.keys("doctor", "--redis-url", g.URL)...)
		require.Regexp(t, `ok +redis`, output, "a master that has been replaced is not missed")
		g.Masters[0].Kill()
		output, _ = o.do(o.keys("doctor", "--redis-url", g.URL)...)
		require.Regexp(t, `FAIL +redis`, output)
	})
}
