package content

import (
	"time"

	"github.com/wenji-forum/wenji/domain"
)

var (
	// ErrTopicLocked is returned when a member tries to change anything in the thread of a locked topic.
	ErrTopicLocked = domain.NewError(domain.Conflict, "locked")
	// ErrNotTopic is returned for an attempt to pin or lock an answer.
	ErrNotTopic = domain.NewError(domain.Invalid, "not_a_topic")
)

// IsPinned reports whether the topic is shown at the top of its list.
func (p Post) IsPinned() bool {
	return !p.PinnedAt.IsZero()
}

// Pin returns the topic pinned. Pinning it again keeps the original time. Only its moderators may. It returns
// [ErrNotTopic] for an answer.
func (p Post) Pin(actor domain.Actor, now time.Time) (Post, error) {
	if err := p.authorizeTopicModeration(actor); err != nil {
		return Post{}, err
	}
	if !p.IsPinned() {
		p.PinnedAt = now
	}
	return p, nil
}

// Unpin undoes [Post.Pin], and returns the same errors.
func (p Post) Unpin(actor domain.Actor) (Post, error) {
	if err := p.authorizeTopicModeration(actor); err != nil {
		return Post{}, err
	}
	p.PinnedAt = time.Time{}
	return p, nil
}

// LockThread returns the topic locked, so that only its moderators can change its thread. Only they may. It
// returns [ErrNotTopic] for an answer.
func (p Post) LockThread(actor domain.Actor) (Post, error) {
	if err := p.authorizeTopicModeration(actor); err != nil {
		return Post{}, err
	}
	p.Locked = true
	return p, nil
}

// UnlockThread undoes [Post.LockThread], and returns the same errors.
func (p Post) UnlockThread(actor domain.Actor) (Post, error) {
	if err := p.authorizeTopicModeration(actor); err != nil {
		return Post{}, err
	}
	p.Locked = false
	return p, nil
}

// MoveToSpace returns the topic in another space, or in [domain.NoSpace]. The actor must moderate both spaces. It
// returns [ErrNotTopic] for an answer.
func (p Post) MoveToSpace(actor domain.Actor, space domain.ID) (Post, error) {
	if err := p.authorizeTopicModeration(actor); err != nil {
		return Post{}, err
	}
	if err := actor.RequireModeratorOf(space); err != nil {
		return Post{}, err
	}
	p.SpaceID = space
	p.Version++
	return p, nil
}

func (p Post) authorizeTopicModeration(actor domain.Actor) error {
	if err := actor.RequireModeratorOf(p.SpaceID); err != nil {
		return err
	}
	if p.Kind == Answer {
		return ErrNotTopic
	}
	return nil
}
