package social

import (
	"context"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// NotificationKind is the reason for a notification. Its values are stored, and are part of the API.
type NotificationKind string

const (
	// NotifyAnswer is for an answer to the recipient's question.
	NotifyAnswer NotificationKind = "answer"
	// NotifyComment is for a comment on the recipient's post.
	NotifyComment NotificationKind = "comment"
	// NotifyReply is for a reply to the recipient's comment.
	NotifyReply NotificationKind = "reply"
	// NotifyMention is for a mention of the recipient in a post or a comment.
	NotifyMention NotificationKind = "mention"
	// NotifyAccepted is for the acceptance of the recipient's answer.
	NotifyAccepted NotificationKind = "accepted"
	// NotifyLike is for an upvote of the recipient's post, or a like of their comment.
	NotifyLike NotificationKind = "like"
	// NotifyFollow is for a new follower.
	NotifyFollow NotificationKind = "follow"
	// NotifyFollowedTopicActivity is for an answer or a comment in a topic that the recipient follows.
	NotifyFollowedTopicActivity NotificationKind = "activity"
	// NotifyWatched is for a new topic in a space that the recipient watches.
	NotifyWatched NotificationKind = "watched"
	// NotifyReview is for the staff's decision about the recipient's held post, comment or edit.
	NotifyReview NotificationKind = "review"
	// NotifyOrder is for a change to the recipient's order in a drop.
	NotifyOrder NotificationKind = "order"
	// NotifyMessage is for a private message. It is only mailed and never stored, since messages have their own page.
	NotifyMessage NotificationKind = "message"
)

// NotificationKinds returns every kind.
func NotificationKinds() []NotificationKind {
	return []NotificationKind{
		NotifyAnswer, NotifyComment, NotifyReply, NotifyMention, NotifyAccepted,
		NotifyLike, NotifyFollow, NotifyFollowedTopicActivity, NotifyWatched, NotifyReview, NotifyOrder, NotifyMessage,
	}
}

// Notification tells a member of an action that concerns them.
type Notification struct {
	ID domain.ID
	// UserID is the recipient.
	UserID domain.ID
	Kind   NotificationKind
	// ActorID is the member who acted. For likes, it is the latest member who liked. For an order or a review, it is
	// the recipient.
	ActorID domain.ID
	// ActorCount is how many members like the post or comment. It is 1 for the other kinds.
	ActorCount int
	PostID     domain.ID
	CommentID  domain.ID
	OrderID    domain.ID
	// OrderNotice says what has happened to the order. The sales module defines its values.
	OrderNotice string
	// ReviewOutcome says what the staff have decided. The content module defines its values.
	ReviewOutcome string
	Unread        bool
	At            time.Time
}

// MergeKey identifies the notification among those of its recipient. Notifications with the same key are merged. Keys
// are stored, so their format must never change.
//
// All the likes of one post or comment share a key. So do all the reasons to be notified of one new post or comment:
// an asker who also follows the question is notified of an answer once. A mention has a key of its own, because an
// edit can add or remove it. One text can be reviewed many times, so a review's key includes its time.
func (n Notification) MergeKey() string {
	switch n.Kind {
	case NotifyFollow:
		return fmt.Sprintf("%s %d", n.Kind, n.ActorID)
	case NotifyOrder:
		return fmt.Sprintf("%s %d %s", n.Kind, n.OrderID, n.OrderNotice)
	case NotifyReview:
		return fmt.Sprintf("%s %d %d %s %d", n.Kind, n.PostID, n.CommentID, n.ReviewOutcome, n.At.UnixMicro())
	case NotifyLike, NotifyAccepted, NotifyMention:
		return fmt.Sprintf("%s %d %d", n.Kind, n.PostID, n.CommentID)
	default:
		return fmt.Sprintf("wrote %d %d", n.PostID, n.CommentID)
	}
}

// IsFromAnotherMember reports whether the actor and the recipient are two different members. Nobody is notified of
// their own action, and content that has no author causes no notification. This rule does not apply to orders and
// reviews.
func (n Notification) IsFromAnotherMember() bool {
	return n.UserID != 0 && n.ActorID != 0 && n.UserID != n.ActorID
}

// NeedsMailAboutActor reports whether a mail about an actor's action is still to be sent. None is needed if the
// recipient has read the notification, or if another member has liked the same thing since: that like has its own mail.
func (n Notification) NeedsMailAboutActor(actor domain.ID) bool {
	return n.Unread && n.ActorID == actor
}

// NotificationRepository stores notifications. Every write is idempotent. For a like, the caller holds the lock of the
// post or comment. Event handlers add and withdraw notifications, and only their recipient marks them as read. Its
// methods fail only if the database does.
type NotificationRepository interface {
	// Add stores a notification, or restores it if it was withdrawn, and sets its ID. Only the first call for one
	// recipient, merge key and actor reports isNew and makes the notification unread.
	Add(ctx context.Context, notification *Notification) (isNew bool, err error)
	// AddForMembers stores a copy of a notification about a post or comment for each member, except those who are
	// erased, have blocked its actor, or have been notified of that text already. It returns the copies that are new,
	// with only ID and ActorID set.
	AddForMembers(ctx context.Context, notification Notification, members []domain.ID) ([]Notification, error)
	// AddOrderNotices stores one or more notifications about orders. It returns those that are new, with only ID and
	// ActorID set. The caller holds the recipients' locks.
	AddOrderNotices(ctx context.Context, notices []Notification) ([]Notification, error)
	// Withdraw removes the actor from the stored notification with the same recipient and merge key, if there is one.
	// A notification that has no actor left is not shown, and one that has no unseen like left is no longer unread.
	Withdraw(ctx context.Context, notification Notification) error
	// AddInPlaceOfMention stores a notification of a new post or comment, if its recipient was notified of a mention
	// in that text instead. It is unread only if the mention was. Otherwise AddInPlaceOfMention does nothing.
	AddInPlaceOfMention(ctx context.Context, notification Notification) error
	// MarkRead marks a notification as read. It does nothing if the member has no notification with this ID.
	MarkRead(ctx context.Context, member, id domain.ID) error
	// MarkAllRead marks all of a member's notifications as read.
	MarkAllRead(ctx context.Context, member domain.ID) error
}
