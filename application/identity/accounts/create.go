package accounts

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// initialTokenName is the name of the API token that an account is created with.
const initialTokenName = "wenji user add" //nolint:gosec // It is a name, not a credential.

// CreatedAccount is an account that the operator has just created.
type CreatedAccount struct {
	Name string
	// Token is the secret of the account's API token, if it was created with one.
	Token string
}

// CreateAccountsAsSystem creates trusted accounts that have no password yet: all of them, or none. Its error names the
// account at fault.
// System operation: no permission check; for `wenji user add`.
func (a *Administration) CreateAccountsAsSystem(
	ctx context.Context, names []string, role domain.Role,
) ([]CreatedAccount, error) {
	return a.createEach(ctx, names, func(repos identityapp.Repos, name string) (CreatedAccount, error) {
		user, err := a.addTrustedUser(ctx, repos, name, role)
		if err != nil {
			return CreatedAccount{}, err
		}
		return CreatedAccount{Name: user.Name}, nil
	})
}

// CreateAccountsWithAPITokensAsSystem is like [Administration.CreateAccountsAsSystem], and also gives each account an
// API token of this scope.
// System operation: no permission check; for `wenji user add`.
func (a *Administration) CreateAccountsWithAPITokensAsSystem(
	ctx context.Context, names []string, role domain.Role, scope domain.Scope,
) ([]CreatedAccount, error) {
	return a.createEach(ctx, names, func(repos identityapp.Repos, name string) (CreatedAccount, error) {
		user, err := a.addTrustedUser(ctx, repos, name, role)
		if err != nil {
			return CreatedAccount{}, err
		}
		options := identity.APITokenOptions{Label: initialTokenName, Scope: scope}
		token, secret, err := identity.NewAPIToken(user.Actor(a.now()), options, a.now())
		if err != nil {
			return CreatedAccount{}, err
		}
		token.Origin = identity.OriginOperator
		if err := repos.Tokens.Add(ctx, &token); err != nil {
			return CreatedAccount{}, fmt.Errorf("store API token: %w", err)
		}
		return CreatedAccount{Name: user.Name, Token: secret}, nil
	})
}

// createEach calls create for each name, in one transaction.
func (a *Administration) createEach(
	ctx context.Context, names []string, create func(repos identityapp.Repos, name string) (CreatedAccount, error),
) ([]CreatedAccount, error) {
	created := make([]CreatedAccount, len(names))
	err := a.store.Update(ctx, func(repos identityapp.Repos) error {
		for i, name := range names {
			account, err := create(repos, name)
			if err != nil {
				return fmt.Errorf("%q: %w", name, err)
			}
			created[i] = account
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return created, nil
}

// addTrustedUser stores a new account that is never treated as a newcomer. It leaves its errors unwrapped, because
// createEach gives them their context.
func (a *Administration) addTrustedUser(
	ctx context.Context, repos identityapp.Repos, name string, role domain.Role,
) (identity.User, error) {
	user, err := identity.NewUser(name, role, a.now())
	if err != nil {
		return identity.User{}, err
	}
	if err := members.CheckNameIsFree(ctx, repos, user.ID, user.Name); err != nil {
		return identity.User{}, err
	}
	user.Trusted = true
	if err := repos.Users.Add(ctx, &user); err != nil {
		return identity.User{}, err
	}
	return user, nil
}
