package contenttx

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// noAnswer takes the place of the accepted answer of a question that has none.
var noAnswer content.Post

// AcceptAnswer marks an answer as accepted, in place of any other answer, and moves the reward. The caller has checked
// the actor's permission.
func (tx Tx) AcceptAnswer(ctx context.Context, answer content.PostWithTopic) error {
	if answer.Accepted {
		return nil
	}
	if err := tx.saveWithQuestion(ctx, answer, answer.WithAccepted(true)); err != nil {
		return err
	}
	if answer.Topic.AcceptedID == 0 {
		return tx.moveAcceptance(ctx, answer.Topic, noAnswer, answer.Post)
	}

	previous, err := tx.Posts.Lock(ctx, answer.Topic.AcceptedID)
	if err != nil {
		return fmt.Errorf("lock the replaced answer: %w", err)
	}
	if err := tx.Posts.Save(ctx, previous, previous.WithAccepted(false)); err != nil {
		return fmt.Errorf("save the replaced answer: %w", err)
	}
	return tx.moveAcceptance(ctx, answer.Topic, previous, answer.Post)
}

// WithdrawAcceptance undoes [Tx.AcceptAnswer]. It does nothing to a hidden answer, whose earnings have already been
// revoked. The caller has checked the actor's permission.
func (tx Tx) WithdrawAcceptance(ctx context.Context, answer content.PostWithTopic) error {
	if !answer.Accepted || !answer.IsPublished() {
		return nil
	}
	if err := tx.saveWithQuestion(ctx, answer, answer.WithAccepted(false)); err != nil {
		return err
	}
	return tx.moveAcceptance(ctx, answer.Topic, answer.Post, noAnswer)
}

// WithdrawAcceptanceInAnyState is like [Tx.WithdrawAcceptance], but a hidden answer loses its acceptance too, so that
// restoring it does not bring the acceptance back.
func (tx Tx) WithdrawAcceptanceInAnyState(ctx context.Context, answer content.PostWithTopic) error {
	if !answer.Accepted || answer.IsPublished() {
		return tx.WithdrawAcceptance(ctx, answer)
	}
	// The reward was revoked with the answer's other earnings, so those are restored while it is taken away.
	if err := tx.Rewards.RestoreEarnings(ctx, answer.Post, tx.now()); err != nil {
		return fmt.Errorf("restore earnings: %w", err)
	}
	if err := tx.saveWithQuestion(ctx, answer, answer.WithAccepted(false)); err != nil {
		return err
	}
	if err := tx.moveAcceptance(ctx, answer.Topic, answer.Post, noAnswer); err != nil {
		return err
	}
	if err := tx.Rewards.RevokePostEarnings(ctx, answer.Post, tx.now()); err != nil {
		return fmt.Errorf("revoke earnings: %w", err)
	}
	return nil
}

// moveAcceptance moves the reward from one answer to another, and records the events. Either may be noAnswer.
func (tx Tx) moveAcceptance(ctx context.Context, question, from, to content.Post) error {
	if err := tx.Rewards.MoveAcceptanceReward(ctx, question, from, to, tx.now()); err != nil {
		return fmt.Errorf("move reward: %w", err)
	}
	for _, answerID := range []domain.ID{from.ID, to.ID} {
		if answerID == 0 {
			continue
		}
		if err := tx.RecordEvent(ctx, content.AnswerAcceptanceChanged{AnswerID: answerID}); err != nil {
			return err
		}
	}
	return nil
}
