package auth

import (
	"context"
	"fmt"
	"slices"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// APITokenIssuer creates API tokens. [Sessions] lists and revokes them.
type APITokenIssuer struct {
	store     *members.Store
	passwords *Passwords
	now       domain.Clock
}

// NewAPITokenIssuer returns the use case.
func NewAPITokenIssuer(store *members.Store, passwords *Passwords, now domain.Clock) *APITokenIssuer {
	return &APITokenIssuer{store: store, passwords: passwords, now: now}
}

// CreateToken returns a new API token that acts as the actor, who must be signed in and not suspended. A token works
// from any network, so creating one needs the password. It gets no wider scope and no longer life than a token that
// creates it. It returns [identity.ErrTooManyAPITokens], and the errors of [identity.NewAPIToken] and
// [Passwords.ConfirmPassword].
func (a *APITokenIssuer) CreateToken(
	ctx context.Context, actor domain.Actor, options identity.APITokenOptions, password string,
) (TokenInfo, error) {
	if err := actor.RequireUnsuspendedMember(); err != nil {
		return TokenInfo{}, err
	}
	token, secret, err := identity.NewAPIToken(actor, options, a.now())
	if err != nil {
		return TokenInfo{}, err
	}
	confirmed, err := a.passwords.ConfirmPassword(ctx, actor, password)
	if err != nil {
		return TokenInfo{}, err
	}

	err = a.store.Update(ctx, func(repos identityapp.Repos) error {
		if err := a.lockAndCheckMember(ctx, repos, actor, confirmed); err != nil {
			return err
		}
		creator, err := repos.Tokens.Get(ctx, actor.TokenID)
		if err != nil {
			return fmt.Errorf("load the caller's token: %w", err)
		}
		token = token.LimitedBy(creator)
		if err := repos.Tokens.Add(ctx, &token); err != nil {
			return fmt.Errorf("store API token: %w", err)
		}
		return nil
	})
	if err != nil {
		return TokenInfo{}, err
	}

	info := newTokenInfo(token)
	info.Token = secret
	return info, nil
}

// lockAndCheckMember locks the actor's account, and returns an error unless they may have another API token.
func (a *APITokenIssuer) lockAndCheckMember(
	ctx context.Context, repos identityapp.Repos, actor domain.Actor, confirmed identity.User,
) error {
	user, err := members.LockUser(ctx, repos, actor.ID)
	if err != nil {
		return err
	}
	if err := RecheckPasswordConfirmation(ctx, repos, actor, confirmed, user); err != nil {
		return err
	}
	tokens, err := repos.Tokens.List(ctx, actor.ID, identity.PurposeAPI)
	if err != nil {
		return fmt.Errorf("list API tokens: %w", err)
	}
	hasExpired := func(token identity.Token) bool { return !token.IsValid(identity.PurposeAPI, a.now()) }
	return user.CheckCanAddAPIToken(len(slices.DeleteFunc(tokens, hasExpired)), a.now())
}
