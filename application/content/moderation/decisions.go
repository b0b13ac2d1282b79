package moderation

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// ApproveReviewItem publishes held content, or dismisses the reports about published content. Reports about held
// content stay in the queue, because they are about the text that was published before.
//
// Only the staff may. It returns [content.ErrStaleFlag] if the item has changed or has left the queue.
func (s *Service) ApproveReviewItem(ctx context.Context, actor domain.Actor, itemID domain.ID) error {
	flag, err := s.findLatestFlag(ctx, actor, itemID)
	if err != nil {
		return err
	}

	if flag.IsComment() {
		approve := func(tx contenttx.Tx, comment content.Comment, post content.PostWithTopic) error {
			if comment.IsPublished() {
				return dismissCommentReports(ctx, tx, comment)
			}
			return tx.RestoreComment(ctx, comment, post)
		}
		return s.updateFlaggedComment(ctx, actor, flag, approve)
	}

	return s.updateFlaggedPost(ctx, actor, flag, func(tx contenttx.Tx, post content.PostWithTopic) error {
		if post.IsPublished() {
			return dismissPostReports(ctx, tx, post.Post)
		}
		return tx.RestorePost(ctx, post)
	})
}

// RejectReviewItem undoes a held edit of a post, and leaves the reports about that post in the queue. For any other
// item it does the same as [Service.RemoveReviewedContent].
//
// Only the staff may. It returns [content.ErrStaleFlag] if the item has changed or has left the queue, and
// [content.ErrNoEarlierRevision] if the post has no published revision to go back to.
func (s *Service) RejectReviewItem(ctx context.Context, actor domain.Actor, itemID domain.ID) error {
	flag, err := s.findLatestFlag(ctx, actor, itemID)
	if err != nil {
		return err
	}
	if flag.IsComment() {
		return s.removeFlagged(ctx, actor, flag)
	}

	post, err := s.store.Read.Posts.Get(ctx, flag.PostID)
	if err != nil {
		return fmt.Errorf("load post: %w", err)
	}
	if !post.HasHeldEdit() {
		return s.removeFlagged(ctx, actor, flag)
	}
	return s.rejectHeldEdit(ctx, actor, flag, post)
}

// RemoveReviewedContent removes the item's post or comment. Only the staff may. It returns [content.ErrStaleFlag] if
// the item has changed or has left the queue.
func (s *Service) RemoveReviewedContent(ctx context.Context, actor domain.Actor, itemID domain.ID) error {
	flag, err := s.findLatestFlag(ctx, actor, itemID)
	if err != nil {
		return err
	}
	return s.removeFlagged(ctx, actor, flag)
}

// findLatestFlag returns a review item's newest flag, if the actor moderates its space. The item has the same ID as
// that flag.
func (s *Service) findLatestFlag(ctx context.Context, actor domain.Actor, itemID domain.ID) (content.Flag, error) {
	audience, err := s.queries.ModeratorAudienceOf(actor)
	if err != nil {
		return content.Flag{}, err
	}
	flag, err := s.store.Read.Flags.GetIfLatest(ctx, itemID)
	if err != nil {
		return content.Flag{}, fmt.Errorf("load flag: %w", err)
	}
	post, err := s.store.Read.Posts.Get(ctx, flag.PostID)
	if err != nil {
		return content.Flag{}, fmt.Errorf("load post: %w", err)
	}
	if !audience.Moderates(post.SpaceID) {
		return content.Flag{}, content.ErrStaleFlag // It is the error for an item that does not exist.
	}
	return flag, nil
}

func (s *Service) removeFlagged(ctx context.Context, actor domain.Actor, flag content.Flag) error {
	if flag.IsComment() {
		remove := func(tx contenttx.Tx, comment content.Comment, post content.PostWithTopic) error {
			return tx.RemoveComment(ctx, comment, post)
		}
		return s.updateFlaggedComment(ctx, actor, flag, remove)
	}
	return s.updateFlaggedPost(ctx, actor, flag, func(tx contenttx.Tx, post content.PostWithTopic) error {
		return tx.RemovePost(ctx, post)
	})
}

// rejectHeldEdit gives a post the text of its last published revision, and publishes it again.
func (s *Service) rejectHeldEdit(
	ctx context.Context, actor domain.Actor, flag content.Flag, loaded content.Post,
) error {
	// The query leaves out unreviewed revisions, so the newest result is the last one that was published.
	query := content.RevisionQuery{PostID: loaded.ID, Before: loaded.Revision, Limit: 1}
	revisions, err := s.store.Read.Revisions.List(ctx, query)
	if err != nil {
		return fmt.Errorf("load revisions: %w", err)
	}
	if len(revisions) == 0 {
		return content.ErrNoEarlierRevision
	}
	lastPublished := revisions[0]

	mentions := content.ErasedMentionGuard{PreviousHTML: loaded.BodyHTML, WrittenAt: lastPublished.EditedAt}
	text, err := s.texts.RenderRevisionText(ctx, loaded.ImportOrigin, lastPublished.ToDraft(), mentions)
	if err != nil {
		return err
	}

	return s.updateFlaggedPost(ctx, actor, flag, func(tx contenttx.Tx, post content.PostWithTopic) error {
		if post.Revision != loaded.Revision {
			return content.ErrStaleFlag
		}
		// Another moderator may have deleted the revision while it was being rendered.
		if _, err := tx.Revisions.Get(ctx, post.ID, lastPublished.Revision); err != nil {
			return fmt.Errorf("load revision: %w", err)
		}
		return s.republish(ctx, tx, post, text)
	})
}

