package oauth_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/test/githubmock"
)

var (
	// loginState is the state of the log-in in every test. No test follows its redirect URL.
	loginState  = identity.NewOAuthState("a secret", "https://site.example/callback")
	credentials = oauth.ClientCredentials{ClientID: githubmock.ClientID, ClientSecret: githubmock.ClientSecret}
	httpOptions = oauth.HTTPOptions{Timeout: 20 * time.Second}
)

func authURL(t *testing.T, provider identity.OAuthProvider) string {
	t.Helper()
	address, err := provider.AuthURL(t.Context(), loginState)
	require.NoError(t, err)
	return address
}

// authorize visits an authorization URL as a browser would, and returns the code from the provider's redirect.
func authorize(t *testing.T, address string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	require.NoError(t, err)
	response, err := http.DefaultTransport.RoundTrip(request) // A transport does not follow the redirect.
	require.NoError(t, err)
	defer response.Body.Close()

	callback, err := response.Location()
	require.NoError(t, err)
	require.Equal(t, loginState.State, callback.Query().Get("state"))
	return callback.Query().Get("code")
}

// logIn gets a code from the provider, and exchanges it.
func logIn(t *testing.T, provider identity.OAuthProvider) (identity.ExternalIdentity, error) {
	t.Helper()
	return provider.Exchange(t.Context(), loginState, authorize(t, authURL(t, provider)))
}

// startBrokenServer returns the URL of a server that closes every connection without a response.
func startBrokenServer(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		panic(http.ErrAbortHandler)
	}))
	t.Cleanup(server.Close)
	return server.URL
}
