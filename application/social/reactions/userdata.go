package reactions

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/application/identity/userdata"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
)

// RegisterUserDataSteps registers this package's steps of a purge and of a merge. An erasure keeps the member's
// votes and likes.
func (s *Service) RegisterUserDataSteps(steps *userdata.StepRegistry) {
	steps.AddPurgeStep(userdata.PhaseReactions, s.purgeReactions)
	steps.AddMergeStep(userdata.PhaseMergedReactions, s.mergeSourceReactions)
	steps.AddMergeStep(userdata.PhaseMergedReactions, s.undoReactionsToMergedContent)
}

// purgeReactions undoes all of a spammer's votes and likes.
func (s *Service) purgeReactions(ctx context.Context, purge userdata.PurgeParams) error {
	if err := purge.Moderator.RequireStaff(); err != nil {
		return err
	}
	reactions, err := s.store.Read.Cleanup.ListReactions(ctx, purge.SpammerID)
	if err != nil {
		return fmt.Errorf("list votes and likes: %w", err)
	}
	return s.undoReactions(ctx, purge.SpammerID, reactions)
}

// undoReactions undoes some of a member's votes and likes, each in a transaction of its own.
func (s *Service) undoReactions(ctx context.Context, member domain.ID, reactions socialapp.MemberVotesAndLikes) error {
	for _, postID := range reactions.Posts {
		if err := s.undoVote(ctx, member, postID); err != nil {
			return fmt.Errorf("undo vote on post %d: %w", postID, err)
		}
	}
	for _, commentID := range reactions.Comments {
		if err := s.undoLike(ctx, member, commentID); err != nil {
			return fmt.Errorf("undo like of comment %d: %w", commentID, err)
		}
	}
	return nil
}

// undoVote withdraws a member's vote on a post in any state.
func (s *Service) undoVote(ctx context.Context, voter, postID domain.ID) error {
	return s.store.Update(ctx, func(repos socialapp.Repos) error {
		post, err := content.LockPostUnchecked(ctx, repos.Posts, postID)
		if err != nil {
			return fmt.Errorf("lock post: %w", err)
		}
		if _, err := s.saveVote(ctx, repos, voter, post.Post, social.VoteNone); err != nil {
			return err
		}
		if post.IsPublished() {
			return nil
		}

		// The post is held or removed, so all its earnings were revoked, including the points from this vote. saveVote
		// has just taken those points a second time. Two steps correct that: restoring gives back all that was revoked,
		// and revoking then takes only what the post still earns.
		if err := repos.Points.RestoreEarnings(ctx, post.Post, s.now()); err != nil {
			return fmt.Errorf("restore earnings: %w", err)
		}
		if err := repos.Points.RevokePostEarnings(ctx, post.Post, s.now()); err != nil {
			return fmt.Errorf("revoke earnings: %w", err)
		}
		return nil
	})
}

// undoLike withdraws a member's like of a comment in any state.
func (s *Service) undoLike(ctx context.Context, member, commentID domain.ID) error {
	return s.store.Update(ctx, func(repos socialapp.Repos) error {
		comment, _, err := content.LockCommentUnchecked(ctx, repos.Posts, repos.Comments, commentID)
		if err != nil {
			return fmt.Errorf("lock comment: %w", err)
		}
		_, err = removeLike(ctx, repos, member, comment)
		return err
	})
}
