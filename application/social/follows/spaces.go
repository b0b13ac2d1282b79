package follows

import (
	"context"
	"fmt"

	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
)

// A member can watch a space or mute it, but not both. Each use case here returns [domain.ErrNotFound] unless the actor
// may read the space with the slug.

// WatchSpace makes the new topics of a space notify the actor, and appear in their feed.
func (s *Service) WatchSpace(ctx context.Context, actor domain.Actor, slug string) error {
	return s.updateSpace(ctx, actor, slug, func(repos socialapp.Repos, watch social.Follow) error {
		if err := unmute(ctx, repos, watch); err != nil {
			return err
		}
		return addFollow(ctx, repos, watch)
	})
}

// UnwatchSpace undoes [Service.WatchSpace].
func (s *Service) UnwatchSpace(ctx context.Context, actor domain.Actor, slug string) error {
	return s.updateSpace(ctx, actor, slug, func(repos socialapp.Repos, watch social.Follow) error {
		return removeFollow(ctx, repos, watch)
	})
}

// MuteSpace leaves a space's topics out of the actor's feed, and out of their lists of all questions and articles.
func (s *Service) MuteSpace(ctx context.Context, actor domain.Actor, slug string) error {
	return s.updateSpace(ctx, actor, slug, func(repos socialapp.Repos, watch social.Follow) error {
		if _, err := repos.MutedSpaces.Add(ctx, watch.UserID, watch.TargetID, s.now()); err != nil {
			return fmt.Errorf("mute space: %w", err)
		}
		return removeFollow(ctx, repos, watch)
	})
}

// UnmuteSpace undoes [Service.MuteSpace].
func (s *Service) UnmuteSpace(ctx context.Context, actor domain.Actor, slug string) error {
	return s.updateSpace(ctx, actor, slug, func(repos socialapp.Repos, watch social.Follow) error {
		return unmute(ctx, repos, watch)
	})
}

func unmute(ctx context.Context, repos socialapp.Repos, watch social.Follow) error {
	if _, err := repos.MutedSpaces.Remove(ctx, watch.UserID, watch.TargetID); err != nil {
		return fmt.Errorf("unmute space: %w", err)
	}
	return nil
}

// updateSpace locks the actor, and calls write with the follow by which they would watch the space.
func (s *Service) updateSpace(
	ctx context.Context, actor domain.Actor, slug string, write func(socialapp.Repos, social.Follow) error,
) error {
	return s.updateWithinLimits(ctx, actor, func(repos socialapp.Repos) error {
		audience, err := repos.Members.Audience(actor)
		if err != nil {
			return err
		}
		space, err := s.store.Read.Settings.Spaces().Find(audience, slug)
		if err != nil {
			return err
		}
		if err := repos.Members.LockActorAndPeers(ctx, actor.ID); err != nil {
			return fmt.Errorf("lock member: %w", err)
		}
		return write(repos, s.newFollow(actor, social.FollowSpace, space.ID))
	})
}
