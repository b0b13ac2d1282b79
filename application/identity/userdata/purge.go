package userdata

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// PurgeSpammer suspends a member permanently, removes all that they wrote, and takes back their votes and edits. The
// posts, with their points, can be restored one by one; messages, uploads and edits cannot. Only the staff may call it.
// It returns the errors of [accounts.Administration.Suspend].
func (s *Service) PurgeSpammer(ctx context.Context, actor domain.Actor, name, reason string) error {
	spammer, err := s.accounts.GetMemberAccount(ctx, actor, name)
	if err != nil {
		return err
	}
	if err := s.accounts.Suspend(ctx, actor, name, identity.PermanentSuspensionDays, reason); err != nil {
		return fmt.Errorf("suspend member: %w", err)
	}

	ctx = context.WithoutCancel(ctx) // The purge continues even if the moderator closes the page.
	if err := s.awaitWrites(ctx, spammer.ID); err != nil {
		return err
	}
	if err := s.finishMergesInto(ctx, spammer.ID); err != nil {
		return err
	}
	if err := s.steps.purge.run(ctx, PurgeParams{Moderator: actor, SpammerID: spammer.ID}); err != nil {
		return fmt.Errorf("purge content: %w", err)
	}
	if err := s.accounts.ClearSpammerProfile(ctx, actor, spammer.ID); err != nil {
		return fmt.Errorf("clear profile: %w", err)
	}
	return nil
}
