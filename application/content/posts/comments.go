package posts

import (
	"context"
	"errors"
	"fmt"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// CreateComment creates a comment on a post, which may be held for review. If parentID is not zero, the comment is a
// reply to that comment. formKey works as in [Service.CreateTopic]. It returns the errors of
// [content.ParseCommentText], [content.ErrWrongParentComment], or [content.ErrNotPublished] if the post or the parent
// is not published.
func (s *Service) CreateComment(
	ctx context.Context, actor domain.Actor, postID, parentID domain.ID, body, formKey string,
) (domain.ID, error) {
	if err := s.limits.AllowWrite(ctx, actor, limits.RuleComment); err != nil {
		return 0, err
	}
	prepared, err := s.texts.PrepareComment(ctx, actor, body, content.CommentText{})
	if err != nil {
		return 0, err
	}
	if err := s.limits.WaitForBacklog(ctx); err != nil {
		return 0, err
	}

	var comment content.Comment
	err = s.transactions.RunAsMember(ctx, actor, func(tx contenttx.Tx) error {
		post, err := tx.LockPost(ctx, tx.Actor, postID)
		if err != nil {
			return err
		}
		comment, err = post.NewComment(tx.Actor.ID, prepared.Text, s.now())
		if err != nil {
			return err
		}
		if parentID != 0 {
			comment, err = makeReply(ctx, tx, comment, parentID)
			if err != nil {
				return err
			}
		}
		comment.IdempotencyKey = content.DeriveIdempotencyKey(formKey, postID, fmt.Sprint(parentID), comment.Body)
		return tx.AddComment(ctx, post.Post, &comment, prepared.Hold)
	})
	return submissionResult(comment.ID, err)
}

// makeReply loads the parent comment, and returns the new comment as a reply to it.
func makeReply(
	ctx context.Context, tx contenttx.Tx, comment content.Comment, parentID domain.ID,
) (content.Comment, error) {
	parent, err := tx.Comments.Get(ctx, parentID)
	if errors.Is(err, domain.ErrNotFound) {
		return content.Comment{}, content.ErrWrongParentComment
	}
	if err != nil {
		return content.Comment{}, fmt.Errorf("load parent comment: %w", err)
	}
	return comment.InReplyTo(parent)
}

// CommentFormFields returns the fields of the form that edits a comment. The version of these fields is the
// base argument of [Service.EditComment].
func CommentFormFields(body *string) edit.FieldRefs {
	return edit.SingleFieldRefs(content.CommentField.Name, body)
}

// EditComment changes the text of a comment, which may then be held for review. Only the author may.
//
// A comment has no history to merge with, so it returns [edit.ErrConflict] if the text has changed since base. It also
// returns the errors of [content.ParseCommentText], and [content.ErrNotPublished] if the comment is removed or its post
// is not published.
func (s *Service) EditComment(
	ctx context.Context, actor domain.Actor, id domain.ID, body string, base edit.Version,
) error {
	if err := s.limits.AllowWrite(ctx, actor, limits.RuleComment); err != nil {
		return err
	}
	previous, err := s.read.Comments.Get(ctx, id)
	if err != nil {
		return fmt.Errorf("load comment: %w", err)
	}
	prepared, err := s.texts.PrepareComment(ctx, actor, body, previous.CommentText)
	if err != nil {
		return err
	}
	if err := s.limits.WaitForBacklog(ctx); err != nil {
		return err
	}

	applyEdit := func(tx contenttx.Tx, comment content.Comment, post content.PostWithTopic) error {
		if err := post.CheckAcceptsVotesAndComments(); err != nil {
			return err
		}
		edited, err := comment.Edit(tx.Actor, prepared.Text, s.now())
		if err != nil {
			return err
		}

		storedBody := comment.Body // Merge overwrites this copy.
		changed, err := edit.Merge(base, CommentFormFields(&storedBody), CommentFormFields(&edited.Body))
		if err != nil {
			return err
		}
		if !changed {
			return nil
		}

		edited.Status, err = tx.FlagEditIfNeeded(ctx, comment.Ref(), edited.Status, prepared.Hold)
		if err != nil {
			return err
		}
		return tx.SaveComment(ctx, post.Post, comment, edited)
	}
	return s.transactions.UpdateComment(ctx, actor, id, applyEdit)
}
