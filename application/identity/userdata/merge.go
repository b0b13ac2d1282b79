package userdata

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Merge gives the target all that an account which has never signed in has written and earned, and erases that
// account. Votes, likes and acceptances between the two are reversed. Only admins may call it. It returns the errors of
// [accounts.Administration.FindMergeAccounts] and [identity.User.MergeInto].
//
// A merge that is interrupted is finished by the same request, or else by [Service.FinishMergesAsSystem].
func (s *Service) Merge(ctx context.Context, actor domain.Actor, sourceName, targetName string) error {
	merge, err := s.accounts.FindMergeAccounts(ctx, actor, sourceName, targetName)
	if err != nil {
		return err
	}
	unfinished, err := s.store.Read.Merges.ListUnfinishedInto(ctx, merge.TargetID)
	if err != nil {
		return fmt.Errorf("list unfinished merges: %w", err)
	}
	ctx = context.WithoutCancel(ctx) // The merge continues even if the admin closes the page.

	// Once a merge has started, the source's name leads to the target.
	isRepeated := merge.SourceID == merge.TargetID && len(unfinished) > 0
	if isRepeated {
		return s.finishMerges(ctx, unfinished)
	}
	if err := s.accounts.StartMerge(ctx, actor, merge); err != nil {
		return fmt.Errorf("start merge: %w", err)
	}
	return s.finishMerge(ctx, merge)
}

// FinishMergesAsSystem finishes the merges that have been interrupted. It may run beside a merge in progress.
// System operation: no permission check; for the periodic task.
func (s *Service) FinishMergesAsSystem(ctx context.Context) error {
	unfinished, err := s.store.Read.Merges.ListUnfinished(ctx)
	if err != nil {
		return fmt.Errorf("list unfinished merges: %w", err)
	}
	return s.finishMerges(ctx, unfinished)
}

// finishMergesInto makes sure that a member has all that has been merged into their account.
func (s *Service) finishMergesInto(ctx context.Context, member domain.ID) error {
	unfinished, err := s.store.Read.Merges.ListUnfinishedInto(ctx, member)
	if err != nil {
		return fmt.Errorf("list unfinished merges: %w", err)
	}
	return s.finishMerges(ctx, unfinished)
}

func (s *Service) finishMerges(ctx context.Context, merges []identity.AccountMerge) error {
	for _, merge := range merges {
		if err := s.finishMerge(ctx, merge); err != nil {
			return err
		}
	}
	return nil
}

// finishMerge runs the other modules' steps of a merge that has started.
func (s *Service) finishMerge(ctx context.Context, merge identity.AccountMerge) error {
	if err := s.finishMergesInto(ctx, merge.SourceID); err != nil {
		return err
	}
	if err := s.steps.merge.run(ctx, merge); err != nil {
		return fmt.Errorf("merge account %d: %w", merge.SourceID, err)
	}
	return s.store.Update(ctx, func(repos identityapp.Repos) error {
		if err := repos.Merges.Finish(ctx, merge); err != nil {
			return fmt.Errorf("finish merge: %w", err)
		}
		// Cached leaderboards and timelines still have the source's reputation and posts.
		if _, err := repos.Generations.RaiseCacheGeneration(ctx); err != nil {
			return fmt.Errorf("raise cache generation: %w", err)
		}
		return nil
	})
}
