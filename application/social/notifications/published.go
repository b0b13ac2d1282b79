package notifications

import (
	"context"
	"fmt"

	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
)

// OnPostPublished notifies the members whom a post mentions. For an answer, it also notifies the asker and the
// question's followers. For a topic, it notifies the watchers of its space.
func (n *Notifier) OnPostPublished(ctx context.Context, event content.PostPublished) error {
	post, err := content.FindPostUnchecked(ctx, n.store.Read.Posts, event.PostID)
	if err != nil {
		return fmt.Errorf("load post: %w", err)
	}
	if post.AuthorID == 0 {
		return nil // The post is imported, and its author has no account.
	}
	mentioned, err := n.findMentioned(ctx, post.BodyHTML)
	if err != nil {
		return err
	}

	recipients := social.PostNotificationRecipients(post.AuthorID, post.Topic.AuthorID, mentioned)
	template := social.Notification{ActorID: post.AuthorID, PostID: post.ID, At: post.CreatedAt}
	if err := n.notifyRecipients(ctx, post.SpaceID, template, recipients); err != nil {
		return err
	}
	if err := n.queueGroupMentions(ctx, template, content.MentionedGroups(post.BodyHTML)); err != nil {
		return err
	}

	pending := newPendingNotifications(post.TopicID(), template, recipients)
	if post.Kind == content.Answer {
		return n.notifyFollowers(ctx, pending)
	}
	if post.SpaceID == domain.NoSpace {
		return nil
	}
	pending.WatchedSpaceID = post.SpaceID
	return n.notifyFollowers(ctx, pending)
}

// OnCommentPublished notifies the member whom a comment replies to, the post's author, the members whom it mentions,
// and the topic's followers.
func (n *Notifier) OnCommentPublished(ctx context.Context, event content.CommentPublished) error {
	comment, err := n.store.Read.Comments.Get(ctx, event.CommentID)
	if err != nil {
		return fmt.Errorf("load comment: %w", err)
	}
	if comment.AuthorID == 0 {
		return nil // The comment is imported, and its author has no account.
	}
	post, err := n.store.Read.Posts.Get(ctx, comment.PostID)
	if err != nil {
		return fmt.Errorf("load post: %w", err)
	}
	mentioned, err := n.findMentioned(ctx, comment.BodyHTML)
	if err != nil {
		return err
	}

	recipients := social.CommentNotificationRecipients(comment.AuthorID, comment.AddresseeID, post.AuthorID, mentioned)
	template := social.Notification{
		ActorID:   comment.AuthorID,
		PostID:    post.ID,
		CommentID: comment.ID,
		At:        comment.CreatedAt,
	}
	if err := n.notifyRecipients(ctx, post.SpaceID, template, recipients); err != nil {
		return err
	}
	if err := n.queueGroupMentions(ctx, template, content.MentionedGroups(comment.BodyHTML)); err != nil {
		return err
	}
	return n.notifyFollowers(ctx, newPendingNotifications(post.TopicID(), template, recipients))
}

// findMentioned returns the members whom a rendered text mentions.
func (n *Notifier) findMentioned(ctx context.Context, html string) ([]domain.ID, error) {
	members, err := n.store.Read.Users.FindByNames(ctx, content.MentionedNames(html))
	if err != nil {
		return nil, fmt.Errorf("find mentioned members: %w", err)
	}

	var ids []domain.ID
	for _, member := range members {
		ids = append(ids, member.ID)
	}
	return ids, nil
}

// notifyRecipients gives each recipient who may read the space a copy of the template, with their own kind, in one
// transaction.
func (n *Notifier) notifyRecipients(
	ctx context.Context, space domain.ID, template social.Notification, recipients social.NotificationRecipients,
) error {
	members, err := n.keepReadersOfSpace(ctx, space, recipients.IDs())
	if err != nil {
		return err
	}
	if len(members) == 0 {
		return nil
	}

	err = n.store.Update(ctx, func(repos socialapp.Repos) error {
		for _, member := range members {
			notification := template
			notification.UserID = member
			notification.Kind = recipients[member]
			if err := addNotification(ctx, repos, notification); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}

	n.signalRecount(ctx, members)
	return nil
}
