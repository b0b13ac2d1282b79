package moderation

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// MoveTopic moves a topic, with its whole thread, to the space with this slug. An empty slug takes it out of its space.
// It returns [domain.ErrNotFound] for a space that the actor may not read, and the errors of
// [content.Post.MoveToSpace], which says who may.
func (s *Service) MoveTopic(ctx context.Context, actor domain.Actor, id domain.ID, slug string) error {
	if err := s.limits.AllowWrite(ctx, actor, limits.RuleVote); err != nil {
		return err
	}
	return s.transactions.RunAsMember(ctx, actor, func(tx contenttx.Tx) error {
		// A move writes the topic's rows in its tags' lists again, and raises the version in the settings row.
		if err := tx.TagLocks.LockTagNamesShared(ctx); err != nil {
			return fmt.Errorf("lock tag names: %w", err)
		}
		if err := tx.SettingsLock.Lock(ctx); err != nil {
			return fmt.Errorf("lock settings: %w", err)
		}
		topic, err := tx.LockPost(ctx, tx.Actor, id)
		if err != nil {
			return err
		}
		audience, err := tx.Members.Audience(tx.Actor)
		if err != nil {
			return err
		}
		space, err := tx.Settings.Spaces().FindID(audience, slug)
		if err != nil {
			return err
		}

		moved, err := topic.MoveToSpace(tx.Actor, space)
		if err != nil {
			return err
		}
		if space == topic.SpaceID {
			return nil
		}
		return saveMove(ctx, tx, topic.Post, moved)
	})
}

func saveMove(ctx context.Context, tx contenttx.Tx, before, after content.Post) error {
	if err := tx.Posts.Save(ctx, before, after); err != nil {
		return fmt.Errorf("save topic: %w", err)
	}
	if err := tx.Spaces.RaiseVersion(ctx); err != nil {
		return fmt.Errorf("raise the version of the spaces: %w", err)
	}
	if err := tx.RecordEvent(ctx, content.PostChanged{PostID: after.ID}); err != nil {
		return err
	}
	return tx.RecordAudit(ctx, domain.AuditEntry{
		Action:   content.AuditMove,
		PostID:   after.ID,
		MemberID: after.AuthorID,
		SpaceID:  after.SpaceID,
		Detail:   tx.Settings.Spaces().Get(after.SpaceID).Name,
	})
}
