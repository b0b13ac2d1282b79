package follows

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/application/identity/userdata"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// RegisterUserDataSteps registers this package's steps of an erasure, a purge and a merge.
func (s *Service) RegisterUserDataSteps(steps *userdata.StepRegistry) {
	const phase = userdata.PhaseFollowsMessagesReports
	steps.AddErasureStep(phase, func(ctx context.Context, erasure userdata.ErasureParams) error {
		return s.removeAll(ctx, erasure.Member.ID)
	})
	steps.AddPurgeStep(phase, func(ctx context.Context, purge userdata.PurgeParams) error {
		return s.removeAll(ctx, purge.SpammerID)
	})
	steps.AddMergeStep(phase, s.mergeFollows)
}

// removeAll removes all of a member's followers, and all that the member follows.
func (s *Service) removeAll(ctx context.Context, member domain.ID) error {
	return s.drainFollows(ctx, member, s.lockAndRemove)
}

// followRemover removes one follow. It may add another that involves other members.
type followRemover func(context.Context, social.Follow) error

// drainFollows calls remove for each follow of a member and by that member, until none is left.
func (s *Service) drainFollows(ctx context.Context, member domain.ID, remove followRemover) error {
	page := ports.FirstPage(ports.MaxPageLimit)

	listFollowers := func() (ports.List[social.Follow], error) {
		return s.store.Read.Feeds.ListFollowers(ctx, member, page)
	}
	if err := removeUntilEmpty(ctx, listFollowers, remove); err != nil {
		return fmt.Errorf("remove followers: %w", err)
	}

	for _, kind := range social.FollowKinds() {
		listFollowing := func() (ports.List[social.Follow], error) {
			return s.store.Read.Feeds.ListFollowsOfMember(ctx, member, kind, page)
		}
		if err := removeUntilEmpty(ctx, listFollowing, remove); err != nil {
			return fmt.Errorf("remove %s follows: %w", kind, err)
		}
	}
	return nil
}

// removeUntilEmpty removes the follows on the first page of a list, again and again, until the list is empty.
func removeUntilEmpty(
	ctx context.Context, listFirstPage func() (ports.List[social.Follow], error), remove followRemover,
) error {
	for {
		list, err := listFirstPage()
		if err != nil {
			return fmt.Errorf("list follows: %w", err)
		}
		if len(list.Items) == 0 {
			return nil
		}

		for _, follow := range list.Items {
			if err := remove(ctx, follow); err != nil {
				return err
			}
		}
	}
}

// lockAndRemove removes one follow in a transaction of its own.
func (s *Service) lockAndRemove(ctx context.Context, follow social.Follow) error {
	return s.store.Update(ctx, func(repos socialapp.Repos) error {
		if err := repos.Members.LockAll(ctx, follow.MemberIDs()...); err != nil {
			return fmt.Errorf("lock members: %w", err)
		}
		return removeFollow(ctx, repos, follow)
	})
}
