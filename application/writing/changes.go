package writing

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// Edit replaces the text of revision base. If somebody else has saved since,
// it fails with [content.ErrEditConflict].
func (s *Service) Edit(ctx context.Context, by domain.Actor, id domain.ID, base int, draft content.Draft, note string) error {
	post, err := content.Find(ctx, s.store.Read().Posts, by, id)
	if err != nil {
		return err
	}
	if err := post.MayChange(by); err != nil {
		return err
	}
	text, err := s.check(by, post.Kind, draft)
	if err != nil {
		return err
	}
	return s.change(ctx, by, id, func(p content.Post) (content.Post, error) { return p.Edit(by, base, text, note, s.now()) })
}

// Remove hides a post. Nothing is erased.
func (s *Service) Remove(ctx context.Context, by domain.Actor, id domain.ID) error {
	return s.change(ctx, by, id, func(p content.Post) (content.Post, error) { return p.Remove(by, s.now()) })
}

// Restore brings a removed post back.
func (s *Service) Restore(ctx context.Context, by domain.Actor, id domain.ID) error {
	return s.change(ctx, by, id, func(p content.Post) (content.Post, error) { return p.Restore(by) })
}

// change saves what rule makes of a post, and what follows for its question.
func (s *Service) change(ctx context.Context, by domain.Actor, id domain.ID, rule func(content.Post) (content.Post, error)) error {
	if err := by.RequireMember(); err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		before, err := content.Hold(ctx, tx.Posts, by, id)
		if err != nil {
			return err
		}
		if before.Frozen() {
			return content.ErrRemoved
		}
		after, err := rule(before.Post)
		if err != nil {
			return err
		}
		if err := save(ctx, tx, before, after); err != nil {
			return err
		}
		return tx.Outbox.Add(ctx, content.PostChanged{PostID: id})
	})
}

func save(ctx context.Context, tx ports.Tx, before content.Placed, after content.Post) error {
	if err := tx.Posts.Save(ctx, before.Post, after); err != nil || after.Kind != content.Answer {
		return err
	}
	return tx.Posts.Save(ctx, before.Topic, before.Topic.Reflect(before.Post, after))
}

// Accept marks an answer as the one that helped, in place of any other, or
// takes the mark off it.
func (s *Service) Accept(ctx context.Context, by domain.Actor, answerID domain.ID, accepted bool) error {
	if err := by.RequireMember(); err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		answer, err := content.Hold(ctx, tx.Posts, by, answerID)
		if err != nil {
			return err
		}
		if err := answer.MayAccept(by); err != nil {
			return err
		}
		if other := answer.Topic.AcceptedID; accepted && other != 0 && other != answerID {
			previous, err := tx.Posts.Lock(ctx, other)
			if err != nil {
				return err
			}
			if err := tx.Posts.Save(ctx, previous, previous.WithAccepted(false)); err != nil {
				return err
			}
		}
		return save(ctx, tx, answer, answer.WithAccepted(accepted))
	})
}
