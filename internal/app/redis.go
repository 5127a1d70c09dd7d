package app

import (
	"cmp"
	"errors"
	"net/url"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// Nothing may wait long for Redis, so every client fails fast and retries little.
const redisPatience, noRetries = 500 * time.Millisecond, -1

var errReplicas = errors.New("LARKGATE_REDIS_URL: take out the option that reads from replicas, since the bot must read what it has just written")

// quietRedis turns the client's own log off. Its callers log what a failure means.
var quietRedis = sync.OnceFunc(logging.Disable)

// openRedis chooses a client as go-redis does: Sentinel's for a master's name, and Cluster's
// for several addresses. An error never quotes the parser's, which may hold the password.
func openRedis(address string) (redis.UniversalClient, error) {
	quietRedis()
	switch u, err := url.Parse(address); {
	case err == nil && u.Query().Has("master_name"):
		return openSentinel(address)
	case err == nil && u.Query().Has("addr"):
		return openCluster(address)
	}
	o, err := redis.ParseURL(address)
	if err != nil {
		return nil, errors.New("LARKGATE_REDIS_URL: use redis://host:6379/0")
	}
	o.DialTimeout, o.ReadTimeout = cmp.Or(o.DialTimeout, redisPatience), cmp.Or(o.ReadTimeout, redisPatience)
	o.MaxRetries, o.DialerRetries = noRetries, 1
	return redis.NewClient(o), nil
}

func openSentinel(address string) (redis.UniversalClient, error) {
	o, err := redis.ParseFailoverURL(address)
	switch {
	case err != nil || o.MasterName == "":
		return nil, errors.New("LARKGATE_REDIS_URL: for Sentinel, use redis://sentinel1:26379/0?master_name=NAME&addr=sentinel2:26379")
	case o.ReplicaOnly || o.RouteByLatency || o.RouteRandomly:
		return nil, errReplicas
	}
	o.DialTimeout, o.ReadTimeout = cmp.Or(o.DialTimeout, redisPatience), cmp.Or(o.ReadTimeout, redisPatience)
	o.MaxRetries, o.DialerRetries = noRetries, 1
	return redis.NewFailoverClient(o), nil
}

func openCluster(address string) (redis.UniversalClient, error) {
	o, err := redis.ParseClusterURL(address)
	switch {
	case err != nil:
		return nil, errors.New("LARKGATE_REDIS_URL: for Cluster, use redis://node1:6379?addr=node2:6379")
	case o.ReadOnly || o.RouteByLatency || o.RouteRandomly:
		return nil, errReplicas
	}
	o.DialTimeout, o.ReadTimeout = cmp.Or(o.DialTimeout, redisPatience), cmp.Or(o.ReadTimeout, redisPatience)
	o.MaxRetries, o.DialerRetries = noRetries, 1
	// A dead master redirects nobody, so the client would keep to it for the default minute.
	o.ClusterStateReloadInterval = time.Second
	return redis.NewClusterClient(o), nil
}
