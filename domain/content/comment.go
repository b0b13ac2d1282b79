package content

import (
	"context"
	"errors"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// ParentCommentField is the name of the input that identifies the comment which a reply answers.
const ParentCommentField = "parent_id"

// ErrWrongParentComment is returned for a reply to a comment that is not under the same post.
var ErrWrongParentComment = domain.NewError(domain.Invalid, "wrong_parent").WithField(ParentCommentField)

// CommentText is the text of a comment, as Markdown and as HTML.
type CommentText struct {
	Body     string
	BodyHTML string
}

// ParseCommentText validates, filters and renders a comment. It returns the errors of [CommentField], of the
// renderer and of [WordFilterCheck.Err].
func ParseCommentText(body string, words *WordFilterCheck) (CommentText, error) {
	body, err := CommentField.ParseMultiline(body)
	if err != nil {
		return CommentText{}, err
	}
	body, rendered, renderErr := words.MaskAndRenderMarkdown(CommentField.Name, body, words.Renderer.RenderComment)
	if err := errors.Join(renderErr, words.Err()); err != nil {
		return CommentText{}, err
	}
	return CommentText{Body: body, BodyHTML: rendered}, nil
}

// Comment is a short text under a post. It is either a root comment, or a reply under a root comment.
type Comment struct {
	ID     domain.ID
	PostID domain.ID
	// RootID is the root comment that a reply is shown under. It is zero for a root comment.
	RootID domain.ID
	// AddresseeID is the author of the comment that a reply answers. It is zero for a root comment.
	AddresseeID domain.ID
	Status
	CommentText
	// Likes includes BaseLikes, which are the likes that an imported comment had on its source site.
	Likes     int
	BaseLikes int
	CreatedAt time.Time
	// EditedAt is zero if the comment has never been edited.
	EditedAt time.Time
	// IdempotencyKey, if set, is unique among one author's comments. See the function [DeriveIdempotencyKey].
	IdempotencyKey string
	domain.ImportOrigin
}

// NewComment returns a published root comment on the post, or the error of
// [PostWithTopic.CheckAcceptsVotesAndComments].
func (p PostWithTopic) NewComment(author domain.ID, text CommentText, now time.Time) (Comment, error) {
	if err := p.CheckAcceptsVotesAndComments(); err != nil {
		return Comment{}, err
	}
	return Comment{
		PostID:      p.ID,
		Status:      Status{AuthorID: author, State: StatePublished, SpaceID: p.SpaceID},
		CommentText: text,
		CreatedAt:   now,
	}, nil
}

// InReplyTo returns the comment as a reply to parent. Comments have only two levels, so a reply to a reply goes
// under the same root comment. It returns [ErrWrongParentComment], or [ErrNotPublished] if the parent is not published.
func (c Comment) InReplyTo(parent Comment) (Comment, error) {
	if parent.PostID != c.PostID {
		return Comment{}, ErrWrongParentComment
	}
	if !parent.IsPublished() {
		return Comment{}, ErrNotPublished.WithField(ParentCommentField)
	}
	c.RootID = parent.RootCommentID()
	c.AddresseeID = parent.AuthorID
	return c, nil
}

// RootCommentID returns a reply's root comment, or a root comment's own ID.
func (c Comment) RootCommentID() domain.ID {
	if c.RootID != 0 {
		return c.RootID
	}
	return c.ID
}

// Ref returns the reference by which flags and the audit log identify the comment.
func (c Comment) Ref() Ref {
	return Ref{PostID: c.PostID, CommentID: c.ID}
}

// AuthorizeEdit returns a permission error unless the actor is the author, and [ErrNotPublished] for a removed comment.
// Not even the staff may edit another member's comment, because comments keep no history that would show the edit.
func (c Comment) AuthorizeEdit(actor domain.Actor) error {
	if err := actor.ForbidUnless(actor.Is(c.AuthorID)); err != nil {
		return err
	}
	return c.AuthorizeAuthorOrModerator(actor)
}

// Edit returns the comment with a new text, or the error of [Comment.AuthorizeEdit]. If the text is the same, it
// returns the comment unchanged.
func (c Comment) Edit(actor domain.Actor, text CommentText, now time.Time) (Comment, error) {
	if err := c.AuthorizeEdit(actor); err != nil {
		return Comment{}, err
	}
	if text.Body != c.Body {
		c.CommentText = text
		c.Status = c.afterEdit(actor)
		c.EditedAt = now
	}
	return c, nil
}

// CommentReader reads comments in any state. Its callers check who may see them.
type CommentReader interface {
	// Get returns a comment, or [domain.ErrNotFound].
	Get(ctx context.Context, id domain.ID) (Comment, error)
	// GetMany returns the comments by ID. It leaves out those that do not exist.
	GetMany(ctx context.Context, ids []domain.ID) (map[domain.ID]Comment, error)
}

// CommentLocker reads and locks comments.
type CommentLocker interface {
	CommentReader
	// Lock returns a comment, or [domain.ErrNotFound], and keeps others from changing it until the transaction ends.
	// The caller must lock a post before its comments, as [LockCommentUnchecked] does.
	Lock(ctx context.Context, id domain.ID) (Comment, error)
}

// CommentRepository stores comments, and maintains each post's CommentCount. The caller has locked the post.
type CommentRepository interface {
	CommentLocker
	// Add stores a comment, and sets its ID. If the author has used the comment's IdempotencyKey before, Add sets the
	// earlier comment's ID and returns [ErrDuplicateSubmission].
	Add(ctx context.Context, comment *Comment) error
	// Save replaces a comment that the caller has locked. before is the comment as it was loaded.
	Save(ctx context.Context, before, after Comment) error
}
