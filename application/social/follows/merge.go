package follows

import (
	"context"
	"fmt"

	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/social"
)

// mergeFollows gives the target the source's followers and follows, each in a transaction of its own.
func (s *Service) mergeFollows(ctx context.Context, merge identity.AccountMerge) error {
	return s.drainFollows(ctx, merge.SourceID, func(ctx context.Context, follow social.Follow) error {
		return s.store.Update(ctx, func(repos socialapp.Repos) error {
			return moveFollow(ctx, repos, merge, follow)
		})
	})
}

// moveFollow removes a follow by or of the source, and adds the same for the target if the target may have it. It
// records no event for the new follow, which is no news.
func moveFollow(ctx context.Context, repos socialapp.Repos, merge identity.AccountMerge, follow social.Follow) error {
	if err := repos.Members.LockAll(ctx, append(follow.MemberIDs(), merge.TargetID)...); err != nil {
		return fmt.Errorf("lock members: %w", err)
	}
	_, exists, err := findStored(ctx, repos.Follows, follow)
	if err != nil {
		return err
	}
	if !exists {
		return nil
	}
	if err := removeFollow(ctx, repos, follow); err != nil {
		return err
	}

	moved, isMovable := follow.AfterMerge(merge.SourceID, merge.TargetID)
	if !isMovable {
		return nil
	}
	canAdd, err := canAddMovedFollow(ctx, repos, moved)
	if err != nil {
		return err
	}
	if !canAdd {
		return nil
	}
	if err := repos.Follows.Add(ctx, &moved); err != nil {
		return fmt.Errorf("add follow: %w", err)
	}
	return nil
}

// canAddMovedFollow reports whether a follow is new, is within the follower's limit, and crosses no block.
func canAddMovedFollow(ctx context.Context, repos socialapp.Repos, follow social.Follow) (bool, error) {
	_, exists, err := findStored(ctx, repos.Follows, follow)
	if err != nil {
		return false, err
	}
	counts, err := repos.Follows.GetCounts(ctx, follow.UserID)
	if err != nil {
		return false, fmt.Errorf("count follows: %w", err)
	}
	if exists || counts.Total >= social.MaxFollows {
		return false, nil
	}
	if follow.Kind != social.FollowMember {
		return true, nil
	}
	isBlocking, err := social.HasBlocked(ctx, repos.Blocks, follow.UserID, follow.TargetID)
	if err != nil {
		return false, err
	}
	return !isBlocking, nil
}
