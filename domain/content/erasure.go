package content

import (
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// erasedTitle replaces the title of an erased topic.
const erasedTitle = "…"

// IsInErasureScope reports whether an erasure with this scope erases content with this status.
func (s Status) IsInErasureScope(scope domain.ErasureScope) bool {
	return scope == domain.EraseAll || !s.IsPublished()
}

// Erase returns the post without its text. Only the author may call it, when they erase their account.
//
// The post is also removed. The exception is a question that has answers and has not been removed: it becomes or stays
// published, so that its answers stay visible.
func (p Post) Erase(actor domain.Actor, now time.Time) (Post, error) {
	if err := actor.ForbidUnless(actor.Is(p.AuthorID)); err != nil {
		return Post{}, err
	}

	text := PostText{Tags: p.Tags}
	if p.Kind != Answer {
		text.Title = erasedTitle
	}
	const noEditNote = ""
	p = p.WithNewRevision(actor.ID, text, noEditNote, now)

	if p.AnswerCount > 0 && p.State != StateRemoved {
		p.State = StatePublished
		p.NeedsReview = false
		p.ReportState = ReportsBelowLimit
		return p, nil
	}
	p.Status = p.afterErasure(now)
	return p, nil
}

// Erase returns the comment removed and without its text. Only the author may call it, when they erase their account.
func (c Comment) Erase(actor domain.Actor, now time.Time) (Comment, error) {
	if err := actor.ForbidUnless(actor.Is(c.AuthorID)); err != nil {
		return Comment{}, err
	}
	c.Status = c.afterErasure(now)
	c.CommentText = CommentText{}
	return c, nil
}

// afterErasure returns the status of erased content, which counts as removed by its author unless it was removed
// before.
func (s Status) afterErasure(now time.Time) Status {
	if s.State == StateRemoved {
		return s
	}
	return s.withRemoval(s.AuthorID, now)
}

// IsErased reports whether the post's text has been erased, so that it has nothing left to show. It is false for a
// question that still has answers.
func (p Post) IsErased() bool {
	return p.Body == "" && p.AnswerCount == 0
}

// IsErased reports whether the comment's text has been erased.
func (c Comment) IsErased() bool {
	return c.Body == ""
}
