package redisstore

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/wenji-forum/wenji/adapters/memory"
)

// localCheckInterval is how often a node checks that its local sessions are still valid. It is the longest that a node
// accepts a session after another node has invalidated it.
const localCheckInterval = 500 * time.Millisecond

// localStampKey is the Redis key of the local sessions' stamp, after the site's prefix. "Bearers" is the stored word
// for sessions and API tokens.
const localStampKey = "bearers"

// localSessions is the in-process level of a [SessionCache]. It saves a request to Redis for a recently used session.
//
// A stamp is a random value in Redis. The whole site has one stamp for this level, which every invalidation on any node
// deletes. A node discards all its local sessions when it finds that this stamp has changed.
type localSessions struct {
	client   *Client
	stampKey string

	// mu is held while current is replaced, so that only one request at a time reads the stamp.
	mu sync.Mutex
	// current is nil before the first use, and after an invalidation on this node.
	current atomic.Pointer[stampedCache]
}

// stampedCache is an in-process cache, with the stamp and the generation under which it is valid.
// The generation is the site's number that is raised to invalidate everything that Redis caches.
type stampedCache struct {
	sessions   *memory.SessionCache
	stamp      string
	generation int64
	checkedAt  time.Time
}

func newLocalSessions(client *Client) *localSessions {
	return &localSessions{client: client, stampKey: client.keyPrefix + localStampKey}
}

// validCache returns the in-process cache that may be used now, or nil while Redis is unavailable.
func (l *localSessions) validCache(ctx context.Context) *memory.SessionCache {
	if !l.client.isUp.Load() {
		return nil
	}
	if current := l.current.Load(); l.isRecentlyChecked(current) {
		return current.sessions
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	// Another request may have checked the stamp while this request waited for the lock.
	if current := l.current.Load(); l.isRecentlyChecked(current) {
		return current.sessions
	}
	return l.checkStamp(ctx)
}

// isRecentlyChecked reports whether a cache, which may be nil, can be used without reading the stamp.
func (l *localSessions) isRecentlyChecked(cache *stampedCache) bool {
	if cache == nil || !l.client.isUp.Load() {
		return false
	}
	return time.Since(cache.checkedAt) < localCheckInterval && cache.generation == l.client.generation.Load()
}

// checkStamp reads the stamp. It returns the current cache if that is still valid, an empty cache if it is not, and nil
// if Redis is unavailable. The caller must hold l.mu.
func (l *localSessions) checkStamp(ctx context.Context) *memory.SessionCache {
	next := &stampedCache{generation: l.client.generation.Load(), checkedAt: time.Now()}
	stamp, isUp := l.client.getOrCreateStamp(ctx, l.stampKey)
	if !isUp {
		return nil
	}
	next.stamp = stamp

	previous := l.current.Load()
	// The stamp is empty if another node deleted it while this node was reading it.
	isUnchanged := previous != nil && stamp != "" && previous.stamp == stamp && previous.generation == next.generation
	if isUnchanged {
		next.sessions = previous.sessions
	} else {
		next.sessions = memory.NewSessionCache()
	}
	l.current.Store(next)
	return next.sessions
}

// clearOnAllNodes discards the local sessions: at once on this node, and at their next check on the other nodes.
func (l *localSessions) clearOnAllNodes(ctx context.Context) {
	l.client.deleteStamps(ctx, l.stampKey)

	l.mu.Lock()
	defer l.mu.Unlock()
	l.current.Store(nil)
}
