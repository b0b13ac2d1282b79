package redisstore

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

const bearerLife = time.Hour

// Bearers implements [identity.Bearers]. Each member has a random stamp, and a
// remembered ticket is good only while it carries that stamp and the site's generation.
type Bearers struct {
	link   *Link
	nearby nearby
}

type stamped struct {
	identity.Bearer
	Stamp      string
	Generation int64
}

// NewBearers returns the cache.
func NewBearers(link *Link) *Bearers { return &Bearers{link: link, nearby: nearby{link: link}} }

func (b *Bearers) stampKey(member domain.ID) string {
	return fmt.Sprint(b.link.prefix, "stamp:", member)
}

// Recall implements [identity.Bearers].
func (b *Bearers) Recall(ctx context.Context, hash string, load func() (identity.Bearer, error)) (identity.Bearer, error) {
	if known := b.nearby.known(ctx); known != nil {
		return known.Recall(ctx, hash, func() (identity.Bearer, error) { return b.recall(ctx, hash, load) })
	}
	return load()
}

func (b *Bearers) recall(ctx context.Context, hash string, load func() (identity.Bearer, error)) (identity.Bearer, error) {
	client, key := b.link.client, b.link.prefix+"bearer:"+hash
	if known, ok := b.remembered(ctx, key); ok {
		return known, nil
	}
	bearer, err := load()
	fresh := stamped{Generation: b.link.generation.Load()}
	if err != nil || !b.link.do(ctx, func(ctx context.Context) (err error) {
		if err = client.SetNX(ctx, b.stampKey(bearer.UserID), rand.Text(), bearerLife).Err(); err == nil {
			fresh.Stamp, err = client.Get(ctx, b.stampKey(bearer.UserID)).Result()
		}
		return err
	}) {
		return bearer, err
	}
	// The first load only named the member. What is read after their stamp
	// either has every change, or is followed by a Forget that ends the stamp.
	if fresh.Bearer, err = load(); err != nil {
		return identity.Bearer{}, err
	}
	text, err := json.Marshal(fresh)
	b.link.do(ctx, func(ctx context.Context) error { return client.Set(ctx, key, text, bearerLife).Err() })
	return fresh.Bearer, err
}

func (b *Bearers) remembered(ctx context.Context, key string) (identity.Bearer, bool) {
	var known stamped
	var stamp string
	trusted := b.link.do(ctx, func(ctx context.Context) error {
		text, err := b.link.client.Get(ctx, key).Bytes()
		if err != nil {
			return err
		} else if json.Unmarshal(text, &known) != nil {
			return redis.Nil
		}
		stamp, err = b.link.client.Get(ctx, b.stampKey(known.UserID)).Result()
		return err
	})
	return known.Bearer, trusted && stamp != "" && stamp == known.Stamp && known.Generation == b.link.generation.Load()
}

// Forget implements [identity.Bearers].
func (b *Bearers) Forget(ctx context.Context, member domain.ID) {
	b.link.must(ctx, func(ctx context.Context) error { return b.link.client.Del(ctx, b.stampKey(member)).Err() })
	b.nearby.clear(ctx)
}
