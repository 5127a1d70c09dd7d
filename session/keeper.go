package session

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"larkgate/internal/quickjson"
)

// Ref finds a snapshot again. A turn commits its Ref with the rest of its
// state, so a turn that is retried or superseded leaves no trace but an orphan.
type Ref string

// Keeper stores snapshots.
type Keeper interface {
	Keep(ctx context.Context, e Memory) (Ref, error)
	// Fetch returns an empty memory for a snapshot that is gone.
	Fetch(ctx context.Context, ref Ref) (Memory, error)
}

// Embedded is the Keeper for a single database: the Ref is the snapshot, so it
// commits with the turn and outlives a restart.
type Embedded struct {
	Now func() time.Time
}

type dated struct {
	Expires time.Time `json:"expires"`
	Memory  Memory    `json:"expectation"`
}

// Keep implements Keeper.
func (k Embedded) Keep(_ context.Context, e Memory) (Ref, error) {
	text, err := json.Marshal(&dated{Expires: k.Now().Add(TTL), Memory: e})
	return Ref(text), err
}

// Fetch implements Keeper.
func (k Embedded) Fetch(_ context.Context, ref Ref) (Memory, error) {
	if !strings.HasPrefix(string(ref), "{") {
		return Memory{}, nil
	}
	var snapshot dated
	if err := quickjson.Unmarshal([]byte(ref), &snapshot); err != nil || k.Now().After(snapshot.Expires) {
		return Memory{}, err
	}
	return snapshot.Memory, nil
}

// Redis is the Keeper for production: each snapshot has a fresh key and a TTL.
type Redis struct {
	Client redis.Cmdable
	// Earlier reads the snapshots from before the move to Redis.
	Earlier Embedded
}

const redisPrefix = "larkgate:expectation:"

// Keep implements Keeper.
func (k Redis) Keep(ctx context.Context, e Memory) (Ref, error) {
	data, err := json.Marshal(e)
	if err != nil {
		return "", err
	}
	key := redisPrefix + rand.Text()
	if err := k.Client.Set(ctx, key, data, TTL).Err(); err != nil {
		return "", fmt.Errorf("keeping a memory: %w", err)
	}
	return Ref(key), nil
}

// Forget deletes every snapshot, orphans too, whose last request or material came from a
// chosen turn. No other part of a snapshot holds anybody's words.
func (k Redis) Forget(ctx context.Context, chosen func(turn string) bool) error {
	if cluster, ok := k.Client.(*redis.ClusterClient); ok { // each master lists only its own keys
		return EachMaster(ctx, cluster, func(master *redis.Client) error { return k.forgetOn(ctx, master, chosen) })
	}
	return k.forgetOn(ctx, k.Client, chosen)
}

func (k Redis) forgetOn(ctx context.Context, server redis.Cmdable, chosen func(turn string) bool) error {
	keys := server.Scan(ctx, 0, redisPrefix+"*", 1000).Iterator()
	for key := range keys.Vals(ctx) {
		e, err := k.Fetch(ctx, Ref(key))
		if err == nil && (e.Last != nil && chosen(e.Last.Turn) || e.Material != nil && chosen(e.Material.Turn)) {
			err = k.Client.Del(ctx, key).Err()
		}
		if err != nil {
			return fmt.Errorf("forgetting a memory in Redis: %w", err)
		}
	}
	if err := keys.Err(); err != nil {
		return fmt.Errorf("listing the memories in Redis: %w", err)
	}
	return nil
}

// Fetch implements Keeper.
func (k Redis) Fetch(ctx context.Context, ref Ref) (Memory, error) {
	var e Memory
	if !strings.HasPrefix(string(ref), redisPrefix) {
		return k.Earlier.Fetch(ctx, ref)
	}
	data, err := k.Client.Get(ctx, string(ref)).Bytes()
	if errors.Is(err, redis.Nil) {
		return e, nil
	}
	if err != nil {
		return e, fmt.Errorf("fetching a memory: %w", err)
	}
	err = quickjson.Unmarshal(data, &e)
	return e, err
}
