package socialsql

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// mergeSteps copy the source's bookmarks, whose originals are then erased with the source. A block of the source is
// not applied to the target, whom its owner has not chosen to block.
var mergeSteps = []sqlstore.MergeStatement{
	{
		Position: 50,
		Statement: `INSERT INTO bookmarks (user_id, post_id, created_at)
			SELECT u.id, b.post_id, b.created_at FROM bookmarks b JOIN users u ON u.id = @target
			WHERE b.user_id = @source
			ON CONFLICT DO NOTHING`,
	},
	{Position: 60, Statement: "DELETE FROM blocks WHERE peer_id = @source"},
}

// ReactionMerger moves votes and likes from one account to another, for a merge.
type ReactionMerger struct {
	DB *sqlstore.Session
}

var (
	_ socialapp.OwnReactionQueries = ReactionMerger{}
	_ socialapp.ReactionMover      = ReactionMerger{}
)

// ListReactionsToOwnContent implements [socialapp.OwnReactionQueries].
func (m ReactionMerger) ListReactionsToOwnContent(
	ctx context.Context, member domain.ID,
) (socialapp.MemberVotesAndLikes, error) {
	const (
		selectVotes = `SELECT v.post_id FROM votes v JOIN posts p ON p.id = v.post_id
			WHERE v.user_id = ? AND p.author_id = v.user_id`
		selectLikes = `SELECT l.comment_id FROM likes l JOIN comments c ON c.id = l.comment_id
			WHERE l.user_id = ? AND c.author_id = l.user_id`
	)
	posts, err := sqlstore.Select[domain.ID](ctx, m.DB, selectVotes, member)
	if err != nil {
		return socialapp.MemberVotesAndLikes{}, fmt.Errorf("list votes: %w", err)
	}
	comments, err := sqlstore.Select[domain.ID](ctx, m.DB, selectLikes, member)
	if err != nil {
		return socialapp.MemberVotesAndLikes{}, fmt.Errorf("list likes: %w", err)
	}
	return socialapp.MemberVotesAndLikes{Posts: posts, Comments: comments}, nil
}

// MoveVote implements [socialapp.ReactionMover].
func (m ReactionMerger) MoveVote(ctx context.Context, merge identity.AccountMerge, post domain.ID) (bool, error) {
	const update = `UPDATE votes SET user_id = @target WHERE user_id = @source AND post_id = @post
		AND NOT EXISTS (SELECT 1 FROM votes v WHERE v.user_id = @target AND v.post_id = @post)
		AND NOT EXISTS (SELECT 1 FROM posts p WHERE p.id = @post AND p.author_id = @target)`
	args := sqlstore.NamedArgs{"source": merge.SourceID, "target": merge.TargetID, "post": post}
	return m.DB.ExecAndReportChange(ctx, update, args)
}

// MoveLike implements [socialapp.ReactionMover].
func (m ReactionMerger) MoveLike(ctx context.Context, merge identity.AccountMerge, comment domain.ID) error {
	const update = `UPDATE likes SET user_id = @target WHERE user_id = @source AND comment_id = @comment
		AND NOT EXISTS (SELECT 1 FROM likes l WHERE l.user_id = @target AND l.comment_id = @comment)
		AND NOT EXISTS (SELECT 1 FROM comments c WHERE c.id = @comment AND c.author_id = @target)`
	args := sqlstore.NamedArgs{"source": merge.SourceID, "target": merge.TargetID, "comment": comment}
	return m.DB.Exec(ctx, update, args)
}
