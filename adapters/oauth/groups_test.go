package oauth_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/test/oidcmock"
)

// startIssuer starts a provider at which Ann is logged in, with further claims.
func startIssuer(t *testing.T, inIDToken, inUserInfo jsonObject) *oidcmock.Server {
	server := oidcmock.Start(t)
	server.LogIn(oidcmock.User{
		Subject: annSubject, Username: "ann", Name: "Ann Lee", Email: annEmail,
		IDTokenClaims: inIDToken, UserInfoClaims: inUserInfo,
	})
	return server
}

func TestOIDCReadsGroups(t *testing.T) {
	both := []string{"sales", "hr"}
	tests := map[string]struct {
		claim             string
		idToken, userInfo jsonObject
		want              []string
	}{
		"none":          {},
		"a list":        {idToken: jsonObject{"groups": both}, want: both},
		"a string":      {idToken: jsonObject{"groups": "Sales, East"}, want: []string{"Sales, East"}},
		"from userinfo": {userInfo: jsonObject{"groups": both}, want: both},
		"an empty list in the ID token": {
			idToken: jsonObject{"groups": []string{}}, userInfo: jsonObject{"groups": both},
		},
		"userinfo about another user": {userInfo: jsonObject{"sub": "8", "groups": both}},
		"a claim with dots in its name": {
			claim: "https://corp.example/teams", idToken: jsonObject{"https://corp.example/teams": both}, want: both,
		},
		"a nested claim": {
			claim: "realm_access.roles", idToken: jsonObject{"realm_access": jsonObject{"roles": both}}, want: both,
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			issuer := oauth.OIDCIssuer{URL: startIssuer(t, test.idToken, test.userInfo).URL, GroupsClaim: test.claim}

			external, err := logIn(t, oauth.NewOIDC(credentials, issuer, httpOptions, zap.NewNop()))

			require.NoError(t, err)
			require.Equal(t, test.want, external.Groups)
			require.False(t, external.AreGroupsUnknown)
		})
	}
}

func TestGroupsThatCannotBeReadNeverLookLikeNoneSilently(t *testing.T) {
	tests := map[string]struct {
		idToken          jsonObject
		userInfoFailures []int
		want             string
	}{
		"overage": {
			idToken: jsonObject{
				"_claim_names":   jsonObject{"groups": "src1"},
				"_claim_sources": jsonObject{"src1": jsonObject{"endpoint": "https://graph.example/getMemberObjects"}},
			},
			want: "overage",
		},
		"the overage flag":   {idToken: jsonObject{"hasgroups": true}, want: "overage"},
		"a list of objects":  {idToken: jsonObject{"groups": []any{jsonObject{}}}, want: "neither a string"},
		"a missing userinfo": {userInfoFailures: []int{http.StatusNotFound, http.StatusNotFound}, want: "404"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			server := startIssuer(t, test.idToken, nil)
			server.FailNext(oidcmock.UserInfoPath, test.userInfoFailures...)
			core, logged := observer.New(zap.WarnLevel)
			issuer := oauth.OIDCIssuer{URL: server.URL}

			external, err := logIn(t, oauth.NewOIDC(credentials, issuer, httpOptions, zap.New(core)))
			require.NoError(t, err, "a site that has named no claim may not use groups")
			require.Empty(t, external.Groups)
			require.True(t, external.AreGroupsUnknown)
			require.Equal(t, 1, logged.Len())
			require.Contains(t, logged.All()[0].ContextMap()["error"], test.want)

			issuer.GroupsClaim = "groups"
			_, err = logIn(t, oauth.NewOIDC(credentials, issuer, httpOptions, zap.NewNop()))
			require.ErrorIs(t, err, identity.ErrProviderDown)
			require.ErrorContains(t, err, test.want)
		})
	}
}

func TestOIDCLinksOnlyAVerifiedAddressInAListedDomain(t *testing.T) {
	server := oidcmock.Start(t)
	issuer := oauth.OIDCIssuer{URL: server.URL, LinkDomains: auth.LinkDomains{"example.com"}}
	provider := oauth.NewOIDC(credentials, issuer, httpOptions, zap.NewNop())
	tests := map[string]struct {
		user oidcmock.User
		want bool
	}{
		"a listed domain": {user: oidcmock.User{Subject: "1", Email: annEmail}, want: true},
		"another domain":  {user: oidcmock.User{Subject: "2", Email: "ann@else.example"}},
		"not verified":    {user: oidcmock.User{Subject: "3", Email: annEmail, IsEmailUnverified: true}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			server.LogIn(test.user)

			external, err := logIn(t, provider)

			require.NoError(t, err)
			require.Equal(t, test.want, external.CanLinkByEmail)
		})
	}
}

func TestOIDCAsksForExtraScopesAndGivesTheFullName(t *testing.T) {
	issuer := oauth.OIDCIssuer{URL: startIssuer(t, nil, nil).URL, ExtraScopes: []string{"groups"}}
	provider := oauth.NewOIDC(credentials, issuer, httpOptions, zap.NewNop())
	require.Contains(t, authURL(t, provider), "scope=openid+profile+email+groups")

	external, err := logIn(t, provider)

	require.NoError(t, err)
	require.Equal(t, "Ann Lee", external.DisplayName)
}
