package posts

import (
	"context"
	"fmt"
	"strconv"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/content/textprep"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// RollBackToRevision edits a post to have the text of the earlier revision target. Its permissions and errors are those
// of [Service.Edit], but it does not merge. seen is the latest revision that the actor has seen: if there is a newer
// revision, it returns [content.ErrEditConflict].
func (s *Service) RollBackToRevision(
	ctx context.Context, actor domain.Actor, id domain.ID, target, seen int, note string,
) error {
	if err := s.limits.AllowWrite(ctx, actor, limits.RulePost); err != nil {
		return err
	}
	post, err := s.findEditable(ctx, actor, id)
	if err != nil {
		return err
	}
	if target == post.Revision {
		return nil
	}

	revision, err := s.findRevision(ctx, actor, post, target)
	if err != nil {
		return err
	}
	prepared, err := s.texts.PreparePost(ctx, actor, textprep.PostInput{
		Kind:         post.Kind,
		Draft:        revision.ToDraft(),
		PreviousBody: post.Body,
		EditNote:     note,
		Origin:       post.ImportOrigin,
		Mentions:     content.ErasedMentionGuard{PreviousHTML: post.BodyHTML, WrittenAt: revision.EditedAt},
	})
	if err != nil {
		return err
	}

	if seen != post.Revision && !post.SameText(prepared.Text) {
		return content.ErrEditConflict
	}
	return s.saveEdit(ctx, actor, post, prepared)
}

// findRevision returns an earlier revision, or [domain.ErrNotFound] if it does not exist or the actor may not see it.
func (s *Service) findRevision(
	ctx context.Context, actor domain.Actor, post content.Post, number int,
) (content.Revision, error) {
	audience, err := s.settings.AccessPolicy().Audience(actor)
	if err != nil {
		return content.Revision{}, err
	}
	revision, err := s.read.Revisions.Get(ctx, post.ID, number)
	if err != nil {
		return content.Revision{}, fmt.Errorf("load revision: %w", err)
	}
	if !post.RevisionVisibleTo(revision, audience) {
		return content.Revision{}, domain.ErrNotFound
	}
	return revision, nil
}

// DeleteRevision permanently deletes an earlier revision of a post. Only the staff may. It returns
// [content.ErrCannotDeleteLatestRevision] for the current revision, and [domain.ErrNotFound] for one that does not
// exist.
func (s *Service) DeleteRevision(ctx context.Context, actor domain.Actor, id domain.ID, number int) error {
	return s.transactions.UpdatePost(ctx, actor, id, func(tx contenttx.Tx, post content.PostWithTopic) error {
		if err := post.AuthorizeDeleteRevision(tx.Actor, number); err != nil {
			return err
		}
		if _, err := tx.Revisions.Get(ctx, id, number); err != nil {
			return fmt.Errorf("load revision: %w", err)
		}

		if err := tx.Revisions.Delete(ctx, post.Post, []int{number}); err != nil {
			return fmt.Errorf("delete revision: %w", err)
		}
		return tx.RecordAudit(ctx, domain.AuditEntry{
			Action:   content.AuditDeleteRevision,
			PostID:   id,
			MemberID: post.AuthorID,
			Detail:   strconv.Itoa(number),
		})
	})
}
