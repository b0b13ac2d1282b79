package auth

import (
	"context"
	"errors"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/guard"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Passwords has the use cases that check or set a password.
type Passwords struct {
	store    *members.Store
	guard    *guard.AttemptLimiter
	hasher   identity.PasswordHasher
	sessions *Sessions
	accounts *ProviderAccounts
	now      domain.Clock
}

// NewPasswords returns the use cases.
func NewPasswords(
	store *members.Store,
	guard *guard.AttemptLimiter,
	hasher identity.PasswordHasher,
	sessions *Sessions,
	accounts *ProviderAccounts,
	now domain.Clock,
) *Passwords {
	return &Passwords{store: store, guard: guard, hasher: hasher, sessions: sessions, accounts: accounts, now: now}
}

// ConfirmPassword returns the actor's account if the password is theirs, and otherwise [identity.ErrWrongPassword].
// The actor must be signed in. A member who has no password here, or may not use it, can give that of their account at
// a [identity.PasswordProvider]. Without one, they must have just logged in, or get [identity.ErrRecentSignInRequired].
//
// Hashing is slow, so this happens outside any transaction. The transaction that relies on it calls
// [RecheckPasswordConfirmation].
func (p *Passwords) ConfirmPassword(ctx context.Context, actor domain.Actor, password string) (identity.User, error) {
	user, err := p.store.GetOwnUser(ctx, actor)
	if err != nil {
		return identity.User{}, err
	}
	atProvider, err := p.findProviderPassword(ctx, user)
	if err != nil {
		return identity.User{}, err
	}

	switch {
	case p.store.CompanySignIn().AllowsPasswordOf(user):
		err = p.guard.LimitPasswordAttempt(ctx, actor, func() error { return p.checkPassword(ctx, user, password) })
	case atProvider != nil && password != "":
		err = p.guard.LimitPasswordAttempt(ctx, actor, func() error { return atProvider.check(ctx, password) })
	default:
		err = p.requireRecentLogIn(ctx, actor)
	}
	if err != nil {
		return identity.User{}, err
	}
	return user, nil
}

func (p *Passwords) checkPassword(ctx context.Context, user identity.User, password string) error {
	matches, err := p.hasher.Matches(ctx, user.PasswordHash, password)
	if err != nil {
		return fmt.Errorf("check password: %w", err)
	}
	if !matches {
		return identity.ErrWrongPassword
	}
	return nil
}

// requireRecentLogIn returns [identity.ErrRecentSignInRequired] unless the actor's session has only just begun.
func (p *Passwords) requireRecentLogIn(ctx context.Context, actor domain.Actor) error {
	sessions, err := p.store.ListValidTokens(ctx, actor.ID, identity.PurposeSession)
	if err != nil {
		return err
	}
	for _, session := range sessions {
		if session.ID == actor.TokenID && session.IsWithinSignInStepTTL(p.now()) {
			return nil
		}
	}
	return identity.ErrRecentSignInRequired
}

// RecheckPasswordConfirmation checks, under the lock on the actor's account, that the result of
// [Passwords.ConfirmPassword] still holds. It returns [domain.ErrSignInRequired] if the session has ended since, and
// [identity.ErrWrongPassword] if the password has changed. Somebody who knew the old password could otherwise add a way
// to log in that outlives a reset.
func RecheckPasswordConfirmation(
	ctx context.Context, repos identityapp.Repos, actor domain.Actor, confirmed, locked identity.User,
) error {
	if err := requireUnrevokedToken(ctx, repos, actor); err != nil {
		return err
	}
	if locked.PasswordHash != confirmed.PasswordHash {
		return identity.ErrWrongPassword
	}
	return nil
}

// requireUnrevokedToken returns [domain.ErrSignInRequired] if the actor's session or API token has been revoked since
// the request began.
func requireUnrevokedToken(ctx context.Context, repos identityapp.Repos, actor domain.Actor) error {
	_, err := repos.Tokens.Get(ctx, actor.TokenID)
	if errors.Is(err, domain.ErrNotFound) {
		return domain.ErrSignInRequired
	}
	if err != nil {
		return fmt.Errorf("load session: %w", err)
	}
	return nil
}

// ChangePassword replaces the actor's password, and ends their other sessions and tokens.
// It returns [identity.ErrCompanySignInRequired], and the errors of [Passwords.ConfirmPassword] and
// [identity.ValidateNewPassword].
func (p *Passwords) ChangePassword(ctx context.Context, actor domain.Actor, currentPassword, newPassword string) error {
	if err := p.store.CompanySignIn().CheckNotRequired(); err != nil {
		return err
	}
	confirmed, err := p.ConfirmPassword(ctx, actor, currentPassword)
	if err != nil {
		return err
	}
	hash, err := hashNewPassword(ctx, p.hasher, newPassword)
	if err != nil {
		return err
	}

	return p.store.UpdateUser(ctx, actor.ID, func(repos identityapp.Repos, user identity.User) (identity.User, error) {
		if err := RecheckPasswordConfirmation(ctx, repos, actor, confirmed, user); err != nil {
			return identity.User{}, err
		}
		purposes := user.PurposesRevokedByNewPassword()
		if err := repos.Tokens.RevokeAllExcept(ctx, user.ID, actor.TokenID, purposes...); err != nil {
			return identity.User{}, fmt.Errorf("revoke other tokens: %w", err)
		}
		if err := repos.KnownAddresses.Clear(ctx, user.ID); err != nil {
			return identity.User{}, fmt.Errorf("clear known addresses: %w", err)
		}
		if err := repos.KnownAddresses.Add(ctx, user.ID, actor.Address, p.now()); err != nil {
			return identity.User{}, fmt.Errorf("record known address: %w", err)
		}

		user.PasswordHash = hash
		return user, nil
	})
}

func hashNewPassword(ctx context.Context, hasher identity.PasswordHasher, password string) (string, error) {
	if err := identity.ValidateNewPassword(password); err != nil {
		return "", err
	}
	hash, err := hasher.Hash(ctx, password)
	if err != nil {
		return "", fmt.Errorf("hash password: %w", err)
	}
	return hash, nil
}
