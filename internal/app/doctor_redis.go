package app

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"larkgate/session"
)

func (d Doctor) checkRedis(ctx context.Context, a *App) {
	if a.redis == nil {
		d.note(Skipped, "redis", "none is set; several instances need one, to share their send budget", "")
		return
	}
	what, err := "it takes writes", a.redis.Set(ctx, "larkgate:doctor", "ok", time.Minute).Err()
	fix := "start Redis, or mend LARKGATE_REDIS_URL"
	if cluster, ok := a.redis.(*redis.ClusterClient); !ok {
		// One node of a cluster takes some keys, so a write proves nothing.
		switch info := a.redis.Info(ctx, "server").Val(); {
		case strings.Contains(info, "redis_mode:cluster"):
			d.note(Failure, "redis", "this is one node of a cluster", "add ?addr=HOST:PORT to LARKGATE_REDIS_URL, with another node or this one again")
			return
		case strings.Contains(info, "redis_mode:sentinel"):
			d.note(Failure, "redis", "this is a Sentinel", "add ?master_name=NAME to LARKGATE_REDIS_URL")
			return
		}
	} else if err == nil {
		masters := 0
		err = session.EachMaster(ctx, cluster, func(*redis.Client) error {
			masters++
			return nil
		})
		what, fix = fmt.Sprintf("the cluster takes writes, and its %d masters answer", masters), "start that node, or let this machine reach the address that it announces"
	}
	if err != nil {
		d.note(Failure, "redis", err.Error(), fix)
	} else {
		d.note(Sound, "redis", what, "")
	}
}
