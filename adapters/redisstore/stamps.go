package redisstore

import (
	"context"
	"crypto/rand"
	"fmt"
)

// A stamp is a random value at a key. Cached sessions are valid only while the stamp under which they were loaded is
// still there, so deleting one key invalidates all of them.

// getOrCreateStamp returns the random value of a key, and first stores one if the key is missing. The stamp is empty,
// and so never valid, if another node deletes the key between those two steps.
func (c *Client) getOrCreateStamp(ctx context.Context, key string) (stamp string, isUp bool) {
	isUp = c.try(ctx, func(ctx context.Context) (err error) {
		if err := c.redis.SetNX(ctx, key, rand.Text(), sessionTTL).Err(); err != nil {
			return fmt.Errorf("create stamp: %w", err)
		}
		stamp, err = c.redis.Get(ctx, key).Result()
		return err
	})
	return stamp, isUp
}

// deleteStamps invalidates everything that was cached under the stamps at these keys.
func (c *Client) deleteStamps(ctx context.Context, keys ...string) {
	c.tryWrite(ctx, func(ctx context.Context) error {
		// Each key has a command of its own, because a cluster refuses one whose keys are in several slots.
		pipeline := c.redis.Pipeline()
		for _, key := range keys {
			pipeline.Del(ctx, key)
		}
		_, err := pipeline.Exec(ctx)
		return err
	})
}
