package notifications

import (
	"context"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
)

// queueGroupMentions leaves the members of some mentioned groups to [Notifier.OnGroupMentionPending].
func (n *Notifier) queueGroupMentions(ctx context.Context, template social.Notification, groups []domain.ID) error {
	for _, group := range groups {
		pending := social.GroupMentionPending{
			GroupID:   group,
			PostID:    template.PostID,
			CommentID: template.CommentID,
			ActorID:   template.ActorID,
			At:        template.At,
		}
		if err := n.recordEvent(ctx, pending); err != nil {
			return err
		}
	}
	return nil
}

// OnGroupMentionPending notifies one batch of the members of a mentioned group.
func (n *Notifier) OnGroupMentionPending(ctx context.Context, event social.GroupMentionPending) error {
	members, err := n.store.Read.Groups.ListMemberIDs(ctx, event.GroupID, event.AfterMemberID, FollowerBatchSize)
	if err != nil {
		return fmt.Errorf("list the group's members: %w", err)
	}

	var nextBatch []domain.Event
	if len(members) == FollowerBatchSize {
		next := event
		next.AfterMemberID = members[len(members)-1]
		nextBatch = append(nextBatch, next)
	}
	others := slices.DeleteFunc(members, func(member domain.ID) bool { return member == event.ActorID })
	return n.notifyBatch(ctx, event.Notification(), others, nextBatch...)
}
