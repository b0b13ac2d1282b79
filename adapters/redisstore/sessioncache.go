package redisstore

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// sessionTTL is how long Redis keeps a cached session, and a stamp.
const sessionTTL = time.Hour

// SessionCache implements [identity.SessionCache], with a cache in the process in front of the cache in Redis.
// While Redis is unavailable, it caches nothing.
//
// Each member has a stamp: a random value in Redis. A cached session is valid only while it has its member's current
// stamp and the site's current generation. So deleting the stamp invalidates all of a member's sessions.
type SessionCache struct {
	client *Client
	local  *localSessions
}

// NewSessionCache returns a session cache.
func NewSessionCache(client *Client) *SessionCache {
	return &SessionCache{client: client, local: newLocalSessions(client)}
}

// Get implements [identity.SessionCache]. It returns the error of load unchanged.
func (c *SessionCache) Get(
	ctx context.Context, tokenHash string, load func() (identity.Principal, error),
) (identity.Principal, error) {
	local := c.local.validCache(ctx)
	if local == nil {
		return load()
	}
	return local.Get(ctx, tokenHash, func() (identity.Principal, error) {
		if principal, isCached := c.read(ctx, tokenHash); isCached {
			return principal, nil
		}
		return c.loadAndStore(ctx, tokenHash, load)
	})
}

// Invalidate implements [identity.SessionCache].
func (c *SessionCache) Invalidate(ctx context.Context, members ...domain.ID) {
	if len(members) == 0 {
		return
	}
	keys := make([]string, len(members))
	for i, member := range members {
		keys[i] = c.stampKey(member)
	}
	c.client.deleteStamps(ctx, keys...)
	c.local.clearOnAllNodes(ctx)
}

// read returns the principal that Redis has for a token, if that entry is valid.
func (c *SessionCache) read(ctx context.Context, tokenHash string) (identity.Principal, bool) {
	payload, isFound := c.getString(ctx, c.sessionKey(tokenHash))
	if !isFound {
		return identity.Principal{}, false
	}
	var session storedSession
	if err := json.Unmarshal([]byte(payload), &session); err != nil {
		return identity.Principal{}, false // The next load replaces the malformed entry.
	}

	currentStamp, hasStamp := c.getString(ctx, c.stampKey(session.UserID))
	isValid := hasStamp && session.Stamp == currentStamp && session.Generation == c.client.generation.Load()
	if !isValid {
		return identity.Principal{}, false
	}
	return session.principal(), true
}

// loadAndStore loads a principal, and stores it in Redis.
//
// It loads twice. The first load only finds the member, so that their stamp can be read. The result of the second load
// is stored with that stamp. If the member changes before the stamp is read, the second load sees the change. If they
// change later, their invalidation deletes the stamp. In both cases, no stale session stays valid.
func (c *SessionCache) loadAndStore(
	ctx context.Context, tokenHash string, load func() (identity.Principal, error),
) (identity.Principal, error) {
	principal, err := load()
	if err != nil {
		return identity.Principal{}, err
	}
	generation := c.client.generation.Load()
	stamp, isUp := c.client.getOrCreateStamp(ctx, c.stampKey(principal.UserID))
	if !isUp {
		return principal, nil
	}

	principal, err = load()
	if err != nil {
		return identity.Principal{}, err
	}
	payload, err := json.Marshal(newStoredSession(principal, stamp, generation))
	if err != nil {
		return identity.Principal{}, fmt.Errorf("encode session: %w", err)
	}
	c.client.try(ctx, func(ctx context.Context) error {
		return c.client.redis.Set(ctx, c.sessionKey(tokenHash), payload, sessionTTL).Err()
	})
	return principal, nil
}

// sessionKey returns the Redis key of a cached session or API token.
func (c *SessionCache) sessionKey(tokenHash string) string {
	return c.client.keyPrefix + "bearer:" + tokenHash
}

func (c *SessionCache) stampKey(member domain.ID) string {
	return fmt.Sprintf("%sstamp:%d", c.client.keyPrefix, member)
}

// getString returns the value of a key. It returns false if the key is missing or empty, or if Redis is unavailable.
func (c *SessionCache) getString(ctx context.Context, key string) (value string, isFound bool) {
	isUp := c.client.try(ctx, func(ctx context.Context) (err error) {
		value, err = c.client.redis.Get(ctx, key).Result()
		return err
	})
	return value, isUp && value != ""
}

// storedSession is the JSON format of a cached session.
type storedSession struct {
	TokenID        domain.ID             `json:"TicketID"`
	Purpose        identity.TokenPurpose `json:"Purpose"`
	ExpiresAt      time.Time             `json:"ExpiresAt"`
	UserID         domain.ID             `json:"UserID"`
	Name           string                `json:"Name"`
	DisplayName    string                `json:"display_name,omitempty"`
	Role           domain.Role           `json:"Role"`
	Avatar         string                `json:"Avatar"`
	SuspendedUntil time.Time             `json:"suspended_until,omitzero"`
	SuspendedFor   string                `json:"suspended_for,omitempty"`
	Groups         []domain.ID           `json:"groups,omitempty"`
	Scope          domain.Scope          `json:"scope,omitempty"`
	Origin         identity.TokenOrigin  `json:"origin,omitempty"`
	ConfirmedAt    time.Time             `json:"confirmed_at,omitzero"`
	ServiceAccount bool                  `json:"service_account,omitempty"`
	KnownAddresses []string              `json:"Haunts"`
	Stamp          string                `json:"Stamp"`
	Generation     int64                 `json:"Generation"`
}

func newStoredSession(principal identity.Principal, stamp string, generation int64) storedSession {
	return storedSession{
		TokenID:        principal.TokenID,
		Purpose:        principal.Purpose,
		ExpiresAt:      principal.ExpiresAt,
		UserID:         principal.UserID,
		Name:           principal.Name,
		DisplayName:    principal.DisplayName,
		Role:           principal.Role,
		Avatar:         principal.Avatar,
		SuspendedUntil: principal.SuspendedUntil,
		SuspendedFor:   principal.SuspensionReason,
		Groups:         principal.Groups.IDs(),
		Scope:          principal.Scope,
		Origin:         principal.Origin,
		ConfirmedAt:    principal.ConfirmedAt,
		ServiceAccount: principal.IsServiceAccount,
		KnownAddresses: principal.KnownAddresses,
		Stamp:          stamp,
		Generation:     generation,
	}
}

func (s storedSession) principal() identity.Principal {
	return identity.Principal{
		TokenID:          s.TokenID,
		Purpose:          s.Purpose,
		ExpiresAt:        s.ExpiresAt,
		UserID:           s.UserID,
		Name:             s.Name,
		DisplayName:      s.DisplayName,
		Role:             s.Role,
		Avatar:           s.Avatar,
		Suspension:       identity.Suspension{SuspendedUntil: s.SuspendedUntil, SuspensionReason: s.SuspendedFor},
		Groups:           domain.NewIDSet(s.Groups...),
		Scope:            s.Scope,
		Origin:           s.Origin,
		ConfirmedAt:      s.ConfirmedAt,
		IsServiceAccount: s.ServiceAccount,
		KnownAddresses:   s.KnownAddresses,
	}
}
