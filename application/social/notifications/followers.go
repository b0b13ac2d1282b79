package notifications

import (
	"context"
	"fmt"

	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

const (
	// MaxFollowersNotifiedInline is the most followers that the handler of a new answer or comment notifies itself.
	// More are left to [Notifier.OnFollowerNotificationsPending], so that they do not delay other members'
	// notifications.
	MaxFollowersNotifiedInline = 100
	// FollowerBatchSize is how many followers [Notifier.OnFollowerNotificationsPending] notifies in one transaction.
	FollowerBatchSize = 250
)

// newPendingNotifications returns the event for notifying a topic's followers of the text in the template. It leaves
// out the members who have been notified already.
func newPendingNotifications(
	topic domain.ID, template social.Notification, notified social.NotificationRecipients,
) social.FollowerNotificationsPending {
	return social.FollowerNotificationsPending{
		TopicID:   topic,
		PostID:    template.PostID,
		CommentID: template.CommentID,
		ActorID:   template.ActorID,
		At:        template.At,
		Except:    notified.IDs(),
	}
}

// notifyFollowers notifies the followers of a topic or a space, or records the event if there are many.
func (n *Notifier) notifyFollowers(ctx context.Context, pending social.FollowerNotificationsPending) error {
	batch, err := n.listFollowers(ctx, pending, ports.FirstPage(MaxFollowersNotifiedInline))
	if err != nil {
		return err
	}
	hasTooManyFollowers := batch.Next != nil
	if hasTooManyFollowers {
		return n.recordEvent(ctx, pending)
	}
	return n.notifyFollowerBatch(ctx, pending, batch)
}

func (n *Notifier) listFollowers(
	ctx context.Context, pending social.FollowerNotificationsPending, page ports.Page,
) (ports.List[social.Follow], error) {
	kind, target := pending.Target()
	batch, err := n.store.Read.Feeds.ListFollowersUntil(ctx, kind, target, pending.At, page)
	if err != nil {
		return ports.List[social.Follow]{}, fmt.Errorf("list followers: %w", err)
	}
	return batch, nil
}

// OnFollowerNotificationsPending notifies one batch of a topic's followers. The next batch is queued behind other
// topics' batches.
func (n *Notifier) OnFollowerNotificationsPending(
	ctx context.Context, event social.FollowerNotificationsPending,
) error {
	page, err := ports.ParsePage(event.Cursor, FollowerBatchSize)
	if err != nil {
		return fmt.Errorf("parse cursor: %w", err)
	}
	// ParsePage lowers the limit to what a client may ask for, so it is raised again.
	page.Limit = FollowerBatchSize

	batch, err := n.listFollowers(ctx, event, page)
	if err != nil {
		return err
	}
	return n.notifyFollowerBatch(ctx, event, batch)
}

// notifyFollowerBatch notifies a page of followers. In the same transaction, it records the event for the next page.
func (n *Notifier) notifyFollowerBatch(
	ctx context.Context, pending social.FollowerNotificationsPending, batch ports.List[social.Follow],
) error {
	var nextBatch []domain.Event
	if batch.Next != nil {
		next := pending
		next.Cursor = *batch.Next
		nextBatch = append(nextBatch, next)
	}
	return n.notifyBatch(ctx, pending.Notification(), pending.FollowersToNotify(batch.Items), nextBatch...)
}

// notifyBatch gives a copy of a notification to each of the members who may read its post. In the same transaction, it
// records the event for the next batch, if there is one.
func (n *Notifier) notifyBatch(
	ctx context.Context, notification social.Notification, members []domain.ID, nextBatch ...domain.Event,
) error {
	readers, err := n.keepReaders(ctx, notification.PostID, members)
	if err != nil {
		return err
	}
	if len(readers) == 0 && len(nextBatch) == 0 {
		return nil
	}

	err = n.store.Update(ctx, func(repos socialapp.Repos) error {
		added, err := repos.Notifications.AddForMembers(ctx, notification, readers)
		if err != nil {
			return fmt.Errorf("store notifications: %w", err)
		}
		if err := queueMail(ctx, repos, added...); err != nil {
			return err
		}
		if err := repos.Events.Add(ctx, nextBatch...); err != nil {
			return fmt.Errorf("queue the next batch: %w", err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	n.signalRecount(ctx, readers)
	return nil
}
