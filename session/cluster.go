package session

import (
	"context"
	"sync"

	"github.com/redis/go-redis/v9"
)

const clusterSlots = 16384

// EachMaster visits a cluster's masters, one at a time. A dead master stays listed after
// it has been replaced, so a failure counts only if the others do not serve every slot.
func EachMaster(ctx context.Context, cluster *redis.ClusterClient, visit func(*redis.Client) error) error {
	var one sync.Mutex
	served := map[int]bool{}
	err := cluster.ForEachMaster(ctx, func(ctx context.Context, master *redis.Client) error {
		id, err := master.ClusterMyID(ctx).Result()
		if err != nil {
			return err
		}
		ranges, err := master.ClusterSlots(ctx).Result() //nolint:staticcheck // its successor needs Redis 7
		if err != nil {
			return err
		}
		one.Lock()
		defer one.Unlock()
		if err := visit(master); err != nil {
			return err
		}
		for _, r := range ranges {
			for slot := r.Start; slot <= r.End && r.Nodes[0].ID == id; slot++ {
				served[slot] = true
			}
		}
		return nil
	})
	if len(served) == clusterSlots {
		return nil
	}
	return err
}
