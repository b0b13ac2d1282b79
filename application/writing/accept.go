package writing

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// Accept marks an answer as the one that helped, in place of any other, or
// takes the mark off it.
func (s *Service) Accept(ctx context.Context, by domain.Actor, answerID domain.ID, accepted bool) error {
	if err := s.guard.Admit(ctx, by, guarding.Vote); err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		answer, err := content.Hold(ctx, tx.Posts, by, answerID)
		if err != nil {
			return err
		}
		if err = answer.MayAccept(by); errors.Is(err, content.ErrRemoved) && answer.Public() && by.Staff() && !accepted {
			err = nil // the mark can come off under a hidden question
		}
		if err != nil || answer.Accepted == accepted {
			return err
		}
		if err := save(ctx, tx, answer, answer.WithAccepted(accepted)); err != nil {
			return err
		}
		if !accepted {
			return s.moveAcceptance(ctx, tx, answer.Topic, answer.Post, content.Post{})
		}
		var previous content.Post
		if other := answer.Topic.AcceptedID; other != 0 {
			if previous, err = tx.Posts.Lock(ctx, other); err != nil {
				return err
			}
			if err := tx.Posts.Save(ctx, previous, previous.WithAccepted(false)); err != nil {
				return err
			}
		}
		return s.moveAcceptance(ctx, tx, answer.Topic, previous, answer.Post)
	})
}

// moveAcceptance books and announces a change of accepted answer. Either answer may be the zero Post.
func (s *Service) moveAcceptance(ctx context.Context, tx ports.Tx, question, from, to content.Post) error {
	err := tx.Books(s.site, s.now()).Accept(ctx, question.AuthorID, ports.Work(from), ports.Work(to))
	for _, id := range []domain.ID{from.ID, to.ID} {
		if err == nil && id != 0 {
			err = tx.Outbox.Add(ctx, content.AcceptanceChanged{AnswerID: id})
		}
	}
	return err
}
