package content

import (
	"time"

	"github.com/wenji-forum/wenji/domain"
)

var (
	// ErrNotPublished is returned for an action on content that is not published.
	ErrNotPublished = domain.NewError(domain.Conflict, "removed")
	// ErrErased is returned for an attempt to restore content whose author erased it with their account.
	ErrErased = domain.NewError(domain.Conflict, "erased")
)

// State says whether a post or comment is published.
type State string

// The states. Only its author and its moderators can see content that is held or removed.
const (
	StateHeld      State = "held"
	StatePublished State = "published"
	StateRemoved   State = "removed"
)

// Status is what decides who may see a post or comment: its author, its state and its space.
type Status struct {
	// AuthorID is zero for imported content whose author had left the source site.
	AuthorID domain.ID
	// AuthorLabel is the name to show when there is no AuthorID.
	AuthorLabel string
	State       State
	RemovedBy   domain.ID
	RemovedAt   time.Time
	// NeedsReview is set until the staff approve held content. It stays set if the author removes and restores it.
	NeedsReview bool
	// NeverPublished is set on content that was held when it was written, until it is approved.
	NeverPublished bool
	ReportState    ReportState
	// SpaceID is the space of the topic, or [domain.NoSpace]. Every answer and comment in the thread repeats it.
	SpaceID domain.ID
}

// IsPublished reports whether the content is neither held nor removed. [Status.VisibleTo] says who may see it.
func (s Status) IsPublished() bool {
	return s.State == StatePublished
}

// VisibleTo reports whether the audience may see the content. The SQL predicate of the store must agree with it.
func (s Status) VisibleTo(audience domain.Audience) bool {
	if !audience.CanSeeSpace(s.SpaceID) {
		return false
	}
	if s.IsPublished() {
		return audience.CanSeePublished()
	}
	return audience.CanSeeUnpublishedBy(s.AuthorID, s.SpaceID)
}

// isOwnFor reports whether the content is the viewer's own, and is in a space that they may still read.
func (s Status) isOwnFor(audience domain.Audience) bool {
	return audience.IsAuthor(s.AuthorID) && audience.CanSeeSpace(s.SpaceID)
}

// IsModeratedBy reports whether the actor is on the staff, or is a moderator of the content's space. Both are
// called the content's moderators.
func (s Status) IsModeratedBy(actor domain.Actor) bool {
	return actor.Moderates(s.SpaceID)
}

// WithHoldAsNewContent returns the status of new content that must wait for a review.
func (s Status) WithHoldAsNewContent() Status {
	s.NeverPublished = true
	return s.WithHoldForReview()
}

// WithHoldForReview returns the status of stored content that must wait for a review, such as after an edit.
func (s Status) WithHoldForReview() Status {
	s.State = StateHeld
	s.NeedsReview = true
	return s
}

// HasHeldEdit reports whether the content was published until an edit of it was held.
func (s Status) HasHeldEdit() bool {
	return s.NeedsReview && !s.NeverPublished && s.ReportState != ReportsHidden
}

// IsAuthorOrModerator reports whether the actor is the author, or one of the content's moderators.
func (s Status) IsAuthorOrModerator(actor domain.Actor) bool {
	return actor.Is(s.AuthorID) || s.IsModeratedBy(actor)
}

// AuthorizeAuthorOrModerator returns a permission error unless the actor is the author or a moderator, and
// [ErrNotPublished] if the content is removed.
func (s Status) AuthorizeAuthorOrModerator(actor domain.Actor) error {
	if err := actor.ForbidUnless(s.IsAuthorOrModerator(actor)); err != nil {
		return err
	}
	if s.State == StateRemoved {
		return ErrNotPublished
	}
	return nil
}

// AuthorizeRestore returns a permission error unless the actor may restore the content. Authors can undo their own
// removal, but not a removal by a moderator.
func (s Status) AuthorizeRestore(actor domain.Actor) error {
	if s.IsModeratedBy(actor) {
		return nil
	}
	isRemovedByOther := s.State == StateRemoved && !actor.Is(s.RemovedBy)
	return actor.ForbidUnless(actor.Is(s.AuthorID) && !isRemovedByOther)
}

// remove returns the status of removed content. If the author removes it again, nothing changes. If a moderator removes
// it again, they are recorded as the remover, so that the author cannot restore it.
func (s Status) remove(actor domain.Actor, now time.Time) (Status, error) {
	if err := actor.ForbidUnless(s.IsAuthorOrModerator(actor)); err != nil {
		return Status{}, err
	}
	if s.State == StateRemoved && !s.IsModeratedBy(actor) {
		return s, nil
	}
	return s.withRemoval(actor.ID, now), nil
}

func (s Status) withRemoval(remover domain.ID, now time.Time) Status {
	s.State = StateRemoved
	s.RemovedBy = remover
	s.RemovedAt = now
	return s
}

// restore returns the status of restored content. A moderator who restores content also approves it.
func (s Status) restore(actor domain.Actor) (Status, error) {
	if err := s.AuthorizeRestore(actor); err != nil {
		return Status{}, err
	}

	s.RemovedBy = 0
	s.RemovedAt = time.Time{}
	if s.NeedsReview && !s.IsModeratedBy(actor) {
		return s.WithHoldForReview(), nil
	}

	s.State = StatePublished
	s.NeedsReview = false
	s.NeverPublished = false
	if s.ReportState == ReportsHidden {
		s.ReportState = ReportsOverruled
	}
	return s, nil
}
