package appapi

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/semaphore"
)

// renewalMargin is how long before its end a token is replaced.
const renewalMargin = 5 * time.Minute

// Token is an app's access token.
type Token struct {
	Value           string
	LifetimeSeconds int
}

// TokenCache holds an app's access token, since the providers limit how often one may be asked for. It is safe for
// concurrent use.
type TokenCache struct {
	fetch          func(context.Context) (Token, error)
	rejectionCodes []string

	// lock guards the fields below, and is held during a fetch. Unlike a mutex, it lets a caller stop waiting.
	lock    *semaphore.Weighted
	value   string
	renewAt time.Time
}

// NewTokenCache returns an empty cache. The codes are those with which the API rejects a token.
func NewTokenCache(fetch func(context.Context) (Token, error), rejectionCodes ...string) *TokenCache {
	return &TokenCache{fetch: fetch, rejectionCodes: rejectionCodes, lock: semaphore.NewWeighted(1)}
}

// Use runs a call with the token. A provider may end a token early, so a call whose token is rejected runs once more,
// with a new one.
func (c *TokenCache) Use(ctx context.Context, call func(token string) error) error {
	const noneRejected = ""
	token, err := c.getOtherThan(ctx, noneRejected)
	if err != nil {
		return err
	}
	err = call(token)
	if !HasCode(err, c.rejectionCodes...) {
		return err
	}

	token, err = c.getOtherThan(ctx, token)
	if err != nil {
		return err
	}
	return call(token)
}

// getOtherThan returns the cached token, unless it is due for renewal or is the rejected one.
func (c *TokenCache) getOtherThan(ctx context.Context, rejected string) (string, error) {
	if err := c.lock.Acquire(ctx, 1); err != nil {
		return "", fmt.Errorf("wait for the app's token: %w", err)
	}
	defer c.lock.Release(1)
	if c.value != rejected && time.Now().Before(c.renewAt) {
		return c.value, nil
	}

	token, err := c.fetch(ctx)
	if err != nil {
		return "", fmt.Errorf("get the app's token: %w", err)
	}
	if token.Value == "" {
		return "", errors.New("get the app's token: the response has none")
	}
	c.value = token.Value
	c.renewAt = time.Now().Add(time.Duration(token.LifetimeSeconds)*time.Second - renewalMargin)
	return c.value, nil
}
