package redisstore

import (
	"context"
	"encoding/json"

	"github.com/wenji-forum/wenji/adapters/memory"
	"github.com/wenji-forum/wenji/domain"
)

// Bell implements [social.Bell] over one channel that all nodes subscribe to.
// A node hears its own rings twice, which costs a listener one more count.
type Bell struct {
	*memory.Bell
	link *Link
}

// NewBell returns the bell, which hears other nodes while Run runs.
func NewBell(link *Link) *Bell { return &Bell{memory.NewBell(), link} }

func (b *Bell) channel() string { return b.link.prefix + "bell" }

// Ring implements [social.Bell].
func (b *Bell) Ring(ctx context.Context, members ...domain.ID) {
	b.Bell.Ring(ctx, members...)
	b.link.do(ctx, func(ctx context.Context) error {
		text, _ := json.Marshal(members) // numbers cannot fail
		return b.link.client.Publish(ctx, b.channel(), text).Err()
	})
}

// Run passes on the rings of all nodes until ctx is done. The library subscribes again after an outage.
func (b *Bell) Run(ctx context.Context) {
	subscription := b.link.client.Subscribe(ctx, b.channel())
	context.AfterFunc(ctx, func() { _ = subscription.Close() }) // which ends the loop
	for message := range subscription.Channel() {
		var members []domain.ID
		if json.Unmarshal([]byte(message.Payload), &members) == nil {
			b.Bell.Ring(ctx, members...)
		}
	}
}
