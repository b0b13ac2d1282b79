package notifications

import (
	"context"
	"errors"
	"fmt"
	"slices"

	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
)

// editedText is the current state of a post or comment whose mentions have been edited.
type editedText struct {
	html    string
	topicID domain.ID
	// activity is what the topic's followers were notified of when the text was written, without its recipient.
	activity social.Notification
}

// OnMentionsEdited notifies the members and groups whose mention an edit has added, and withdraws the notifications of
// the members whose mention it has removed.
func (n *Notifier) OnMentionsEdited(ctx context.Context, event content.MentionsEdited) error {
	members, err := n.store.Read.Users.FindByNames(ctx, event.Names)
	if err != nil {
		return fmt.Errorf("find mentioned members: %w", err)
	}

	var ids []domain.ID
	for _, member := range members {
		ids = append(ids, member.ID)
	}
	readers, err := n.keepReaders(ctx, event.PostID, ids)
	if err != nil {
		return err
	}

	for name, member := range members {
		if !slices.Contains(readers, member.ID) {
			continue
		}
		if err := n.syncMention(ctx, event, name, member.ID); err != nil {
			return fmt.Errorf("update the mention of member %d: %w", member.ID, err)
		}
	}
	template := social.Notification{
		ActorID:   event.EditorID,
		PostID:    event.PostID,
		CommentID: event.CommentID,
		At:        n.now(),
	}
	return n.queueGroupMentions(ctx, template, event.GroupIDs)
}

func (n *Notifier) syncMention(ctx context.Context, event content.MentionsEdited, name string, member domain.ID) error {
	return n.syncNotification(ctx, func(repos socialapp.Repos) (reversibleAction, error) {
		text, err := lockEditedText(ctx, repos, event)
		if err != nil {
			return reversibleAction{}, err
		}
		isMentioned := slices.Contains(content.MentionedNames(text.html), name)
		if !isMentioned {
			if err := keepFollowerNotified(ctx, repos, text, member); err != nil {
				return reversibleAction{}, err
			}
		}

		notification := social.Notification{
			Kind:      social.NotifyMention,
			UserID:    member,
			ActorID:   event.EditorID,
			PostID:    event.PostID,
			CommentID: event.CommentID,
		}
		return reversibleAction{notification: notification, isInEffect: isMentioned}, nil
	})
}

// keepFollowerNotified gives a follower of the topic, whose mention has been removed, the notification that they would
// have had if the text had never mentioned them.
func keepFollowerNotified(ctx context.Context, repos socialapp.Repos, text editedText, member domain.ID) error {
	follow, err := repos.Follows.Find(ctx, member, social.FollowTopic, text.topicID)
	if errors.Is(err, domain.ErrNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("find follow: %w", err)
	}
	isTopicItself := text.activity.PostID == text.topicID && text.activity.CommentID == 0
	if isTopicItself || follow.CreatedAt.After(text.activity.At) {
		return nil
	}

	activity := text.activity
	activity.UserID = member
	if err := repos.Notifications.AddInPlaceOfMention(ctx, activity); err != nil {
		return fmt.Errorf("replace mention: %w", err)
	}
	return nil
}

// lockEditedText locks and returns the post or comment that has been edited.
func lockEditedText(ctx context.Context, repos socialapp.Repos, event content.MentionsEdited) (editedText, error) {
	post, err := repos.Posts.Lock(ctx, event.PostID)
	if err != nil {
		return editedText{}, fmt.Errorf("lock post: %w", err)
	}
	text := editedText{
		html:    post.BodyHTML,
		topicID: post.TopicID(),
		activity: social.Notification{
			Kind:    social.NotifyFollowedTopicActivity,
			ActorID: post.AuthorID,
			PostID:  post.ID,
			At:      post.CreatedAt,
		},
	}
	if event.CommentID == 0 {
		return text, nil
	}

	comment, err := repos.Comments.Lock(ctx, event.CommentID)
	if err != nil {
		return editedText{}, fmt.Errorf("lock comment: %w", err)
	}
	text.html = comment.BodyHTML
	text.activity.ActorID = comment.AuthorID
	text.activity.CommentID = comment.ID
	text.activity.At = comment.CreatedAt
	return text, nil
}
