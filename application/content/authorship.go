package contentapp

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// AuthorshipQueries finds what a merge of accounts has yet to move. It checks no permission.
type AuthorshipQueries interface {
	// ListTopicsInvolving returns, in ascending order, the topics in whose threads a member has written or edited
	// something, or is the addressee of a comment. It scans all posts and comments, so it is slow on a large site. It
	// fails only if the database does.
	ListTopicsInvolving(ctx context.Context, member domain.ID) ([]domain.ID, error)
}

// AuthorshipMover gives one account's content to another, for a merge. It checks no permission, and its methods fail
// only if the database does.
type AuthorshipMover interface {
	// LockThreads locks some topics in the order of their IDs, and then their answers. It returns all those posts' IDs.
	LockThreads(ctx context.Context, topics []domain.ID) ([]domain.ID, error)
	// ListAcceptedBetween returns the accepted answers in some topics that one of the two accounts has written to a
	// question of the other. It includes hidden answers.
	ListAcceptedBetween(ctx context.Context, merge identity.AccountMerge, topics []domain.ID) ([]domain.ID, error)
	// MoveInThreads puts the target in the source's place in the posts, revisions and comments of locked threads.
	MoveInThreads(ctx context.Context, merge identity.AccountMerge, topics []domain.ID) error
	// MoveUploads gives the source's uploads to the target.
	MoveUploads(ctx context.Context, merge identity.AccountMerge) error
}

// EarningsMover moves ledger entries together with their posts. The ranking module provides it.
type EarningsMover interface {
	// LockBalances locks both members, after the caller has locked the posts. It fails only if the database does.
	LockBalances(ctx context.Context, merge identity.AccountMerge) error
	// MoveEarnings gives the target what the source has earned from some locked posts, and makes the target the one who
	// has accepted those that the source has. The caller has locked the balances. It fails only if the database does.
	MoveEarnings(ctx context.Context, merge identity.AccountMerge, posts []domain.ID) error
}
