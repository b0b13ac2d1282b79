package content

import (
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Refusals about the standing of topics.
var (
	ErrLocked      = domain.NewError(domain.Conflict, "locked")
	ErrNotTopic    = domain.NewError(domain.Invalid, "not_a_topic")
	ErrBadOriginal = domain.NewError(domain.Invalid, "bad_original").In("duplicate_of")
)

// CloseReasons lists them.
func CloseReasons() []CloseReason {
	return []CloseReason{Duplicate, OffTopic, Unclear, TooBroad, Opinion, OtherReason}
}

// Close stops a question from taking answers. A duplicate needs its original: another public question, which is no duplicate itself.
func (p Post) Close(by domain.Actor, reason CloseReason, original Post, now time.Time) (Post, error) {
	p, err := p.Reopen(by)
	if err != nil {
		return Post{}, err
	}
	if reason == Duplicate && (original.Kind != Question || !original.Public() || original.ID == p.ID || original.CloseReason == Duplicate) {
		return Post{}, ErrBadOriginal
	}
	p.ClosedAt, p.CloseReason = now, reason
	return p, domain.OneOf("reason", reason, CloseReasons())
}

// Reopen undoes Close.
func (p Post) Reopen(by domain.Actor) (Post, error) {
	if err := by.RequirePrivilege(domain.ClosePosts); err != nil {
		return Post{}, err
	} else if p.Kind != Question {
		return Post{}, ErrNotQuestion
	}
	p.ClosedAt, p.CloseReason = time.Time{}, ""
	return p, nil
}

// Pinned reports whether p stands above its list.
func (p Post) Pinned() bool { return !p.PinnedAt.IsZero() }

// Pin sets whether it does.
func (p Post) Pin(by domain.Actor, on bool, now time.Time) (Post, error) {
	if !on {
		p.PinnedAt = time.Time{}
	} else if !p.Pinned() {
		p.PinnedAt = now
	}
	return p, p.mayArrange(by)
}

// Lock sets whether only the staff can change anything on a topic's page.
func (p Post) Lock(by domain.Actor, on bool) (Post, error) {
	p.Locked = on
	return p, p.mayArrange(by)
}

func (p Post) mayArrange(by domain.Actor) error {
	if err := by.RequireStaff(); err != nil || p.Kind != Answer {
		return err
	}
	return ErrNotTopic
}
