package oauth

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/coreos/go-oidc/v3/oidc"
	"go.uber.org/zap"
	"golang.org/x/oauth2"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/domain/identity"
)

// OIDCIssuer describes an OpenID Connect provider.
type OIDCIssuer struct {
	// Name is the provider's name in URLs.
	Name string
	// URL is the issuer's identifier, under which it publishes its discovery document.
	URL string
	// Label is the provider's name on the log-in page.
	Label string
	// IsPublic is true if anybody can create an account there. An account then does not show that its owner belongs to
	// the organisation that runs the site.
	IsPublic bool
	// ExtraScopes are asked for besides openid, profile and email.
	ExtraScopes []string
	// GroupsClaim names the claim that lists a user's groups. If it is empty, "groups" is read where possible.
	GroupsClaim string
	LinkDomains auth.LinkDomains
}

// OIDC implements [identity.OAuthProvider] for an OpenID Connect provider.
type OIDC struct {
	credentials ClientCredentials
	issuer      OIDCIssuer
	client      *http.Client
	log         *zap.Logger
	// discovered caches the result of discovery. It is nil until discovery has succeeded.
	discovered atomic.Pointer[oidc.Provider]
}

// NewOIDC returns a provider. It makes no request, so a site can start while its issuer is unreachable.
func NewOIDC(credentials ClientCredentials, issuer OIDCIssuer, options HTTPOptions, log *zap.Logger) *OIDC {
	return &OIDC{credentials: credentials, issuer: issuer, client: options.NewClient(), log: log}
}

// Name implements [identity.Provider].
func (o *OIDC) Name() string {
	return o.issuer.Name
}

// Label implements [identity.Provider].
func (o *OIDC) Label() string {
	return o.issuer.Label
}

// Server implements [identity.Provider].
func (o *OIDC) Server() string {
	return o.issuer.URL
}

// AuthURL implements [identity.OAuthProvider]. It returns [identity.ErrProviderDown] if discovery fails.
func (o *OIDC) AuthURL(ctx context.Context, state identity.OAuthState) (string, error) {
	provider, err := o.discover(ctx)
	if err != nil {
		return "", err
	}
	config := o.oauthConfig(provider, state)
	return config.AuthCodeURL(state.State, oauth2.S256ChallengeOption(state.Verifier), oidc.Nonce(state.Nonce)), nil
}

// Exchange implements [identity.OAuthProvider]. It returns [identity.ErrProviderRefused] if the provider rejects the
// code, [identity.ErrInvalidIDToken] if the ID token fails a check, and [identity.ErrProviderDown] for other failures.
func (o *OIDC) Exchange(
	ctx context.Context, state identity.OAuthState, code string,
) (identity.ExternalIdentity, error) {
	provider, err := o.discover(ctx)
	if err != nil {
		return identity.ExternalIdentity{}, err
	}
	token, err := o.fetchToken(ctx, provider, state, code)
	if err != nil {
		return identity.ExternalIdentity{}, err
	}

	ctx = oidc.ClientContext(ctx, o.client) // The library finds its HTTP client in the context.
	user, err := o.readIDToken(ctx, provider, token, state.Nonce)
	if err != nil {
		return identity.ExternalIdentity{}, fmt.Errorf("%w: %w", identity.ErrInvalidIDToken, err)
	}

	userInfo := &userInfoReader{provider: provider, token: token, fromIDToken: user}
	// The subject is the only claim about the user that an ID token must have. Okta, for example, gives the address
	// without email_verified.
	if !user.hasEmailStatus() {
		fromUserInfo, err := userInfo.read(ctx)
		if err != nil {
			return identity.ExternalIdentity{}, auth.ProviderDown(err)
		}
		user = user.completedWith(fromUserInfo)
	}
	groups, areGroupsUnknown, err := o.readGroups(ctx, user, userInfo)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}

	return identity.ExternalIdentity{
		Subject:          identity.ServerScopedSubject(o.issuer.URL, user.Subject),
		Name:             user.username(),
		DisplayName:      auth.DisplayName(user.Name),
		Email:            user.verifiedEmail(),
		CanLinkByEmail:   o.issuer.LinkDomains.Covers(user.verifiedEmail()),
		Groups:           groups,
		AreGroupsUnknown: areGroupsUnknown,
		InOrganization:   !o.issuer.IsPublic,
	}, nil
}

// Check returns an error unless the issuer publishes its discovery document. The protocol has no way to check the
// client's credentials without a log-in.
func (o *OIDC) Check(ctx context.Context) error {
	if _, err := oidc.NewProvider(oidc.ClientContext(ctx, o.client), o.issuer.URL); err != nil {
		return fmt.Errorf("fetch the discovery document: %w", err)
	}
	return nil
}

// discover returns the provider's endpoints and keys. It fetches the discovery document, and caches it after the first
// success.
func (o *OIDC) discover(ctx context.Context) (*oidc.Provider, error) {
	if provider := o.discovered.Load(); provider != nil {
		return provider, nil
	}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, o.client), o.issuer.URL)
	if err != nil {
		return nil, auth.ProviderDown(err)
	}
	o.discovered.Store(provider)
	return provider, nil
}

func (o *OIDC) oauthConfig(provider *oidc.Provider, state identity.OAuthState) *oauth2.Config {
	return &oauth2.Config{
		ClientID:     o.credentials.ClientID,
		ClientSecret: o.credentials.ClientSecret,
		RedirectURL:  state.RedirectURL,
		Scopes:       append([]string{oidc.ScopeOpenID, "profile", "email"}, o.issuer.ExtraScopes...),
		Endpoint:     provider.Endpoint(),
	}
}

// fetchToken exchanges the code, with the client secret in the header. If the provider rejects that, it tries again
// with the secret in the form.
//
// A provider fixes the place of the secret when the client is registered, and discovery does not reveal it. A request
// with the secret in the wrong place does not use up the code. The library can also detect the place, but it would send
// the code again after any failure, even one in which the code may have been used.
func (o *OIDC) fetchToken(
	ctx context.Context, provider *oidc.Provider, state identity.OAuthState, code string,
) (*oauth2.Token, error) {
	config := o.oauthConfig(provider, state)

	config.Endpoint.AuthStyle = oauth2.AuthStyleInHeader
	token, err := exchangeCode(ctx, o.client, config, state, code)
	if errors.Is(err, identity.ErrProviderRefused) {
		config.Endpoint.AuthStyle = oauth2.AuthStyleInParams
		return exchangeCode(ctx, o.client, config, state, code)
	}
	if err != nil {
		return nil, err
	}
	return token, nil
}