// republish replaces the text of a held post, and publishes the post.
func (s *Service) republish(
	ctx context.Context, tx contenttx.Tx, post content.PostWithTopic, text content.PostText,
) error {
	reverted, err := s.withRevertedText(ctx, tx, post, text)
	if err != nil {
		return err
	}
	published, err := reverted.Restore(tx.Actor, s.now())
	if err != nil {
		return err
	}

	if err := tx.SavePost(ctx, post, published); err != nil {
		return err
	}
	if _, err := tx.Flags.ResolveHold(ctx, post.Ref()); err != nil {
		return fmt.Errorf("resolve hold: %w", err)
	}
	if err := tx.RecordReviewOutcome(ctx, post.Ref(), post.AuthorID, content.ReviewEditRejected); err != nil {
		return err
	}
	return tx.RecordContentAudit(ctx, content.AuditRevert, post.Ref(), post.AuthorID)
}

// withRevertedText returns the post with an earlier text as its new revision, under the current names of its tags.
func (s *Service) withRevertedText(
	ctx context.Context, tx contenttx.Tx, post content.PostWithTopic, text content.PostText,
) (content.PostWithTopic, error) {
	tags, err := tx.ResolveCurrentTagNames(ctx, text.Tags, post.Tags)
	if err != nil {
		return content.PostWithTopic{}, err
	}
	text.Tags = tags
	const noEditNote = ""
	post.Post = post.WithNewRevision(tx.Actor.ID, text, noEditNote, s.now())
	return post, nil
}

func dismissPostReports(ctx context.Context, tx contenttx.Tx, post content.Post) error {
	overruled := post
	overruled.Status = post.WithReportsOverruled()
	if err := tx.Posts.Save(ctx, post, overruled); err != nil {
		return fmt.Errorf("save post: %w", err)
	}
	return dismissReports(ctx, tx, post.Ref(), post.AuthorID)
}

func dismissCommentReports(ctx context.Context, tx contenttx.Tx, comment content.Comment) error {
	overruled := comment
	overruled.Status = comment.WithReportsOverruled()
	if err := tx.Comments.Save(ctx, comment, overruled); err != nil {
		return fmt.Errorf("save comment: %w", err)
	}
	return dismissReports(ctx, tx, comment.Ref(), comment.AuthorID)
}

func dismissReports(ctx context.Context, tx contenttx.Tx, subject content.Ref, author domain.ID) error {
	if _, err := tx.Flags.Resolve(ctx, subject); err != nil {
		return fmt.Errorf("resolve flags: %w", err)
	}
	return tx.RecordContentAudit(ctx, content.AuditDismissFlags, subject, author)
}

// updateFlaggedPost locks the flag's post, checks that the decision is still valid, and calls write.
func (s *Service) updateFlaggedPost(
	ctx context.Context, actor domain.Actor, flag content.Flag, write func(contenttx.Tx, content.PostWithTopic) error,
) error {
	return s.transactions.UpdatePost(ctx, actor, flag.PostID, func(tx contenttx.Tx, post content.PostWithTopic) error {
		if err := checkDecisionStillValid(ctx, tx, flag, post.Status); err != nil {
			return err
		}
		return write(tx, post)
	})
}

// updateFlaggedComment locks the flag's comment, checks that the decision is still valid, and calls write.
func (s *Service) updateFlaggedComment(
	ctx context.Context, actor domain.Actor, flag content.Flag, write contenttx.CommentUpdateFunc,
) error {
	checkAndWrite := func(tx contenttx.Tx, comment content.Comment, post content.PostWithTopic) error {
		if err := checkDecisionStillValid(ctx, tx, flag, comment.Status); err != nil {
			return err
		}
		return write(tx, comment, post)
	}
	return s.transactions.UpdateComment(ctx, actor, flag.CommentID, checkAndWrite)
}

// checkDecisionStillValid checks, under the subject's lock, that the actor is still on the staff and that the subject
// has not changed since they read it.
func checkDecisionStillValid(ctx context.Context, tx contenttx.Tx, flag content.Flag, subject content.Status) error {
	if err := subject.AuthorizeReview(tx.Actor); err != nil {
		return err
	}
	if _, err := tx.Flags.GetIfLatest(ctx, flag.ID); err != nil {
		return fmt.Errorf("reload flag: %w", err)
	}
	return nil
}
