package auth

import (
	"context"

	"github.com/wenji-forum/wenji/application/platform/events"
	"github.com/wenji-forum/wenji/domain/identity"
)

// subscriber names this package's event handlers. The name is stored with each delivery, so it must never change.
const subscriber = "sessions"

// RegisterEventHandlers registers this package's event handlers.
func (s *Sessions) RegisterEventHandlers(bus *events.Bus) {
	events.Subscribe(bus, subscriber, s.OnAccessChangedAsSystem)
	events.Subscribe(bus, subscriber, s.OnMembersAccessChangedAsSystem)
}

// OnAccessChangedAsSystem invalidates a member's cached principals, in case the node that made the change died before
// it could.
func (s *Sessions) OnAccessChangedAsSystem(ctx context.Context, event identity.AccessChanged) error {
	s.cache.Invalidate(ctx, event.UserID)
	return nil
}

// OnMembersAccessChangedAsSystem is like [Sessions.OnAccessChangedAsSystem], for several members.
func (s *Sessions) OnMembersAccessChangedAsSystem(ctx context.Context, event identity.MembersAccessChanged) error {
	s.cache.Invalidate(ctx, event.UserIDs...)
	return nil
}
