package oauth_test

import (
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/domain/identity"
)

const (
	annSubject = "7"
	annEmail   = "ann@example.com"
)

// startOIDC starts a provider, and returns it with our adapter for it. Unless middleware changes that, the provider
// accepts the client secret only in the form.
func startOIDC(t *testing.T, middleware ...func(http.Handler) http.Handler) (*mockoidc.MockOIDC, *oauth.OIDC) {
	t.Helper()
	server, err := mockoidc.NewServer(nil)
	require.NoError(t, err)
	for _, wrap := range middleware {
		require.NoError(t, server.AddMiddleware(wrap))
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, server.Start(listener, nil))
	t.Cleanup(func() { require.NoError(t, server.Shutdown()) })

	issued := oauth.ClientCredentials{ClientID: server.ClientID, ClientSecret: server.ClientSecret}
	return server, oauth.NewOIDC(issued, oauth.OIDCIssuer{URL: server.Issuer()}, httpOptions, zap.NewNop())
}

func TestOIDCGivesOnlyAVerifiedAddress(t *testing.T) {
	tests := []struct {
		name       string
		isVerified bool
		wantEmail  string
	}{
		{name: "verified", isVerified: true, wantEmail: annEmail},
		{name: "not verified", isVerified: false, wantEmail: ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			server, provider := startOIDC(t)
			server.QueueUser(&mockoidc.MockUser{
				Subject:           annSubject,
				PreferredUsername: "ann@corp.example",
				Email:             annEmail,
				EmailVerified:     test.isVerified,
			})

			external, err := logIn(t, provider)

			require.NoError(t, err)
			require.Equal(t, identity.ExternalIdentity{
				Subject:        server.Issuer() + " " + annSubject,
				Name:           "ann",
				Email:          test.wantEmail,
				InOrganization: true,
			}, external)
		})
	}
}

func TestOIDCClassifiesFailures(t *testing.T) {
	t.Run("an ID token with another nonce is invalid", func(t *testing.T) {
		_, provider := startOIDC(t)
		code := authorize(t, strings.Replace(authURL(t, provider), loginState.Nonce, "another", 1))

		_, err := provider.Exchange(t.Context(), loginState, code)
		require.ErrorIs(t, err, identity.ErrInvalidIDToken)
	})

	t.Run("an expired ID token is invalid", func(t *testing.T) {
		server, provider := startOIDC(t)
		server.FastForward(-time.Hour) // The provider's clock is behind, so its tokens have already expired.

		_, err := logIn(t, provider)
		require.ErrorIs(t, err, identity.ErrInvalidIDToken)
	})

	t.Run("an unknown code is refused", func(t *testing.T) {
		_, provider := startOIDC(t)

		_, err := provider.Exchange(t.Context(), loginState, "unknown")
		require.ErrorIs(t, err, identity.ErrProviderRefused)
	})

	t.Run("a server error means that the provider is down", func(t *testing.T) {
		server, provider := startOIDC(t)
		code := authorize(t, authURL(t, provider))
		server.QueueError(&mockoidc.ServerError{Code: http.StatusBadGateway, Error: "down"})

		_, err := provider.Exchange(t.Context(), loginState, code)
		require.ErrorIs(t, err, identity.ErrProviderDown)
	})

	t.Run("failed discovery means that the provider is down", func(t *testing.T) {
		provider := oauth.NewOIDC(credentials, oauth.OIDCIssuer{URL: startBrokenServer(t)}, httpOptions, zap.NewNop())

		_, err := provider.AuthURL(t.Context(), loginState)
		require.ErrorIs(t, err, identity.ErrProviderDown)
	})
}

// acceptSecretOnlyInHeader returns middleware that replaces the credentials in a token request's form with those in
// its Authorization header.
func acceptSecretOnlyInHeader(t *testing.T) func(http.Handler) http.Handler {
	unescape := func(escaped string) string {
		text, err := url.QueryUnescape(escaped)
		assert.NoError(t, err)
		return text
	}
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == mockoidc.TokenEndpoint {
				assert.NoError(t, r.ParseForm())
				clientID, clientSecret, _ := r.BasicAuth()
				r.Form.Set("client_id", unescape(clientID))
				r.Form.Set("client_secret", unescape(clientSecret))
			}
			next.ServeHTTP(w, r)
		})
	}
}

func TestOIDCWorksWithAProviderThatWantsTheSecretInTheHeader(t *testing.T) {
	_, provider := startOIDC(t, acceptSecretOnlyInHeader(t))

	_, err := logIn(t, provider)

	require.NoError(t, err)
}

// entraUser has an ID token like those of Microsoft Entra ID, with xms_edov instead of email_verified.
type entraUser struct {
	*mockoidc.MockUser
}

type entraClaims struct {
	*mockoidc.IDTokenClaims
	Email            string `json:"email"`
	IsDomainVerified bool   `json:"xms_edov"`
}

func (entraUser) Claims(_ []string, base *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	return entraClaims{IDTokenClaims: base, Email: annEmail, IsDomainVerified: true}, nil
}

func TestOIDCAcceptsMicrosoftsClaimThatAnAddressIsVerified(t *testing.T) {
	server, provider := startOIDC(t)
	server.QueueUser(entraUser{MockUser: &mockoidc.MockUser{Subject: annSubject}})

	external, err := logIn(t, provider)

	require.NoError(t, err)
	require.Equal(t, annEmail, external.Email)
}
