package auth

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/guard"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// OAuthStarter sends browsers to a provider. [OAuthFinisher] receives them when they come back.
type OAuthStarter struct {
	store     *members.Store
	guard     *guard.AttemptLimiter
	providers identity.Providers
	passwords *Passwords
	urls      identityapp.URLs
	now       domain.Clock
}

// NewOAuthStarter returns the use cases.
func NewOAuthStarter(
	store *members.Store,
	guard *guard.AttemptLimiter,
	providers identity.Providers,
	passwords *Passwords,
	urls identityapp.URLs,
	now domain.Clock,
) *OAuthStarter {
	return &OAuthStarter{store: store, guard: guard, providers: providers, passwords: passwords, urls: urls, now: now}
}

// OAuthRedirect starts a visit to a provider.
type OAuthRedirect struct {
	// URL is where to send the browser.
	URL string
	// Secret is kept by the browser, and comes back as [OAuthCallback.Secret].
	Secret string
}

// StartOAuth starts a log-in through a provider. Anybody may call it.
// It returns [domain.ErrNotFound] for an unknown provider, and [identity.ErrProviderDown].
func (o *OAuthStarter) StartOAuth(ctx context.Context, providerName string, client ClientInfo) (OAuthRedirect, error) {
	return o.startVisit(ctx, providerName, identity.NoTokenOwner, client)
}

// StartLinkingAccount starts to link a provider to the actor's account. That adds a way to log in, so it needs the
// password. It returns the errors of [Passwords.ConfirmPassword] and [OAuthStarter.StartOAuth].
func (o *OAuthStarter) StartLinkingAccount(
	ctx context.Context, actor domain.Actor, providerName, password string, client ClientInfo,
) (OAuthRedirect, error) {
	if _, err := o.passwords.ConfirmPassword(ctx, actor, password); err != nil {
		return OAuthRedirect{}, err
	}
	return o.startVisit(ctx, providerName, actor.ID, client)
}

// startVisit stores the token of a visit to a provider, and returns where to send the browser. The member is the one
// who links the provider, or [identity.NoTokenOwner] for a log-in.
func (o *OAuthStarter) startVisit(
	ctx context.Context, providerName string, member domain.ID, client ClientInfo,
) (OAuthRedirect, error) {
	provider, err := o.providers.FindOAuth(providerName)
	if err != nil {
		return OAuthRedirect{}, err
	}
	if err := o.guard.AllowOAuth(ctx, client.Address); err != nil {
		return OAuthRedirect{}, err
	}

	token, secret := identity.NewOAuthStateToken(providerName, member, o.now())
	authURL, err := provider.AuthURL(ctx, newOAuthState(o.urls, providerName, secret, client))
	if err != nil {
		return OAuthRedirect{}, fmt.Errorf("get the provider's log-in URL: %w", err)
	}

	err = o.store.Update(ctx, func(repos identityapp.Repos) error {
		return repos.Tokens.Add(ctx, &token)
	})
	if err != nil {
		return OAuthRedirect{}, fmt.Errorf("store OAuth token: %w", err)
	}
	return OAuthRedirect{URL: authURL, Secret: secret}, nil
}

func newOAuthState(urls identityapp.URLs, providerName, secret string, client ClientInfo) identity.OAuthState {
	state := identity.NewOAuthState(secret, urls.URL("/auth/"+providerName+"/callback"))
	state.UserAgent = client.UserAgent
	return state
}
