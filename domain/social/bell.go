package social

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
)

// Bell tells a member's open pages, on every node, to count their unread things
// again. It carries nothing and may be lost, so listeners also count now and then.
type Bell interface {
	// Ring never waits for a listener, and always reaches those of its own node.
	Ring(ctx context.Context, members ...domain.ID)
	// Listen hears a member's rings until ctx is done. Rings that come together may be heard as one.
	Listen(ctx context.Context, member domain.ID) <-chan struct{}
}
