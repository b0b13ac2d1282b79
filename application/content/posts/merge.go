package posts

import (
	"context"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/platform/pacing"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

// threadsPerMergeBatch is how many threads a merge of accounts changes in one transaction.
const threadsPerMergeBatch = 100

// noActor is the actor of a merge's transactions, which may run without the admin who has started it.
var noActor domain.Actor

// mergeContent gives the target the source's uploads, posts, edits and comments, and what the posts have earned.
func (s *Service) mergeContent(ctx context.Context, merge identity.AccountMerge) error {
	err := s.transactions.RunWithoutActorCheck(ctx, noActor, func(tx contenttx.Tx) error {
		return tx.Authorship.MoveUploads(ctx, merge)
	})
	if err != nil {
		return fmt.Errorf("move uploads: %w", err)
	}

	// A further pass finds the replies that the source's comments have got meanwhile.
	return pacing.RepeatUntilDone(ctx, func() (hasMore bool, err error) {
		topics, err := s.read.Authorship.ListTopicsInvolving(ctx, merge.SourceID)
		if err != nil {
			return false, fmt.Errorf("list topics: %w", err)
		}
		for batch := range slices.Chunk(topics, threadsPerMergeBatch) {
			if err := pacing.RunAndPause(ctx, func() error { return s.mergeThreads(ctx, merge, batch) }); err != nil {
				return false, fmt.Errorf("move posts and comments: %w", err)
			}
		}
		return len(topics) > 0, nil
	})
}

// mergeThreads moves whole threads in one transaction. A question and its answer therefore change authors together,
// which is how an acceptance between the two accounts can be told from one of an author's own answer.
func (s *Service) mergeThreads(ctx context.Context, merge identity.AccountMerge, topics []domain.ID) error {
	return s.transactions.RunWithoutActorCheck(ctx, noActor, func(tx contenttx.Tx) error {
		posts, err := tx.Authorship.LockThreads(ctx, topics)
		if err != nil {
			return err
		}
		// Both members are locked at once, before a withdrawn acceptance would lock only one of them.
		if err := tx.Earnings.LockBalances(ctx, merge); err != nil {
			return fmt.Errorf("lock balances: %w", err)
		}
		if err := withdrawAcceptancesBetween(ctx, tx, merge, topics); err != nil {
			return err
		}
		if err := tx.Earnings.MoveEarnings(ctx, merge, posts); err != nil {
			return fmt.Errorf("move earnings: %w", err)
		}
		if err := tx.Authorship.MoveInThreads(ctx, merge, topics); err != nil {
			return err
		}
		for _, topic := range topics {
			if err := tx.RecordEvent(ctx, content.ThreadChanged{TopicID: topic}); err != nil {
				return err
			}
		}
		return nil
	})
}

func withdrawAcceptancesBetween(
	ctx context.Context, tx contenttx.Tx, merge identity.AccountMerge, topics []domain.ID,
) error {
	answers, err := tx.Authorship.ListAcceptedBetween(ctx, merge, topics)
	if err != nil {
		return fmt.Errorf("list accepted answers: %w", err)
	}
	for _, id := range answers {
		answer, err := content.LockPostUnchecked(ctx, tx.Posts, id)
		if err != nil {
			return err
		}
		if err := tx.WithdrawAcceptanceInAnyState(ctx, answer); err != nil {
			return fmt.Errorf("withdraw acceptance of answer %d: %w", id, err)
		}
	}
	return nil
}
