package identitysql

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

const selectUnfinishedMerges = "SELECT source_id, target_id FROM account_merges WHERE NOT finished"

// ledgerWithoutPosts are the source's ledger entries that the ranking module's merge statement moves.
const ledgerWithoutPosts = "ledger l WHERE l.user_id = @source AND l.post_id IS NULL AND l.order_id IS NULL"

var (
	importedReputation = "(SELECT s.base_reputation FROM users s WHERE s.id = @source)"
	grantedReputation  = sqlstore.SumSubquery("l.reputation", ledgerWithoutPosts)
	movedReputation    = "(" + importedReputation + " + " + grantedReputation + ")"
	movedPoints        = sqlstore.SumSubquery("l.points", ledgerWithoutPosts)
)

// mergeSteps move the source's former names, and the part of its balances that no post has earned. Saving the erased
// source then clears its base_reputation.
var mergeSteps = []sqlstore.MergeStatement{
	{
		Position: 10,
		Statement: "UPDATE users SET base_reputation = base_reputation + " + importedReputation +
			", reputation = reputation + " + movedReputation + ", points = points + " + movedPoints +
			" WHERE id = @target",
	},
	{
		Position: 20,
		Statement: "UPDATE users SET reputation = reputation - " + movedReputation +
			", points = points - " + movedPoints + " WHERE id = @source",
	},
	{Position: 40, Statement: "UPDATE former_names SET user_id = @target WHERE user_id = @source"},
}

type mergeRow struct {
	SourceID domain.ID `bun:"source_id"`
	TargetID domain.ID `bun:"target_id"`
}

func (r mergeRow) toMerge() identity.AccountMerge {
	return identity.AccountMerge{SourceID: r.SourceID, TargetID: r.TargetID}
}

// AccountMergeRepository stores which accounts have been merged into which.
type AccountMergeRepository struct {
	DB *sqlstore.Session
}

var (
	_ identity.AccountMergeReader = AccountMergeRepository{}
	_ identity.AccountMergeWriter = AccountMergeRepository{}
)

// ListUnfinished implements [identity.AccountMergeReader].
func (r AccountMergeRepository) ListUnfinished(ctx context.Context) ([]identity.AccountMerge, error) {
	return sqlstore.SelectAs(ctx, r.DB, mergeRow.toMerge, selectUnfinishedMerges)
}

// ListUnfinishedInto implements [identity.AccountMergeReader].
func (r AccountMergeRepository) ListUnfinishedInto(
	ctx context.Context, target domain.ID,
) ([]identity.AccountMerge, error) {
	return sqlstore.SelectAs(ctx, r.DB, mergeRow.toMerge, selectUnfinishedMerges+" AND target_id = ?", target)
}

// Add implements [identity.AccountMergeWriter].
func (r AccountMergeRepository) Add(ctx context.Context, merge identity.AccountMerge) error {
	values := sqlstore.ColumnValues{"source_id": merge.SourceID, "target_id": merge.TargetID, "finished": false}
	return r.DB.Insert(ctx, "account_merges", values)
}

// Finish implements [identity.AccountMergeWriter].
func (r AccountMergeRepository) Finish(ctx context.Context, merge identity.AccountMerge) error {
	const finish = "UPDATE account_merges SET finished = TRUE WHERE source_id = ?"
	if err := r.DB.Exec(ctx, finish, merge.SourceID); err != nil {
		return fmt.Errorf("mark as finished: %w", err)
	}
	const redirect = "UPDATE account_merges SET target_id = ? WHERE target_id = ?"
	if err := r.DB.Exec(ctx, redirect, merge.TargetID, merge.SourceID); err != nil {
		return fmt.Errorf("redirect earlier merges: %w", err)
	}
	return nil
}
