package social

import (
	"slices"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// The events' names and JSON fields are stored in the outbox, so they must never change.

// VoteChanged is recorded when a member gives, changes or withdraws a vote on a post.
type VoteChanged struct {
	TopicID domain.ID `json:"topic_id"`
	PostID  domain.ID `json:"post_id"`
	VoterID domain.ID `json:"voter_id"`
}

// EventName implements [domain.Event].
func (VoteChanged) EventName() string { return "post.voted" }

// CommentLikeChanged is recorded when a member likes a comment, or withdraws the like.
type CommentLikeChanged struct {
	CommentID domain.ID `json:"comment_id"`
	LikerID   domain.ID `json:"liker_id"`
}

// EventName implements [domain.Event].
func (CommentLikeChanged) EventName() string { return "comment.liked" }

// MemberFollowChanged is recorded when a member follows or unfollows another member.
type MemberFollowChanged struct {
	FollowerID domain.ID `json:"follower_id"`
	MemberID   domain.ID `json:"member_id"`
}

// EventName implements [domain.Event].
func (MemberFollowChanged) EventName() string { return "member.followed" }

// MemberNotified is recorded when a notification is created, or gains a new actor.
type MemberNotified struct {
	NotificationID domain.ID `json:"notification_id"`
	ActorID        domain.ID `json:"actor_id"`
}

// EventName implements [domain.Event].
func (MemberNotified) EventName() string { return "member.notified" }

// MembersNotifiedInBulk is recorded in place of [MemberNotified] when many members are notified together.
type MembersNotifiedInBulk MemberNotified

// EventName implements [domain.Event].
func (MembersNotifiedInBulk) EventName() string { return "member.notified_in_bulk" }

// FollowerNotificationsPending is recorded when some of a topic's followers have yet to be notified of an answer or a
// comment, or when some of a space's watchers have yet to be notified of a new topic.
type FollowerNotificationsPending struct {
	TopicID   domain.ID `json:"topic_id"`
	PostID    domain.ID `json:"post_id"`
	CommentID domain.ID `json:"comment_id"`
	ActorID   domain.ID `json:"actor_id"`
	// WatchedSpaceID is set for a new topic, whose notifications go to the watchers of that space.
	WatchedSpaceID domain.ID `json:"watched_space_id,omitempty"`
	// At is when the answer or comment was written. Members who have followed the topic since are not notified.
	At time.Time `json:"at"`
	// Except lists the members who have been notified already, as [NotificationRecipients].
	Except []domain.ID `json:"except"`
	// Cursor is where to continue in the list of followers. It is empty at the start.
	Cursor string `json:"cursor"`
}

// EventName implements [domain.Event].
func (FollowerNotificationsPending) EventName() string { return "followers.pending" }

// Notification returns the notification that each follower gets, without its recipient.
func (e FollowerNotificationsPending) Notification() Notification {
	kind := NotifyFollowedTopicActivity
	if e.WatchedSpaceID != 0 {
		kind = NotifyWatched
	}
	return Notification{
		Kind:      kind,
		ActorID:   e.ActorID,
		PostID:    e.PostID,
		CommentID: e.CommentID,
		At:        e.At,
	}
}

// Target returns the topic or the space whose followers are notified.
func (e FollowerNotificationsPending) Target() (FollowKind, domain.ID) {
	if e.WatchedSpaceID != 0 {
		return FollowSpace, e.WatchedSpaceID
	}
	return FollowTopic, e.TopicID
}

// FollowersToNotify takes some follows of the topic, and returns their followers. It leaves out the actor, and the
// members who have been notified already.
func (e FollowerNotificationsPending) FollowersToNotify(follows []Follow) []domain.ID {
	var followers []domain.ID
	for _, follow := range follows {
		if follow.UserID != e.ActorID && !slices.Contains(e.Except, follow.UserID) {
			followers = append(followers, follow.UserID)
		}
	}
	return followers
}

// GroupMentionPending is recorded when some of a group's members have yet to be notified of its mention.
type GroupMentionPending struct {
	GroupID   domain.ID `json:"group_id"`
	PostID    domain.ID `json:"post_id"`
	CommentID domain.ID `json:"comment_id"`
	ActorID   domain.ID `json:"actor_id"`
	At        time.Time `json:"at"`
	// AfterMemberID is the last member who has been notified. It is zero at the start.
	AfterMemberID domain.ID `json:"after_member_id"`
}

// EventName implements [domain.Event].
func (GroupMentionPending) EventName() string { return "group_mention.pending" }

// Notification returns the notification that each member gets, without its recipient.
func (e GroupMentionPending) Notification() Notification {
	return Notification{Kind: NotifyMention, ActorID: e.ActorID, PostID: e.PostID, CommentID: e.CommentID, At: e.At}
}

// MessageSent is recorded for a message that is to be mailed: see [ConversationSide.ShouldMailNewestMessage].
type MessageSent struct {
	MessageID domain.ID `json:"message_id"`
}

// EventName implements [domain.Event].
func (MessageSent) EventName() string { return "conversation.stirred" }
