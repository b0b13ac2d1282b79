package moderation

import (
	"context"
	"errors"
	"fmt"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/content/textprep"
	"github.com/wenji-forum/wenji/application/identity/userdata"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// purgeContent undoes a spammer's acceptances and edits, and removes their comments and posts. Each of these changes
// has a transaction of its own. It leaves alone the spaces that the moderator may not read.
func (s *Service) purgeContent(ctx context.Context, purge userdata.PurgeParams) error {
	written, err := s.store.Read.MemberContent.ContentOf(ctx, purge.SpammerID)
	if err != nil {
		return fmt.Errorf("list posts and comments: %w", err)
	}

	for _, id := range written.Accepted {
		err := s.UndoSpammerAcceptance(ctx, purge.Moderator, id)
		if err := ignoreHidden(err); err != nil {
			return fmt.Errorf("undo acceptance of answer %d: %w", id, err)
		}
	}
	for _, id := range written.Edited {
		err := s.UndoSpammerEdits(ctx, purge.Moderator, id, purge.SpammerID)
		if err := ignoreHidden(err); err != nil {
			return fmt.Errorf("undo edits of post %d: %w", id, err)
		}
	}

	transactions := s.transactions.ForPurge()
	removeComment := func(tx contenttx.Tx, comment content.Comment, post content.PostWithTopic) error {
		return tx.RemoveComment(ctx, comment, post)
	}
	for _, id := range written.Comments {
		err := transactions.UpdateComment(ctx, purge.Moderator, id, removeComment)
		if err := ignoreHidden(err); err != nil {
			return fmt.Errorf("remove comment %d: %w", id, err)
		}
	}

	removePost := func(tx contenttx.Tx, post content.PostWithTopic) error { return tx.RemovePost(ctx, post) }
	for _, id := range written.Posts {
		err := transactions.UpdatePost(ctx, purge.Moderator, id, removePost)
		if err := ignoreHidden(err); err != nil {
			return fmt.Errorf("remove post %d: %w", id, err)
		}
	}
	return nil
}

// ignoreHidden returns nil for the error about content that the actor may not see.
func ignoreHidden(err error) error {
	if errors.Is(err, domain.ErrNotFound) {
		return nil
	}
	return err
}

// UndoSpammerAcceptance withdraws a spammer's acceptance of an answer. It is a step of a purge. Only the staff may.
func (s *Service) UndoSpammerAcceptance(ctx context.Context, actor domain.Actor, answerID domain.ID) error {
	return s.transactions.UpdatePost(ctx, actor, answerID, func(tx contenttx.Tx, answer content.PostWithTopic) error {
		if err := tx.Actor.RequireStaff(); err != nil {
			return err
		}
		return tx.WithdrawAcceptance(ctx, answer)
	})
}

// UndoSpammerEdits undoes a spammer's edits of another member's post, and deletes the revisions that show them. It
// keeps what others have changed since. If some of the spam may remain, it reports the post, so that a moderator reads
// it.
//
// It is a step of a purge. Only the staff may. It returns [content.ErrEditConflict] if others keep editing the post.
func (s *Service) UndoSpammerEdits(ctx context.Context, actor domain.Actor, id, spammer domain.ID) error {
	if err := actor.RequireStaff(); err != nil {
		return err
	}
	return contenttx.RetryIfSuperseded(func() error { return s.tryUndoEdits(ctx, actor, id, spammer) })
}

// tryUndoEdits is one attempt of [Service.UndoSpammerEdits]. It returns [contenttx.ErrRevisionSuperseded] if the post
// is edited meanwhile.
func (s *Service) tryUndoEdits(ctx context.Context, actor domain.Actor, id, spammer domain.ID) error {
	loaded, err := s.store.Read.Posts.Get(ctx, id)
	if err != nil {
		return fmt.Errorf("load post: %w", err)
	}
	earlier, err := s.store.Read.Revisions.List(ctx, content.RevisionQuery{
		PostID:            id,
		Before:            loaded.Revision,
		Limit:             loaded.Revision, // This is enough for all of them.
		IncludeUnreviewed: true,
	})
	if err != nil {
		return fmt.Errorf("load revisions: %w", err)
	}

	history := append([]content.Revision{loaded.CurrentRevision()}, earlier...)
	undone := textprep.NewEditMerger().UndoEditsBy(history, spammer)
	mentions := content.ErasedMentionGuard{PreviousHTML: loaded.BodyHTML}
	text, err := s.texts.RenderRevisionText(ctx, loaded.ImportOrigin, undone.Latest, mentions)
	if err != nil {
		return err
	}

	transactions := s.transactions.ForPurge()
	return transactions.UpdatePost(ctx, actor, id, func(tx contenttx.Tx, post content.PostWithTopic) error {
		if post.Revision != loaded.Revision {
			return contenttx.ErrRevisionSuperseded
		}
		// The current revision can be deleted only after a new revision has replaced it.
		needsNewRevision := !post.SameText(text) || post.EditorID == spammer
		if needsNewRevision {
			if err := s.revert(ctx, tx, post, text); err != nil {
				return err
			}
		}
		return s.cleanUpAfterUndo(ctx, tx, post.Post, undone)
	})
}

// revert gives a post in any state a new revision with the text, and writes the audit log.
func (s *Service) revert(
	ctx context.Context, tx contenttx.Tx, post content.PostWithTopic, text content.PostText,
) error {
	reverted, err := s.withRevertedText(ctx, tx, post, text)
	if err != nil {
		return err
	}
	if err := tx.SavePost(ctx, post, reverted.Post); err != nil {
		return err
	}
	return tx.RecordContentAudit(ctx, content.AuditRevert, post.Ref(), post.AuthorID)
}

// cleanUpAfterUndo deletes the revisions that show the spam, and reports the post if some of the spam may remain.
func (s *Service) cleanUpAfterUndo(
	ctx context.Context, tx contenttx.Tx, post content.Post, undone content.UndoEditsResult,
) error {
	if err := tx.Revisions.Delete(ctx, post, undone.Affected); err != nil {
		return fmt.Errorf("delete revisions: %w", err)
	}
	if !undone.IsPartial || post.State == content.StateRemoved {
		return nil
	}

	report := content.Flag{Ref: post.Ref(), ReporterID: tx.Actor.ID, Reason: content.FlagSpam, CreatedAt: s.now()}
	if err := tx.Flags.Add(ctx, report); err != nil {
		return fmt.Errorf("add report: %w", err)
	}
	return nil
}
