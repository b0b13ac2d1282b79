package content

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// ErrInvalidDuplicateTarget is returned when a question is closed as a duplicate of a post that cannot be its original.
var ErrInvalidDuplicateTarget = domain.NewError(domain.Invalid, "bad_original").WithField("duplicate_of")

// CloseReason says why a question was closed.
type CloseReason string

// The reasons for closing a question.
const (
	CloseDuplicate    CloseReason = "duplicate"
	CloseOffTopic     CloseReason = "off_topic"
	CloseUnclear      CloseReason = "unclear"
	CloseTooBroad     CloseReason = "too_broad"
	CloseOpinionBased CloseReason = "opinion"
	CloseOther        CloseReason = "other"
)

// CloseReasons returns every reason, in the order in which the form offers them.
func CloseReasons() []CloseReason {
	return []CloseReason{CloseDuplicate, CloseOffTopic, CloseUnclear, CloseTooBroad, CloseOpinionBased, CloseOther}
}

// IsClosed reports whether the post is a closed question.
func (p Post) IsClosed() bool {
	return !p.ClosedAt.IsZero()
}

// Close returns the question closed to new answers. It returns the errors of [Post.Reopen], and
// [domain.ErrInvalidChoice] for an unknown reason.
//
// Only [CloseDuplicate] uses original. It must be another published question that is not itself a duplicate, or
// Close returns [ErrInvalidDuplicateTarget].
func (p Post) Close(actor domain.Actor, reason CloseReason, original Post, now time.Time) (Post, error) {
	if err := p.authorizeClosing(actor); err != nil {
		return Post{}, err
	}
	if err := domain.CheckOneOf("reason", reason, CloseReasons()); err != nil {
		return Post{}, err
	}
	if reason == CloseDuplicate && !original.canBeOriginalOf(p) {
		return Post{}, ErrInvalidDuplicateTarget
	}

	p.ClosedAt = now
	p.CloseReason = reason
	p.Version++
	return p, nil
}

// Reopen returns the question open to new answers. The actor needs the privilege [domain.PrivilegeClosePosts]. It
// returns [ErrNotQuestion] for any other kind of post.
func (p Post) Reopen(actor domain.Actor) (Post, error) {
	if err := p.authorizeClosing(actor); err != nil {
		return Post{}, err
	}
	p.ClosedAt = time.Time{}
	p.CloseReason = ""
	p.Version++
	return p, nil
}

func (p Post) authorizeClosing(actor domain.Actor) error {
	if !p.IsModeratedBy(actor) {
		if err := actor.RequirePrivilege(domain.PrivilegeClosePosts); err != nil {
			return err
		}
	}
	if p.Kind != Question {
		return ErrNotQuestion
	}
	return nil
}

func (p Post) canBeOriginalOf(duplicate Post) bool {
	isOtherQuestion := p.Kind == Question && p.ID != duplicate.ID
	return isOtherQuestion && p.IsPublished() && p.CloseReason != CloseDuplicate
}

// DuplicateLinkReader reads which questions are duplicates of which. Its callers check who may see the questions.
type DuplicateLinkReader interface {
	// ListOriginals returns the questions that this one is a duplicate of, in the order of their IDs.
	ListOriginals(ctx context.Context, duplicate domain.ID) ([]domain.ID, error)
}

// DuplicateLinkRepository stores which questions are duplicates of which. The caller has locked the duplicate.
type DuplicateLinkRepository interface {
	DuplicateLinkReader
	// Add records that a question is a duplicate of another. It returns false if that was already recorded.
	Add(ctx context.Context, duplicate, original domain.ID) (bool, error)
	// Clear deletes the records of all of a question's originals.
	Clear(ctx context.Context, duplicate domain.ID) error
}
