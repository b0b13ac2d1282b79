package socialapp

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// OwnReactionQueries finds the reactions that a merge of accounts has turned into reactions to the member's own
// content. It checks no permission.
type OwnReactionQueries interface {
	// ListReactionsToOwnContent returns a member's votes on their own posts, and their likes of their own comments. It
	// fails only if the database does.
	ListReactionsToOwnContent(ctx context.Context, member domain.ID) (MemberVotesAndLikes, error)
}

// ReactionMover gives one account's reactions to another, for a merge. It checks no permission, and its methods fail
// only if the database does.
type ReactionMover interface {
	// MoveVote gives the target the source's vote on a locked post, and reports whether it has. It does nothing if the
	// target has voted on the post too, or is its author.
	MoveVote(ctx context.Context, merge identity.AccountMerge, post domain.ID) (moved bool, err error)
	// MoveLike is like MoveVote, for the like of a locked comment.
	MoveLike(ctx context.Context, merge identity.AccountMerge, comment domain.ID) error
}

// VoteRewardMover keeps the ledger in step with a [ReactionMover]. The ranking module provides it.
type VoteRewardMover interface {
	// MoveVoteReward makes the target the voter in the entries for the source's vote on a locked post, so that the
	// target can take the vote back. It fails only if the database does.
	MoveVoteReward(ctx context.Context, merge identity.AccountMerge, post domain.ID) error
}
