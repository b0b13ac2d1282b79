package auth

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// OAuthFinisher receives the browsers that come back from a provider.
type OAuthFinisher struct {
	store    *members.Store
	accounts *ProviderAccounts
	urls     identityapp.URLs
}

// NewOAuthFinisher returns the use case.
func NewOAuthFinisher(store *members.Store, accounts *ProviderAccounts, urls identityapp.URLs) *OAuthFinisher {
	return &OAuthFinisher{store: store, accounts: accounts, urls: urls}
}

// OAuthCallback is what a browser brings back from a provider.
type OAuthCallback struct {
	// Provider is the provider's name.
	Provider string
	// Secret is the [OAuthRedirect.Secret] of the visit.
	Secret string
	State  string
	// Code is empty if the provider has declined the log-in.
	Code string
	// Invitation is the secret of the visitor's invitation or account link, if they have one.
	Invitation string
	// Confirming is set for a member who confirms their session on a new network, and must not get a second account.
	Confirming bool
}

// FinishOAuth completes a visit to a provider, once. It logs the person in, or signs them up. If the visit was to link
// the provider to the actor's account, it does that and returns the zero LogInResult. Anybody may call it.
//
// It returns [identity.ErrSignInExpired], and the errors of [identity.OAuthProvider] and [ProviderAccounts].
func (o *OAuthFinisher) FinishOAuth(
	ctx context.Context, actor domain.Actor, callback OAuthCallback, client ClientInfo,
) (LogInResult, error) {
	provider, err := o.accounts.providers.FindOAuth(callback.Provider)
	if err != nil {
		return LogInResult{}, err
	}
	state := newOAuthState(o.urls, callback.Provider, callback.Secret, client)
	token, err := o.consumeOAuthToken(ctx, actor, callback, state)
	if err != nil {
		return LogInResult{}, err
	}
	external, err := provider.Exchange(ctx, state, callback.Code)
	if err != nil {
		return LogInResult{}, fmt.Errorf("exchange code: %w", err)
	}

	person := providerPerson{ExternalIdentity: external, provider: callback.Provider}
	isLinking := token.UserID != identity.NoTokenOwner
	if isLinking {
		return LogInResult{}, o.accounts.linkToActor(ctx, actor, person)
	}
	return o.accounts.logInOrSignUp(ctx, providerLogIn{
		person:       person,
		client:       client,
		ttl:          identity.SessionTTL,
		linkSecret:   callback.Invitation,
		isConfirming: callback.Confirming,
	})
}

// consumeOAuthToken checks that this browser and this actor started the visit, and uses up its token.
func (o *OAuthFinisher) consumeOAuthToken(
	ctx context.Context, actor domain.Actor, callback OAuthCallback, expected identity.OAuthState,
) (identity.Token, error) {
	token, err := o.store.FindToken(ctx, identity.PurposeOAuthState, callback.Secret)
	if err != nil {
		return identity.Token{}, err
	}
	isSameVisit := callback.State == expected.State && callback.Provider == token.ProviderName()
	isSameActor := token.UserID == identity.NoTokenOwner || actor.Is(token.UserID)
	if !isSameVisit || !isSameActor {
		return identity.Token{}, identity.ErrSignInExpired
	}
	if callback.Code == "" {
		return identity.Token{}, identity.ErrProviderRefused
	}

	err = o.store.Update(ctx, func(repos identityapp.Repos) error {
		return members.ConsumeToken(ctx, repos, token)
	})
	if err != nil {
		return identity.Token{}, err
	}
	return token, nil
}
