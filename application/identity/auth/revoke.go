package auth

import (
	"context"
	"errors"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/platform/pacing"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// RevokeToken ends one of the actor's sessions or API tokens. The actor must be signed in.
// It returns [domain.ErrNotFound] if the token is not theirs.
func (s *Sessions) RevokeToken(ctx context.Context, actor domain.Actor, tokenID domain.ID) error {
	if err := actor.RequireSignedIn(); err != nil {
		return err
	}
	return s.revoke(ctx, actor.ID, tokenID)
}

// LogOut ends the session or API token that the request came with. It does nothing if there is none.
func (s *Sessions) LogOut(ctx context.Context, actor domain.Actor) error {
	if !actor.IsSignedIn() {
		return nil
	}
	return s.revokeIfPresent(ctx, actor.ID, actor.TokenID)
}

// EndBrowserSession ends the session whose cookie a browser is about to lose. It does nothing if there is none.
func (s *Sessions) EndBrowserSession(ctx context.Context, client ClientInfo) error {
	session, err := s.store.FindToken(ctx, identity.PurposeSession, client.Session)
	if errors.Is(err, identity.ErrInvalidToken) {
		return nil
	}
	if err != nil {
		return err
	}
	return s.revokeIfPresent(ctx, session.UserID, session.ID)
}

func (s *Sessions) revokeIfPresent(ctx context.Context, member, tokenID domain.ID) error {
	err := s.revoke(ctx, member, tokenID)
	if errors.Is(err, domain.ErrNotFound) {
		return nil
	}
	return err
}

func (s *Sessions) revoke(ctx context.Context, member, tokenID domain.ID) error {
	err := s.store.UpdateAndInvalidatePrincipals(ctx, member, func(repos identityapp.Repos) error {
		return repos.Tokens.Revoke(ctx, member, tokenID)
	})
	if err != nil {
		return fmt.Errorf("revoke token: %w", err)
	}
	return nil
}

// RevokeAllTokensSiteWideAsSystem ends every session, API token and one-time link, and returns their number. It is for
// a restored site that no server runs yet, so it leaves the session cache alone.
// System operation: no permission check; for `wenji restore`.
func (s *Sessions) RevokeAllTokensSiteWideAsSystem(ctx context.Context) (int, error) {
	var revoked int
	err := s.store.Update(ctx, func(repos identityapp.Repos) (err error) {
		revoked, err = repos.Tokens.RevokeSiteWide(ctx, identity.PurposesThatGiveAccess()...)
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("revoke all tokens: %w", err)
	}
	return revoked, nil
}

// DeleteExpiredTokensAsSystem deletes the expired tokens of every purpose, in short transactions.
// System operation: no permission check; for the nightly job.
func (s *Sessions) DeleteExpiredTokensAsSystem(ctx context.Context) error {
	now := s.now()
	findBatch := func(after domain.ID, limit int) ([]domain.ID, error) {
		return s.store.Read.ExpiredTokens.ListExpiredTokens(ctx, now, after, limit)
	}
	deleteBatch := func(ids []domain.ID) error {
		return s.store.Update(ctx, func(repos identityapp.Repos) error {
			return repos.ExpiredTokens.DeleteExpiredTokens(ctx, now, ids)
		})
	}

	if _, err := pacing.UpdateRowsInBatches(ctx, pacing.DeleteBatchSize, findBatch, deleteBatch); err != nil {
		return fmt.Errorf("delete expired tokens: %w", err)
	}
	return nil
}
