package redisstore

import (
	"context"
	"crypto/rand"
	"sync"
	"sync/atomic"
	"time"

	"github.com/wenji-forum/wenji/adapters/memory"
)

// nearbyLife is how long after another node's revocation this node may still go by its own memory.
const nearbyLife = 500 * time.Millisecond

// nearby spares Redis the sessions that this node has just seen. Any revocation
// on any node removes one key, and each node forgets all when it finds another value there.
type nearby struct {
	link    *Link
	asking  sync.Mutex
	current atomic.Pointer[era]
}

type era struct {
	*memory.Bearers
	mark       string
	generation int64
	asked      time.Time
}

func (n *nearby) key() string { return n.link.prefix + "bearers" }

func (n *nearby) fresh() *era {
	if e := n.current.Load(); e != nil && time.Since(e.asked) < nearbyLife && e.generation == n.link.generation.Load() && n.link.up.Load() {
		return e
	}
	return nil
}

// known returns what may be believed now, or nil while Redis is away.
func (n *nearby) known(ctx context.Context) *era {
	if e := n.fresh(); e != nil || !n.link.up.Load() {
		return e
	}
	n.asking.Lock()
	defer n.asking.Unlock()
	if e := n.fresh(); e != nil {
		return e
	}
	e := &era{generation: n.link.generation.Load(), asked: time.Now()}
	if !n.link.do(ctx, func(ctx context.Context) (err error) {
		if err = n.link.client.SetNX(ctx, n.key(), rand.Text(), bearerLife).Err(); err == nil {
			e.mark, err = n.link.client.Get(ctx, n.key()).Result()
		}
		return err
	}) {
		return nil
	}
	if old := n.current.Load(); old != nil && e.mark != "" && old.mark == e.mark && old.generation == e.generation {
		e.Bearers = old.Bearers
	} else {
		e.Bearers = memory.NewBearers()
	}
	n.current.Store(e)
	return e
}

// clear forgets all, here at once and elsewhere soon.
func (n *nearby) clear(ctx context.Context) {
	n.link.must(ctx, func(ctx context.Context) error { return n.link.client.Del(ctx, n.key()).Err() })
	n.asking.Lock()
	defer n.asking.Unlock()
	n.current.Store(nil)
}
