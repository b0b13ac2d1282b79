package moderation

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// ReportContent asks the staff to look at a published post or comment, even in a locked topic. For a comment, subject
// needs only its CommentID. A member's second report replaces their first. The reports of [content.ReportsToHide]
// established members hide the content until the staff decide. It returns the errors of [content.NewReport] and of the
// rate limits.
func (s *Service) ReportContent(
	ctx context.Context, actor domain.Actor, subject content.Ref, reason content.FlagReason, note string,
) error {
	if err := s.limits.AllowWrite(ctx, actor, limits.RuleReportContent); err != nil {
		return err
	}
	isNewcomer, err := s.texts.IsNewcomer(ctx, actor)
	if err != nil {
		return err
	}

	return s.transactions.RunAsMember(ctx, actor, func(tx contenttx.Tx) error {
		flag, err := content.NewReport(tx.Actor, reason, note, s.now())
		if err != nil {
			return err
		}
		reported, err := lockPublished(ctx, tx, subject)
		if err != nil {
			return err
		}

		flag.Ref = reported.ref()
		flag.IsEstablished = !isNewcomer && !tx.Actor.Is(reported.status().AuthorID)
		if err := tx.Flags.Add(ctx, flag); err != nil {
			return fmt.Errorf("add report: %w", err)
		}
		if err := tx.UploadRefRecorder().Add(ctx, tx.Actor, flag.UploadReferrerForReports(), flag.Note); err != nil {
			return err
		}
		return s.hideIfOftenReported(ctx, tx, reported)
	})
}

// reportedContent is a locked post, or a locked comment with its post.
type reportedContent struct {
	post content.PostWithTopic
	// comment is the zero Comment if the post itself is reported.
	comment content.Comment
}

func (c reportedContent) ref() content.Ref {
	return content.Ref{PostID: c.post.ID, CommentID: c.comment.ID}
}

func (c reportedContent) status() content.Status {
	if c.ref().IsComment() {
		return c.comment.Status
	}
	return c.post.Status
}

// lockPublished locks a post or a comment. It returns [domain.ErrNotFound] unless the content is published and the
// actor may see it.
func lockPublished(ctx context.Context, tx contenttx.Tx, subject content.Ref) (reportedContent, error) {
	audience, err := tx.Members.Audience(tx.Actor)
	if err != nil {
		return reportedContent{}, err
	}
	// Hiding a topic changes the lists of its tags.
	if err := tx.TagLocks.LockTagNamesShared(ctx); err != nil {
		return reportedContent{}, fmt.Errorf("lock tag names: %w", err)
	}

	var locked reportedContent
	if subject.IsComment() {
		locked.comment, locked.post, err = content.LockCommentUnchecked(ctx, tx.Posts, tx.Comments, subject.CommentID)
	} else {
		locked.post, err = content.LockPostUnchecked(ctx, tx.Posts, subject.PostID)
	}
	if err != nil {
		return reportedContent{}, err
	}

	published := audience.WithoutUnpublished()
	if !locked.post.VisibleTo(published) || !locked.status().VisibleTo(published) {
		return reportedContent{}, domain.ErrNotFound
	}
	return locked, nil
}

// hideIfOftenReported holds content that enough established members have reported, unless it is pinned, or its
// author moderates it.
func (s *Service) hideIfOftenReported(ctx context.Context, tx contenttx.Tx, reported reportedContent) error {
	reports, err := tx.Flags.CountEstablishedReports(ctx, reported.ref(), s.now())
	if err != nil {
		return fmt.Errorf("count reports: %w", err)
	}
	status := reported.status()
	isPinnedTopic := !reported.ref().IsComment() && reported.post.IsPinned()
	if isPinnedTopic || !status.CanBeHiddenByReports(reports) {
		return nil
	}
	authors, err := tx.Accounts.GetSummaries(ctx, []domain.ID{status.AuthorID})
	if err != nil {
		return fmt.Errorf("load author: %w", err)
	}
	isSpaceModerator := tx.Settings.Spaces().Get(status.SpaceID).Moderators.Contains(status.AuthorID)
	if isSpaceModerator || authors[status.AuthorID].Actor(s.now()).IsStaff() {
		return nil
	}

	if reported.ref().IsComment() {
		hidden := reported.comment
		hidden.Status = hidden.WithHoldForReports()
		err = tx.SaveComment(ctx, reported.post.Post, reported.comment, hidden)
	} else {
		err = tx.SavePost(ctx, reported.post, reported.post.HideForReports())
	}
	if err != nil {
		return err
	}

	// The site's own flag keeps the content in the queue, even if the reporters erase their accounts.
	hold := content.ReviewHold{Reason: content.FlagManyReports}
	if err := tx.Flags.Add(ctx, hold.NewFlag(reported.ref(), s.now())); err != nil {
		return fmt.Errorf("add flag: %w", err)
	}
	return nil
}
