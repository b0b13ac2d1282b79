package reactions

import (
	"context"
	"fmt"

	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

// mergeSourceReactions gives the target the source's votes and likes. It undoes those that are on the target's content,
// and those on content to which the target has reacted too.
func (s *Service) mergeSourceReactions(ctx context.Context, merge identity.AccountMerge) error {
	reactions, err := s.store.Read.Cleanup.ListReactions(ctx, merge.SourceID)
	if err != nil {
		return fmt.Errorf("list votes and likes: %w", err)
	}
	for _, postID := range reactions.Posts {
		if err := s.moveVote(ctx, merge, postID); err != nil {
			return fmt.Errorf("move vote on post %d: %w", postID, err)
		}
	}
	for _, commentID := range reactions.Comments {
		if err := s.moveLike(ctx, merge, commentID); err != nil {
			return fmt.Errorf("move like of comment %d: %w", commentID, err)
		}
	}

	remaining, err := s.store.Read.Cleanup.ListReactions(ctx, merge.SourceID)
	if err != nil {
		return fmt.Errorf("list remaining votes and likes: %w", err)
	}
	return s.undoReactions(ctx, merge.SourceID, remaining)
}

// undoReactionsToMergedContent undoes the target's votes and likes on what has become the target's own content.
func (s *Service) undoReactionsToMergedContent(ctx context.Context, merge identity.AccountMerge) error {
	reactions, err := s.store.Read.OwnReactions.ListReactionsToOwnContent(ctx, merge.TargetID)
	if err != nil {
		return fmt.Errorf("list reactions to own content: %w", err)
	}
	return s.undoReactions(ctx, merge.TargetID, reactions)
}

func (s *Service) moveVote(ctx context.Context, merge identity.AccountMerge, postID domain.ID) error {
	return s.store.Update(ctx, func(repos socialapp.Repos) error {
		if _, err := content.LockPostUnchecked(ctx, repos.Posts, postID); err != nil {
			return fmt.Errorf("lock post: %w", err)
		}
		moved, err := repos.ReactionMoves.MoveVote(ctx, merge, postID)
		if err != nil {
			return err
		}
		if !moved {
			return nil
		}
		return repos.RewardMoves.MoveVoteReward(ctx, merge, postID)
	})
}

func (s *Service) moveLike(ctx context.Context, merge identity.AccountMerge, commentID domain.ID) error {
	return s.store.Update(ctx, func(repos socialapp.Repos) error {
		if _, _, err := content.LockCommentUnchecked(ctx, repos.Posts, repos.Comments, commentID); err != nil {
			return fmt.Errorf("lock comment: %w", err)
		}
		return repos.ReactionMoves.MoveLike(ctx, merge, commentID)
	})
}
