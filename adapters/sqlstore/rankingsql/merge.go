package rankingsql

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// mergeSteps move the source's granted points, after the identity module's statements have moved their sum. An
// idempotency key is dropped only if the target has it too, as after one table of grants for both.
var mergeSteps = []sqlstore.MergeStatement{
	{
		Position: 30,
		Statement: `UPDATE ledger SET user_id = @target,
				submit_key = CASE WHEN submit_key IN (SELECT t.submit_key FROM ledger t WHERE t.user_id = @target)
					THEN NULL ELSE submit_key END
			WHERE user_id = @source AND post_id IS NULL AND order_id IS NULL`,
	},
}

// LedgerMerger moves the entries about posts from one account to another, for a merge.
type LedgerMerger struct {
	DB       *sqlstore.Session
	Balances MemberBalanceStore
}

var _ contentapp.EarningsMover = LedgerMerger{}

// LockBalances implements [contentapp.EarningsMover].
func (m LedgerMerger) LockBalances(ctx context.Context, merge identity.AccountMerge) error {
	return m.Balances.LockAll(ctx, merge.SourceID, merge.TargetID)
}

// MoveEarnings implements [contentapp.EarningsMover].
func (m LedgerMerger) MoveEarnings(ctx context.Context, merge identity.AccountMerge, posts []domain.ID) error {
	const (
		// The unary plus keeps the planner from reading all of the source's entries for each batch of posts.
		isEarnedBySource = "WHERE post_id IN (@posts) AND +user_id = @source"
		moveAcceptances  = `UPDATE ledger SET actor_id = @target
			WHERE post_id IN (@posts) AND actor_id = @source AND kind = 'accepted'`
	)
	args := sqlstore.NamedArgs{"source": merge.SourceID, "target": merge.TargetID, "posts": sqlstore.IntListArg(posts)}

	earned, err := sqlstore.Get[amountRow](ctx, m.DB, selectSums+isEarnedBySource, args)
	if err != nil {
		return fmt.Errorf("sum entries: %w", err)
	}
	if err := m.DB.Exec(ctx, "UPDATE ledger SET user_id = @target "+isEarnedBySource, args); err != nil {
		return fmt.Errorf("move entries: %w", err)
	}
	if err := m.DB.Exec(ctx, moveAcceptances, args); err != nil {
		return fmt.Errorf("move acceptances: %w", err)
	}
	err = m.Balances.AddToBalances(ctx, []domain.ID{merge.SourceID}, -earned.Reputation, -earned.Points)
	if err != nil {
		return fmt.Errorf("update the source's balances: %w", err)
	}
	err = m.Balances.AddToBalances(ctx, []domain.ID{merge.TargetID}, earned.Reputation, earned.Points)
	if err != nil {
		return fmt.Errorf("update the target's balances: %w", err)
	}
	return nil
}

// MoveVoteReward makes the target the voter in the entries for the source's vote on a locked post.
func (m LedgerMerger) MoveVoteReward(ctx context.Context, merge identity.AccountMerge, post domain.ID) error {
	const update = `UPDATE ledger SET actor_id = ?
		WHERE post_id = ? AND actor_id = ? AND kind IN ('upvote', 'downvote')`
	return m.DB.Exec(ctx, update, merge.TargetID, post, merge.SourceID)
}
