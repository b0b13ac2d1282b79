package memory

import (
	"context"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/wenji-forum/wenji/domain/identity"
)

// Captchas implements [identity.Captchas].
type Captchas struct {
	mu      sync.Mutex
	waiting *simplelru.LRU[string, identity.Captcha]
}

// NewCaptchas keeps the last 200,000.
func NewCaptchas() *Captchas { return &Captchas{waiting: recent[string, identity.Captcha](200_000)} }

// Put implements [identity.Captchas].
func (c *Captchas) Put(_ context.Context, key string, captcha identity.Captcha) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.waiting.Add(key, captcha)
}

// Take implements [identity.Captchas].
func (c *Captchas) Take(_ context.Context, key string) identity.Captcha {
	c.mu.Lock()
	defer c.mu.Unlock()
	captcha, _ := c.waiting.Peek(key)
	c.waiting.Remove(key)
	return captcha
}
