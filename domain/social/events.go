package social

import "github.com/wenji-forum/wenji/domain"

// Voted follows any change to a member's vote on a post.
type Voted struct {
	TopicID domain.ID `json:"topic_id"`
	PostID  domain.ID `json:"post_id"`
	VoterID domain.ID `json:"voter_id"`
}

// EventName implements [domain.Event].
func (Voted) EventName() string { return "post.voted" }

// CommentLiked follows a like of a comment, or its withdrawal.
type CommentLiked struct {
	CommentID domain.ID `json:"comment_id"`
	LikerID   domain.ID `json:"liker_id"`
}

// EventName implements [domain.Event].
func (CommentLiked) EventName() string { return "comment.liked" }

// MemberFollowed follows a member's following or unfollowing another.
type MemberFollowed struct {
	FollowerID domain.ID `json:"follower_id"`
	MemberID   domain.ID `json:"member_id"`
}

// EventName implements [domain.Event].
func (MemberFollowed) EventName() string { return "member.followed" }

// Notified says that a notification has news of this actor for its member.
type Notified struct {
	NotificationID domain.ID `json:"notification_id"`
	ActorID        domain.ID `json:"actor_id"`
}

// EventName implements [domain.Event].
func (Notified) EventName() string { return "member.notified" }

// ConversationStirred follows the first message that waits unread in a conversation.
type ConversationStirred struct {
	MessageID domain.ID `json:"message_id"`
}

// EventName implements [domain.Event].
func (ConversationStirred) EventName() string { return "conversation.stirred" }
