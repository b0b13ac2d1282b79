package content

import (
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// ErrHasUsefulAnswers is returned when an asker tries to remove a question that somebody has usefully answered.
var ErrHasUsefulAnswers = domain.NewError(domain.Conflict, "answered")

// Remove returns the post hidden from all but its author and the staff. Only they may remove it.
func (p Post) Remove(actor domain.Actor, now time.Time) (Post, error) {
	status, err := p.remove(actor, now)
	if err != nil {
		return Post{}, err
	}
	p.Status = status
	p.Version++
	return p, nil
}

// Remove is [Post.Remove], but returns [ErrNotPublished] if an author tries to remove an answer under a hidden
// question. The staff may do so, so that a spam answer does not reappear when the question is restored.
func (p PostWithTopic) Remove(actor domain.Actor, now time.Time) (Post, error) {
	if p.IsUnderHiddenQuestion() && !p.IsModeratedBy(actor) {
		return Post{}, ErrNotPublished
	}
	return p.Post.Remove(actor, now)
}

// AuthorizeRemoveWithAnswers checks the removal of a question, which hides its answers too. Once somebody else has
// given a useful answer, it returns [ErrHasUsefulAnswers] for all but the staff. See [PostReader.HasUsefulAnswer].
func (p Post) AuthorizeRemoveWithAnswers(actor domain.Actor, hasUsefulAnswer bool) error {
	if p.IsModeratedBy(actor) || p.State == StateRemoved {
		return nil
	}
	if hasUsefulAnswer {
		return ErrHasUsefulAnswers
	}
	return nil
}

// Restore undoes the removal of a post. If the actor is on the staff, it also approves a held post. It returns the
// error of [Status.AuthorizeRestore], or [ErrErased].
//
// An answer that was accepted is accepted again, unless another answer has been accepted since. A post that is
// published for the first time gets the current time, because it would otherwise not appear among the newest posts.
func (p PostWithTopic) Restore(actor domain.Actor, now time.Time) (Post, error) {
	status, err := p.restore(actor)
	if err != nil {
		return Post{}, err
	}
	if p.IsErased() {
		return Post{}, ErrErased
	}

	restored := p.Post
	restored.Status = status
	restored.Version++
	if p.NeverPublished && restored.IsPublished() {
		restored.CreatedAt = now
		restored.ActiveAt = now
	}
	isAnotherAccepted := p.Topic.AcceptedID != 0 && p.Topic.AcceptedID != p.ID
	if isAnotherAccepted {
		restored.Accepted = false
	}
	return restored, nil
}

// Remove returns the comment hidden from all but its author and the staff. Only they may remove it. Its replies stay.
func (c Comment) Remove(actor domain.Actor, now time.Time) (Comment, error) {
	status, err := c.remove(actor, now)
	if err != nil {
		return Comment{}, err
	}
	c.Status = status
	return c, nil
}

// RemoveComment is [Comment.Remove] for a comment on the post. While the post or its topic is not published, it
// returns [ErrNotPublished] for all but the staff.
func (p PostWithTopic) RemoveComment(actor domain.Actor, comment Comment, now time.Time) (Comment, error) {
	if !p.IsPublishedWithTopic() && !p.IsModeratedBy(actor) {
		return Comment{}, ErrNotPublished
	}
	return comment.Remove(actor, now)
}

// Restore undoes the removal of a comment. If the actor is on the staff, it also approves a held comment. It returns
// the error of [Status.AuthorizeRestore], or [ErrErased].
func (c Comment) Restore(actor domain.Actor) (Comment, error) {
	status, err := c.restore(actor)
	if err != nil {
		return Comment{}, err
	}
	if c.IsErased() {
		return Comment{}, ErrErased
	}
	c.Status = status
	return c, nil
}
