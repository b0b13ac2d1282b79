package contenttx

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/domain/content"
)

// RemovePost removes a post. It returns the errors of [content.PostWithTopic.Remove] and of
// [content.Post.AuthorizeRemoveWithAnswers].
func (tx Tx) RemovePost(ctx context.Context, post content.PostWithTopic) error {
	removed, err := post.Remove(tx.Actor, tx.now())
	if err != nil {
		return err
	}
	hasUsefulAnswer, err := tx.Posts.HasUsefulAnswer(ctx, post.Post)
	if err != nil {
		return fmt.Errorf("look for useful answers: %w", err)
	}
	if err := post.AuthorizeRemoveWithAnswers(tx.Actor, hasUsefulAnswer); err != nil {
		return err
	}

	if err := tx.SavePost(ctx, post, removed); err != nil {
		return err
	}
	return tx.recordModeratorRemoval(ctx, post.Ref(), post.Status)
}

// RestorePost restores a removed post, or approves a held post. It returns [content.ErrNotPublished] for an answer
// under a hidden question, and the errors of [content.PostWithTopic.Restore]. The transaction must hold the shared lock
// on tag names.
func (tx Tx) RestorePost(ctx context.Context, post content.PostWithTopic) error {
	if post.IsUnderHiddenQuestion() {
		return content.ErrNotPublished
	}
	restored, err := post.Restore(tx.Actor, tx.now())
	if err != nil {
		return err
	}
	becomesPublished := restored.IsPublished() && !post.IsPublished()
	if becomesPublished {
		restored, err = tx.withCurrentTagNames(ctx, restored)
		if err != nil {
			return err
		}
	}

	if err := tx.SavePost(ctx, post, restored); err != nil {
		return err
	}
	return tx.recordModeratorRestoration(ctx, post.Ref(), post.Status)
}

// withCurrentTagNames returns a post that is about to be published with the current names of its tags. A held post
// creates no tags, so another post may have created one of them in the other Chinese script meanwhile.
func (tx Tx) withCurrentTagNames(ctx context.Context, post content.Post) (content.Post, error) {
	if len(post.Tags) == 0 {
		return post, nil
	}
	currentNames, err := tx.loadCurrentTagNames(ctx, post.Tags)
	if err != nil {
		return content.Post{}, err
	}
	return post.WithRenamedTags(tx.Actor.ID, post.Tags.ChooseNames(currentNames), tx.now()), nil
}

// RemoveComment removes a comment on the post. It returns the errors of [content.PostWithTopic.RemoveComment].
func (tx Tx) RemoveComment(ctx context.Context, comment content.Comment, post content.PostWithTopic) error {
	removed, err := post.RemoveComment(tx.Actor, comment, tx.now())
	if err != nil {
		return err
	}
	if err := tx.SaveComment(ctx, post.Post, comment, removed); err != nil {
		return err
	}
	return tx.recordModeratorRemoval(ctx, comment.Ref(), comment.Status)
}

// RestoreComment restores a removed comment on the post, or approves a held comment. It returns
// [content.ErrNotPublished] if the post or its topic is hidden, and the errors of [content.Comment.Restore].
func (tx Tx) RestoreComment(ctx context.Context, comment content.Comment, post content.PostWithTopic) error {
	if err := post.CheckAcceptsVotesAndComments(); err != nil {
		return err
	}
	restored, err := comment.Restore(tx.Actor)
	if err != nil {
		return err
	}
	if err := tx.SaveComment(ctx, post.Post, comment, restored); err != nil {
		return err
	}
	return tx.recordModeratorRestoration(ctx, comment.Ref(), comment.Status)
}

// recordModeratorRemoval takes content out of the review queue and writes the audit log, if the actor is a moderator.
// The removal of their own content is logged only if that was in the queue. Removing held content rejects it.
func (tx Tx) recordModeratorRemoval(ctx context.Context, subject content.Ref, before content.Status) error {
	if !before.IsModeratedBy(tx.Actor) {
		return nil
	}
	wasFlagged, err := tx.Flags.Resolve(ctx, subject)
	if err != nil {
		return fmt.Errorf("resolve flags: %w", err)
	}
	if tx.Actor.Is(before.AuthorID) && !wasFlagged {
		return nil
	}

	if before.State == content.StateHeld {
		if err := tx.RecordReviewOutcome(ctx, subject, before.AuthorID, content.ReviewRejected); err != nil {
			return err
		}
	}
	return tx.RecordContentAudit(ctx, content.AuditRemove, subject, before.AuthorID)
}

// recordModeratorRestoration deletes the flag of a hold and writes the audit log, if the actor is a moderator and has
// restored or approved the content. For their own content, it writes the log only if there was such a flag. Members'
// reports about the content stay in the queue, unless they are what has hidden it.
func (tx Tx) recordModeratorRestoration(ctx context.Context, subject content.Ref, before content.Status) error {
	if !before.IsModeratedBy(tx.Actor) || before.IsPublished() {
		return nil
	}
	resolve := tx.Flags.ResolveHold
	if before.ReportState == content.ReportsHidden {
		resolve = tx.Flags.Resolve
	}
	wasFlagged, err := resolve(ctx, subject)
	if err != nil {
		return fmt.Errorf("resolve hold: %w", err)
	}
	if tx.Actor.Is(before.AuthorID) && !wasFlagged {
		return nil
	}

	if before.NeedsReview {
		if err := tx.RecordReviewOutcome(ctx, subject, before.AuthorID, before.ApprovalOutcome()); err != nil {
			return err
		}
	}
	action := content.AuditRestore
	if before.State == content.StateHeld {
		action = content.AuditApprove
	}
	return tx.RecordContentAudit(ctx, action, subject, before.AuthorID)
}
