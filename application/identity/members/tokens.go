package members

import (
	"context"
	"errors"
	"fmt"
	"slices"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// linkPages has the page that uses each kind of one-time link.
var linkPages = map[identity.TokenPurpose]string{
	identity.PurposeSetPassword:   "/password",
	identity.PurposeResetPassword: "/password",
	identity.PurposeVerifyEmail:   "/settings/address",
	identity.PurposeInvitation:    "/register",
	identity.PurposeSetup:         "/setup",
	identity.PurposeLinkAccount:   "/login",
}

// OneTimeLinkURL returns the absolute URL of a one-time link or an invitation.
func OneTimeLinkURL(urls identityapp.URLs, link identity.Token, secret string) string {
	return urls.URL(linkPages[link.Purpose] + "?token=" + secret)
}

// FindToken returns the valid token that has this purpose and secret.
// If there is none, it returns the purpose's [identity.TokenPurpose.InvalidTokenError].
func (s *Store) FindToken(ctx context.Context, purpose identity.TokenPurpose, secret string) (identity.Token, error) {
	token, err := s.Read.Tokens.FindByHash(ctx, identity.HashSecret(secret))
	if errors.Is(err, domain.ErrNotFound) {
		return identity.Token{}, purpose.InvalidTokenError()
	}
	if err != nil {
		return identity.Token{}, fmt.Errorf("find token: %w", err)
	}
	if !token.IsValid(purpose, s.now()) {
		return identity.Token{}, purpose.InvalidTokenError()
	}
	return token, nil
}

// ListValidTokens returns the unexpired tokens of a member, or of [identity.NoTokenOwner], for one purpose, newest
// first.
func (s *Store) ListValidTokens(
	ctx context.Context, member domain.ID, purpose identity.TokenPurpose,
) ([]identity.Token, error) {
	tokens, err := s.Read.Tokens.List(ctx, member, purpose)
	if err != nil {
		return nil, fmt.Errorf("list tokens: %w", err)
	}
	now := s.now()
	return slices.DeleteFunc(tokens, func(token identity.Token) bool { return !token.IsValid(purpose, now) }), nil
}

// ConsumeToken revokes a single-use token. If another request has used it first, it returns
// [identity.ErrLinkInvalidOrExpired].
func ConsumeToken(ctx context.Context, repos identityapp.Repos, token identity.Token) error {
	err := repos.Tokens.Revoke(ctx, token.UserID, token.ID)
	if errors.Is(err, domain.ErrNotFound) {
		return identity.ErrLinkInvalidOrExpired
	}
	if err != nil {
		return fmt.Errorf("use token: %w", err)
	}
	return nil
}

// QueueLinkMail queues a mail with a one-time link, in a transaction of its own. The caller must have applied the rate
// limit.
func (s *Store) QueueLinkMail(ctx context.Context, request identity.OneTimeLinkMailRequested) error {
	err := s.Update(ctx, func(repos identityapp.Repos) error {
		return repos.Events.Add(ctx, request)
	})
	if err != nil {
		return fmt.Errorf("queue mail: %w", err)
	}
	return nil
}

// StartEmailVerification revokes a member's earlier verification links, and queues a mail with a new link to an
// address.
func StartEmailVerification(ctx context.Context, repos identityapp.Repos, user identity.User, email string) error {
	if err := repos.Tokens.RevokeAll(ctx, user.ID, identity.PurposeVerifyEmail); err != nil {
		return fmt.Errorf("revoke earlier verification links: %w", err)
	}
	if err := repos.Events.Add(ctx, user.NewVerificationMailRequest(email)); err != nil {
		return fmt.Errorf("queue verification mail: %w", err)
	}
	return nil
}
