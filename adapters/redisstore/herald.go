package redisstore

import (
	"context"
	"crypto/rand"
	"encoding/json"

	"github.com/wenji-forum/wenji/ports"
)

// Herald tells other nodes what has changed on this one, and hears from them. What it loses, their caches soon forget.
type Herald struct {
	link    *Link
	changes *ports.Changes
	name    string
	news    chan ports.Scope
}

type tidings struct {
	From   string
	Scopes []ports.Scope
}

// NewHerald returns one that works while Run runs.
func NewHerald(link *Link, changes *ports.Changes) *Herald {
	h := &Herald{link: link, changes: changes, name: rand.Text(), news: make(chan ports.Scope, 4096)}
	changes.Tell = func(scope ports.Scope) {
		select {
		case h.news <- scope:
		default: // a writer never waits for Redis
		}
	}
	return h
}

// Run works until ctx is done.
func (h *Herald) Run(ctx context.Context) {
	channel := h.link.prefix + "changes"
	subscription := h.link.client.Subscribe(ctx, channel)
	defer subscription.Close()
	for messages := subscription.Channel(); ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case scope := <-h.news:
			told := tidings{h.name, []ports.Scope{scope}}
			for range len(h.news) {
				told.Scopes = append(told.Scopes, <-h.news)
			}
			text, _ := json.Marshal(told) // plain values cannot fail
			h.link.do(ctx, func(ctx context.Context) error { return h.link.client.Publish(ctx, channel, text).Err() })
		case message := <-messages:
			var heard tidings
			if message != nil && json.Unmarshal([]byte(message.Payload), &heard) == nil && heard.From != h.name {
				for _, scope := range heard.Scopes {
					h.changes.Heard(scope)
				}
			}
		}
	}
}
