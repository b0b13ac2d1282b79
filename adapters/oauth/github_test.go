package oauth_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/test/githubmock"
)

var gitHubAnn = githubmock.User{ID: 7, Login: "ann"}

func newGitHub(serverURL string, options oauth.HTTPOptions) *oauth.GitHub {
	return oauth.NewGitHub(credentials, oauth.GitHubOptions{URL: serverURL}, options)
}

// startGitHub starts a GitHub at which a user is logged in.
func startGitHub(t *testing.T, user githubmock.User) *githubmock.Server {
	server := githubmock.Start(t)
	server.LogIn(user)
	return server
}

func TestGitHubGivesOnlyAVerifiedAddressThatReceivesMail(t *testing.T) {
	unverified := githubmock.Email{Email: "unverified@example.com"}
	noReply := githubmock.Email{Email: "7+ann@users.noreply.github.com", Primary: true, Verified: true}
	secondary := githubmock.Email{Email: "secondary@example.com", Verified: true}
	primary := githubmock.Email{Email: "primary@example.com", Primary: true, Verified: true}
	const emailsPerPage = 100
	fullFirstPage := append(slices.Repeat([]githubmock.Email{unverified}, emailsPerPage-1), secondary)
	tests := []struct {
		name      string
		emails    []githubmock.Email
		wantEmail string
	}{
		{name: "no usable address", emails: []githubmock.Email{unverified, noReply}},
		{name: "a secondary address", emails: []githubmock.Email{noReply, secondary}, wantEmail: secondary.Email},
		{
			name:      "the primary address on the second page",
			emails:    append(fullFirstPage, primary),
			wantEmail: primary.Email,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			user := gitHubAnn
			user.Emails = test.emails
			provider := newGitHub(startGitHub(t, user).URL, httpOptions)

			external, err := logIn(t, provider)

			require.NoError(t, err)
			want := identity.ExternalIdentity{Subject: provider.Server() + " 7", Name: "ann", Email: test.wantEmail}
			require.Equal(t, want, external)
		})
	}
}

func TestGitHubGivesTheProfilesNameAsDisplayName(t *testing.T) {
	server := startGitHub(t, githubmock.User{ID: 7, Login: "ann", Name: "Ann Lee"})

	external, err := logIn(t, newGitHub(server.URL, httpOptions))

	require.NoError(t, err)
	require.Equal(t, "Ann Lee", external.DisplayName)
}

func TestTheCheckOfGitHubNoticesAWrongSecret(t *testing.T) {
	server := githubmock.Start(t)
	require.NoError(t, newGitHub(server.URL, httpOptions).Check(t.Context()))

	wrong := oauth.ClientCredentials{ClientID: githubmock.ClientID, ClientSecret: "wrong"}
	err := oauth.NewGitHub(wrong, oauth.GitHubOptions{URL: server.URL}, httpOptions).Check(t.Context())
	require.ErrorContains(t, err, "incorrect_client_credentials")
}

func TestGitHubReportsOnlyAnActiveMembership(t *testing.T) {
	tests := []struct {
		name        string
		memberships map[string]string
		want        bool
	}{
		{name: "an active member", memberships: map[string]string{"second": "active"}, want: true},
		{name: "an invited member", memberships: map[string]string{"first": "pending"}},
		{name: "a member of another organisation", memberships: map[string]string{"other": "active"}},
		{name: "a hidden membership", memberships: map[string]string{"first": githubmock.Restricted}},
		{
			name:        "hidden in one organisation and active in the next",
			memberships: map[string]string{"first": githubmock.Restricted, "second": "active"},
			want:        true,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			user := gitHubAnn
			user.Memberships = test.memberships
			github := oauth.GitHubOptions{URL: startGitHub(t, user).URL, Organizations: []string{"first", "second"}}
			provider := oauth.NewGitHub(credentials, github, httpOptions)

			external, err := logIn(t, provider)

			require.NoError(t, err)
			require.Equal(t, test.want, external.InOrganization)
		})
	}
}

func TestGitHubRejectsAMisusedCode(t *testing.T) {
	provider := newGitHub(startGitHub(t, gitHubAnn).URL, httpOptions)

	t.Run("a code that has been used", func(t *testing.T) {
		code := authorize(t, authURL(t, provider))
		_, err := provider.Exchange(t.Context(), loginState, code)
		require.NoError(t, err)

		_, err = provider.Exchange(t.Context(), loginState, code)
		require.ErrorIs(t, err, identity.ErrProviderRefused)
	})

	t.Run("a code from another log-in", func(t *testing.T) {
		otherState := identity.NewOAuthState("another secret", loginState.RedirectURL)

		_, err := provider.Exchange(t.Context(), otherState, authorize(t, authURL(t, provider)))
		require.ErrorIs(t, err, identity.ErrProviderRefused)
	})
}

func TestEverySpellingOfAGitHubServerGivesTheSameName(t *testing.T) {
	tests := []struct {
		name      string
		serverURL string
		want      string
	}{
		{name: "the default", serverURL: "", want: "github.com"},
		{name: "capitals and a slash", serverURL: "https://GitHub.com/", want: "github.com"},
		{name: "the default port", serverURL: "https://git.example.com:443/", want: "git.example.com"},
		{name: "HTTP", serverURL: "http://git.example.com", want: "git.example.com"},
		{name: "another port", serverURL: "https://git.example.com:8443", want: "git.example.com:8443"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			require.Equal(t, test.want, newGitHub(test.serverURL, httpOptions).Server())
		})
	}
}
