// Package social holds what members do about each other: votes, likes,
// bookmarks, follows, notifications and messages.
package social

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Refusals of votes and likes.
var (
	ErrOwnPost  = domain.NewError(domain.Forbidden, "own_post")
	ErrBadValue = domain.NewError(domain.Invalid, "bad_vote").In("value")
)

// Vote is a member's opinion of a post, and what it adds to the post's score.
type Vote int

// The votes.
const (
	Down Vote = -1
	None Vote = 0
	Up   Vote = 1
)

// Check says whether by may cast v on something that author wrote.
func (v Vote) Check(by domain.Actor, author domain.ID) error {
	if v < Down || v > Up {
		return ErrBadValue
	}
	return MayJudge(by, author)
}

// MayJudge says whether by may vote on, or like, something that author wrote.
func MayJudge(by domain.Actor, author domain.ID) error {
	if by.Is(author) {
		return ErrOwnPost
	}
	return by.RequireMember()
}

// Ballot is a vote that stands.
type Ballot struct {
	Value  Vote
	CastAt time.Time
}

// Votes stores one vote for each member and post.
type Votes interface {
	// Cast records v and returns the vote that it replaces, with when that was
	// cast. The caller holds the post's lock.
	Cast(ctx context.Context, member, post domain.ID, v Vote, now time.Time) (Ballot, error)
	// Of returns the member's votes on those of the posts that have one.
	Of(ctx context.Context, member domain.ID, posts []domain.ID) (map[domain.ID]Vote, error)
}
