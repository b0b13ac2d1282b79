package userdata

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/domain"
)

// Erase deletes the actor's account and personal data. Their published posts and comments stay, under no name, unless
// the scope is [domain.EraseAll]. It returns [identity.ErrCannotEraseAdmin], [identity.ErrErasureKeepsPosts], and the
// errors of [limits.Service.AuthorizeWrite] and [auth.Passwords.ConfirmPassword].
func (s *Service) Erase(ctx context.Context, actor domain.Actor, password string, scope domain.ErasureScope) error {
	// A suspended member could otherwise escape the suspension by erasing the account and signing up again.
	if err := s.limits.AuthorizeWrite(actor); err != nil {
		return err
	}
	if err := s.settings.IdentitySettings().Erasure.CheckScope(scope); err != nil {
		return err
	}
	user, err := s.passwords.ConfirmPassword(ctx, actor, password)
	if err != nil {
		return err
	}
	// This only checks that the account can be erased, before any content is lost.
	if _, err := user.Erase(); err != nil {
		return err
	}
	formerNames, err := s.store.Read.FormerNames.List(ctx, actor.ID)
	if err != nil {
		return fmt.Errorf("list former names: %w", err)
	}

	ctx = context.WithoutCancel(ctx) // The erasure continues even if the member closes the page.
	erasure := ErasureParams{Member: actor, Name: user.Name, FormerNames: formerNames, Scope: scope}

	// The account is erased after the content, so that a member whose erasure is interrupted can log in and ask again.
	if err := s.steps.erasure.run(ctx, erasure); err != nil {
		return fmt.Errorf("erase content: %w", err)
	}
	if err := s.accounts.EraseOwnAccount(ctx, actor); err != nil {
		return fmt.Errorf("erase account: %w", err)
	}

	// A second pass erases what the member's other sessions, or other members, have written meanwhile, and what
	// an unfinished merge still brings.
	if err := s.awaitWrites(ctx, actor.ID); err != nil {
		return err
	}
	if err := s.finishMergesInto(ctx, actor.ID); err != nil {
		return err
	}
	if err := s.steps.erasure.run(ctx, erasure); err != nil {
		return fmt.Errorf("erase content written meanwhile: %w", err)
	}
	return nil
}
