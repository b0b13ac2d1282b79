package memory

import (
	"context"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

const (
	maxCachedSessions = 100_000
	// memberBuckets is how many buckets the members are divided into for invalidation. Invalidating one member
	// invalidates their whole bucket, which only makes the bucket's other members load their sessions again.
	memberBuckets = 4096
)

// SessionCache implements [identity.SessionCache]. It keeps the 100,000 tokens that were used most recently.
type SessionCache struct {
	mu       sync.Mutex
	sessions *simplelru.LRU[string, cachedSession]
	// version increases with every invalidation.
	version uint64
	// invalidationVersions has, for each bucket of members, the version of its latest invalidation.
	invalidationVersions [memberBuckets]uint64
}

type cachedSession struct {
	principal identity.Principal
	// version is the cache's version from before the principal was loaded.
	version uint64
}

// NewSessionCache returns an empty cache.
func NewSessionCache() *SessionCache {
	return &SessionCache{sessions: newLRU[string, cachedSession](maxCachedSessions)}
}

// Get implements [identity.SessionCache]. It returns the error of load unchanged.
func (c *SessionCache) Get(
	_ context.Context, tokenHash string, load func() (identity.Principal, error),
) (identity.Principal, error) {
	c.mu.Lock()
	cached, isCached := c.sessions.Get(tokenHash)
	isValid := isCached && cached.version >= c.invalidationVersions[bucketOf(cached.principal.UserID)]
	versionBeforeLoad := c.version
	c.mu.Unlock()
	if isValid {
		return cached.principal, nil
	}

	principal, err := load()
	if err != nil {
		return identity.Principal{}, err
	}

	// If the member was invalidated during the load, the old version makes this entry invalid at once.
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions.Add(tokenHash, cachedSession{principal: principal, version: versionBeforeLoad})
	return principal, nil
}

// Invalidate implements [identity.SessionCache].
func (c *SessionCache) Invalidate(_ context.Context, members ...domain.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()

	c.version++
	for _, member := range members {
		c.invalidationVersions[bucketOf(member)] = c.version
	}
}

func bucketOf(member domain.ID) int {
	return int(member % memberBuckets)
}
