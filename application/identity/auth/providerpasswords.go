package auth

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// providerLoginField bounds the username that is sent to a provider.
var providerLoginField = domain.TextField{Name: "login", Min: 1, Max: 254}

func (p *Passwords) logInAtProvider(ctx context.Context, attempt passwordLogIn) (LogInResult, error) {
	person, err := p.authenticateAtProvider(ctx, attempt.Credentials, attempt.client.Address)
	if err != nil {
		return LogInResult{}, err
	}
	return p.accounts.logInOrSignUp(ctx, providerLogIn{
		person:       person,
		client:       attempt.client,
		ttl:          attempt.ttl,
		linkSecret:   attempt.Invitation,
		isConfirming: attempt.isConfirming,
	})
}

// authenticateAtProvider has a provider check some credentials, under the limits of any other log-in.
func (p *Passwords) authenticateAtProvider(
	ctx context.Context, credentials Credentials, address string,
) (providerPerson, error) {
	provider, err := p.accounts.providers.FindPassword(credentials.Provider)
	if err != nil {
		return providerPerson{}, identity.ErrUnknownProvider
	}
	login, err := providerLoginField.ParseLine(credentials.Login)
	if err != nil {
		return providerPerson{}, err
	}

	person := providerPerson{provider: provider.Name(), login: login}
	counted := identity.LoginIdentifierAtProvider(provider.Name(), login)
	err = p.guard.LimitLogInAttempt(ctx, counted, address, credentials.Solution, func() (err error) {
		person.ExternalIdentity, err = provider.Authenticate(ctx, login, credentials.Password)
		return err
	})
	if err != nil {
		return providerPerson{}, fmt.Errorf("check password at %s: %w", provider.Name(), err)
	}
	return person, nil
}

// LinkAccountWithPassword links the actor to their account at a provider that takes passwords. That adds a way to log
// in, so it also needs their current password. It returns [identity.ErrUnknownProvider], [identity.ErrAlreadyLinked],
// and the errors of [Passwords.ConfirmPassword], [identity.PasswordProvider] and
// [guard.AttemptLimiter.LimitLogInAttempt].
func (p *Passwords) LinkAccountWithPassword(
	ctx context.Context, actor domain.Actor, atProvider Credentials, currentPassword string,
) error {
	if _, err := p.ConfirmPassword(ctx, actor, currentPassword); err != nil {
		return err
	}
	person, err := p.authenticateAtProvider(ctx, atProvider, actor.Address)
	if errors.Is(err, identity.ErrInvalidCredentials) {
		return identity.ErrWrongProviderPassword // The actor is still logged in, which the other error would deny.
	}
	if err != nil {
		return err
	}
	return p.accounts.linkToActor(ctx, actor, person)
}

// providerPassword is a member's account at a provider that checks passwords.
type providerPassword struct {
	provider identity.PasswordProvider
	account  identity.LinkedAccount
}

// check returns [identity.ErrWrongPassword] unless the provider accepts the password for this very account.
func (p providerPassword) check(ctx context.Context, password string) error {
	person, err := p.provider.Authenticate(ctx, p.account.Login, password)
	if errors.Is(err, identity.ErrInvalidCredentials) {
		return identity.ErrWrongPassword
	}
	if err != nil {
		return fmt.Errorf("check password at %s: %w", p.provider.Name(), err)
	}
	// The username may have been given to somebody else.
	if person.Subject != p.account.Subject {
		return identity.ErrWrongPassword
	}
	return nil
}

// findProviderPassword returns the account whose password confirms a member's identity. It is nil if the member has a
// password of this site that they may use, or has no such account.
func (p *Passwords) findProviderPassword(ctx context.Context, user identity.User) (*providerPassword, error) {
	providers := p.accounts.providers.PasswordProviders()
	if len(providers) == 0 || p.store.CompanySignIn().AllowsPasswordOf(user) {
		return nil, nil
	}
	accounts, err := p.store.Read.LinkedAccounts.List(ctx, user.ID)
	if err != nil {
		return nil, fmt.Errorf("list linked accounts: %w", err)
	}
	for _, provider := range providers {
		isThere := func(account identity.LinkedAccount) bool { return account.IsAtProvider(provider) }
		if i := slices.IndexFunc(accounts, isThere); i >= 0 {
			return &providerPassword{provider: provider, account: accounts[i]}, nil
		}
	}
	return nil, nil
}

// FindPasswordProviderAsSystem returns the label of the provider whose password [Passwords.ConfirmPassword] takes from
// a member, or "" if there is none. It is a step of reading one's own account.
func (p *Passwords) FindPasswordProviderAsSystem(ctx context.Context, user identity.User) (string, error) {
	atProvider, err := p.findProviderPassword(ctx, user)
	if err != nil {
		return "", err
	}
	if atProvider == nil {
		return "", nil
	}
	return atProvider.provider.Label(), nil
}
