package identity

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about logging in through a provider.
var (
	// ErrProviderDown means that the provider cannot be reached.
	ErrProviderDown = domain.NewError(domain.Unavailable, "sign_in_down")
	// ErrProviderRefused means that the provider, or the person at the provider, has declined the log-in.
	ErrProviderRefused = domain.NewError(domain.Unauthenticated, "sign_in_refused")
	// ErrInvalidIDToken means that an OpenID Connect server has sent an ID token that cannot be trusted.
	ErrInvalidIDToken = domain.NewError(domain.Unauthenticated, "bad_id_token")
	// ErrSignInExpired means that a log-in of several steps has expired, or was started by another browser.
	ErrSignInExpired = domain.NewError(domain.Unauthenticated, "stale_trip")
	// ErrNotInOrganization means that a person is not, or is no longer, an active member of the organisation.
	ErrNotInOrganization = domain.NewError(domain.Forbidden, "not_in_organization")
)

// GitHubProviderName is the name of the GitHub provider.
const GitHubProviderName = "github"

// ExternalIdentity is a person as a provider knows them.
type ExternalIdentity struct {
	// Subject is a [ServerScopedSubject]. It never changes, and is never given to another person.
	Subject string
	// Name is the person's name at the provider. It may change, and may later be somebody else's.
	Name string
	// DisplayName is the name by which colleagues know the person, such as their full name. It may be empty.
	DisplayName string
	// Email is set only if the provider has verified it, and mail reaches it.
	Email string
	// CanLinkByEmail means that the operator trusts the provider to say who owns Email, so the person may be linked to
	// the member who has that address.
	CanLinkByEmail bool
	// Groups are the provider's identifiers of the groups or departments that the person is in.
	Groups []string
	// AreGroupsUnknown means that Groups is empty only because the provider's reply does not say.
	AreGroupsUnknown bool
	// InOrganization means that the person belongs to the site's organisation: either the organisation runs
	// the provider itself, or the person is a member of an allowed organisation at the provider.
	InOrganization bool
}

// ToSignUpApplicant returns what the provider has proved about the person. An address that is not valid here counts as
// none.
func (e ExternalIdentity) ToSignUpApplicant() SignUpApplicant {
	applicant := SignUpApplicant{ViaProvider: true, InOrganization: e.InOrganization}
	if email, err := ParseEmail(e.Email); err == nil {
		applicant.VerifiedEmail = email
	}
	return applicant
}

// OAuthState holds the parameters of one visit to a provider: the browser goes there, logs in and comes back.
type OAuthState struct {
	// State ties the provider's callback to the browser that started the visit.
	State string
	// Verifier is the PKCE code verifier.
	Verifier string
	// Nonce ties an ID token to the visit.
	Nonce string
	// RedirectURL is where the provider sends the browser afterwards.
	RedirectURL string
	// UserAgent is the browser's User-Agent header. It tells a provider whether the visit starts inside its own app.
	UserAgent string
}

// NewOAuthState derives the parameters from the secret of the visit's token, which only the browser holds.
func NewOAuthState(secret, redirectURL string) OAuthState {
	return OAuthState{
		State:       HashSecret("state " + secret),
		Verifier:    HashSecret("verifier " + secret),
		Nonce:       HashSecret("nonce " + secret),
		RedirectURL: redirectURL,
	}
}

// Provider is another service through which members log in. Each is also an [OAuthProvider] or a [PasswordProvider],
// and may be a [Directory]. A method that takes a context may call that service, so the caller must not be in a
// transaction. The methods are called for signed-out visitors too.
type Provider interface {
	// Name returns the name that appears in URLs and is stored with linked accounts.
	Name() string
	// Label returns the name that readers see.
	Label() string
	// Server identifies the installation that the provider uses. It has no spaces.
	Server() string
}

// OAuthProvider is a provider that the browser visits, and comes back from with a code.
type OAuthProvider interface {
	Provider
	// AuthURL returns the address to send the browser to, or [ErrProviderDown].
	AuthURL(ctx context.Context, state OAuthState) (string, error)
	// Exchange trades the code that the browser has brought back for the person's identity.
	// It returns [ErrProviderDown], [ErrProviderRefused], [ErrInvalidIDToken] or [ErrNotInOrganization].
	Exchange(ctx context.Context, state OAuthState, code string) (ExternalIdentity, error)
}

// PasswordProvider is a provider that checks a username and a password which are typed on this site.
type PasswordProvider interface {
	Provider
	// Authenticate returns the identity of the person who has this username and password.
	// It returns [ErrInvalidCredentials], [ErrProviderDown] or [ErrNotInOrganization].
	Authenticate(ctx context.Context, username, password string) (ExternalIdentity, error)
}

// Directory is a provider that can be asked about a person while they are not logging in.
type Directory interface {
	Provider
	// LookUp returns the current identity of the person who has this subject. It returns [ErrNotInOrganization] only if
	// the provider has said that the person is unknown, disabled or has left, and [ErrProviderDown] for any failure.
	LookUp(ctx context.Context, subject string) (ExternalIdentity, error)
}

// Providers are the providers that a site is configured with.
type Providers []Provider

// Find returns the provider with this name, or [domain.ErrNotFound].
func (p Providers) Find(name string) (Provider, error) {
	for _, provider := range p {
		if provider.Name() == name {
			return provider, nil
		}
	}
	return nil, domain.ErrNotFound
}

// FindOAuth returns the [OAuthProvider] with this name, or [domain.ErrNotFound].
func (p Providers) FindOAuth(name string) (OAuthProvider, error) {
	provider, err := p.Find(name)
	if err != nil {
		return nil, err
	}
	oauthProvider, ok := provider.(OAuthProvider)
	if !ok {
		return nil, domain.ErrNotFound
	}
	return oauthProvider, nil
}

// FindPassword returns the [PasswordProvider] with this name, or [domain.ErrNotFound].
func (p Providers) FindPassword(name string) (PasswordProvider, error) {
	for _, provider := range p.PasswordProviders() {
		if provider.Name() == name {
			return provider, nil
		}
	}
	return nil, domain.ErrNotFound
}

// PasswordProviders returns the providers that check passwords.
func (p Providers) PasswordProviders() []PasswordProvider {
	var found []PasswordProvider
	for _, provider := range p {
		if passwordProvider, ok := provider.(PasswordProvider); ok {
			found = append(found, passwordProvider)
		}
	}
	return found
}
