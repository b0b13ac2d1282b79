package oauth_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/test/githubmock"
)

func TestReadsAreRetriedButACodeIsSentOnlyOnce(t *testing.T) {
	tests := []struct {
		name      string
		path      string
		failWith  []int
		wantCalls int
		wantErr   error
	}{
		{
			name:      "a read succeeds at its third attempt",
			path:      githubmock.UserPath,
			failWith:  []int{http.StatusBadGateway, http.StatusServiceUnavailable},
			wantCalls: 3,
		},
		{
			name:      "a read gets no more than three attempts",
			path:      githubmock.UserPath,
			failWith:  []int{http.StatusBadGateway, http.StatusBadGateway, http.StatusBadGateway},
			wantCalls: 3,
			wantErr:   identity.ErrProviderDown,
		},
		{
			name:      "a read that is rejected is not retried",
			path:      githubmock.UserPath,
			failWith:  []int{http.StatusUnauthorized},
			wantCalls: 1,
			wantErr:   identity.ErrProviderDown,
		},
		{
			name:      "a code is not sent again after a server error",
			path:      githubmock.TokenPath,
			failWith:  []int{http.StatusBadGateway},
			wantCalls: 1,
			wantErr:   identity.ErrProviderDown,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			server := startGitHub(t, gitHubAnn)
			server.FailNext(test.path, test.failWith...)

			_, err := logIn(t, newGitHub(server.URL, httpOptions))

			require.ErrorIs(t, err, test.wantErr)
			require.Equal(t, test.wantCalls, server.CallCount(test.path))
		})
	}
}

func TestACodeIsNotSentAgainAfterATimeout(t *testing.T) {
	server := startGitHub(t, gitHubAnn)
	server.FailNext(githubmock.TokenPath, githubmock.Hang)

	_, err := logIn(t, newGitHub(server.URL, oauth.HTTPOptions{Timeout: time.Second}))

	require.ErrorIs(t, err, identity.ErrProviderDown)
	require.Equal(t, 1, server.CallCount(githubmock.TokenPath))
}

func TestAProviderThatCannotBeReachedDirectlyIsReachedThroughTheProxy(t *testing.T) {
	providerURL := startBrokenServer(t)
	_, err := newGitHub(providerURL, httpOptions).Exchange(t.Context(), loginState, "code")
	require.ErrorIs(t, err, identity.ErrProviderDown)

	// The mock ignores the host of a request, so it can act as both the proxy and the provider behind it.
	proxy := startGitHub(t, gitHubAnn)
	proxyURL, err := url.Parse(proxy.URL)
	require.NoError(t, err)
	options := httpOptions
	options.Proxy = proxyURL
	provider := newGitHub(providerURL, options)
	code := authorize(t, strings.Replace(authURL(t, provider), providerURL, proxy.URL, 1))

	external, err := provider.Exchange(t.Context(), loginState, code)

	require.NoError(t, err)
	providerHost := strings.TrimPrefix(providerURL, "http://")
	require.Equal(t, providerHost+" 7", external.Subject, "the subject should have the provider's host and Ann's ID")
}
