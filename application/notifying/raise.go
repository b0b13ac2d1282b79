package notifying

import (
	"context"
	"maps"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// fanOut is how many members are told in one transaction, so that a much
// followed topic does not keep other writers waiting.
const fanOut = 100

// tell raises one act's notification for each of an audience.
func (s *Service) tell(ctx context.Context, act social.Notification, audience social.Audience) error {
	delete(audience, act.ActorID)
	for members := range slices.Chunk(slices.Sorted(maps.Keys(audience)), fanOut) {
		err := s.store.Update(ctx, func(tx ports.Tx) error {
			for _, member := range members {
				act.UserID, act.Kind = member, audience[member]
				if err := raise(ctx, tx, act); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		s.bell.Ring(ctx, members...)
	}
	return nil
}

// raise tells nobody of their own act, or of the acts of a member whom they have blocked.
func raise(ctx context.Context, tx ports.Tx, n social.Notification) error {
	if n.UserID == 0 || n.ActorID == 0 || n.UserID == n.ActorID {
		return nil
	}
	if blocked, err := tx.Blocks.Of(ctx, n.UserID, []domain.ID{n.ActorID}); err != nil || blocked[n.ActorID] {
		return err
	}
	if news, err := tx.Notifications.Raise(ctx, &n); err != nil || !news {
		return err
	}
	return tx.Outbox.Add(ctx, social.Notified{NotificationID: n.ID, ActorID: n.ActorID})
}
