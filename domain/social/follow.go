package social

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// MaxFollows is how many members, topics and tags one member may follow in all. It limits the cost of their feed.
const MaxFollows = 2000

var (
	// ErrTargetIsSelf means that a member has tried to follow, block or write to themselves.
	ErrTargetIsSelf = domain.NewError(domain.Invalid, "oneself")
	// ErrTooManyFollows means that a member already has [MaxFollows] follows.
	ErrTooManyFollows = domain.NewError(domain.Conflict, "too_many_follows").WithArgs(MaxFollows)
)

// FollowKind is the kind of thing that is followed. Its values are stored.
type FollowKind string

// The kinds of follow. A topic is a question or an article.
const (
	FollowMember FollowKind = "member"
	FollowTopic  FollowKind = "topic"
	FollowTag    FollowKind = "tag"
	// FollowSpace is called watching on the pages, because it also brings a notification of each new topic.
	FollowSpace FollowKind = "space"
)

// FollowKinds returns every kind.
func FollowKinds() []FollowKind {
	return []FollowKind{FollowMember, FollowTopic, FollowTag, FollowSpace}
}

// Follow is a member's subscription to another member, a topic, a tag or a space.
type Follow struct {
	ID domain.ID
	// UserID is the follower.
	UserID domain.ID
	Kind   FollowKind
	// TargetID is the member, topic, tag or space that is followed.
	TargetID  domain.ID
	CreatedAt time.Time
}

// MemberIDs returns the members whose counts include the follow: the follower, and the target if it is a member.
func (f Follow) MemberIDs() []domain.ID {
	if f.Kind == FollowMember {
		return []domain.ID{f.UserID, f.TargetID}
	}
	return []domain.ID{f.UserID}
}

// AfterMerge returns the unsaved follow that replaces this one when one account is merged into another. It returns
// false if there is none. A follow between the two accounts ends. So does one of a tag or a space, which the target
// may not be allowed to see.
func (f Follow) AfterMerge(source, target domain.ID) (Follow, bool) {
	if f.Kind == FollowTag || f.Kind == FollowSpace {
		return Follow{}, false
	}
	f.ID = 0
	if f.UserID == source {
		f.UserID = target
	}
	if f.Kind != FollowMember {
		return f, true
	}
	if f.TargetID == source {
		f.TargetID = target
	}
	if f.UserID == f.TargetID {
		return Follow{}, false
	}
	return f, true
}

// FollowCounts counts one member's followers, and what that member follows.
type FollowCounts struct {
	// Followers is how many members follow the member.
	Followers int
	// Following is how many members the member follows.
	Following int
	// Total is how many members, topics and tags the member follows.
	Total int
}

// CheckCanAddFollow checks that the member who has these counts may add a follow. It returns [ErrTargetIsSelf] or
// [ErrTooManyFollows].
func (c FollowCounts) CheckCanAddFollow(follow Follow) error {
	if follow.Kind == FollowMember && follow.TargetID == follow.UserID {
		return ErrTargetIsSelf
	}
	if c.Total >= MaxFollows {
		return ErrTooManyFollows
	}
	return nil
}

// FollowReader reads follows. It checks no permission. Apart from the errors that they name, its methods fail only if
// the database does.
type FollowReader interface {
	// Find returns a member's follow of a target, or [domain.ErrNotFound].
	Find(ctx context.Context, member domain.ID, kind FollowKind, target domain.ID) (Follow, error)
	// GetMany returns follows by ID. It leaves out those that do not exist.
	GetMany(ctx context.Context, ids []domain.ID) (map[domain.ID]Follow, error)
	// GetCounts returns a member's counts. They are zero for a member who has never followed or been followed.
	GetCounts(ctx context.Context, member domain.ID) (FollowCounts, error)
}

// FollowRepository stores follows, and keeps each member's [FollowCounts] up to date. The caller of a write holds the
// locks of the members in [Follow.MemberIDs]. A write fails only if the database does.
type FollowRepository interface {
	FollowReader
	// Add stores a follow that does not exist yet, and sets its ID.
	Add(ctx context.Context, follow *Follow) error
	// Remove deletes a follow that the caller has loaded in this transaction.
	Remove(ctx context.Context, follow Follow) error
}
