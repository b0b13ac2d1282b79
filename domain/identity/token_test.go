package identity_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

func TestATokenStoresOnlyTheHashOfItsSecret(t *testing.T) {
	token, secret := identity.NewToken(identity.PurposeSession, member.ID, now, time.Hour)
	assert.Equal(t, identity.HashSecret(secret), token.Hash)
	assert.NotContains(t, token.Hash, secret)
}

func TestATokenIsValidForOnePurposeUntilItExpires(t *testing.T) {
	token, _ := identity.NewToken(identity.PurposeSession, member.ID, now, time.Hour)
	tests := []struct {
		name    string
		purpose identity.TokenPurpose
		age     time.Duration
		want    bool
	}{
		{
			name:    "just before its expiry",
			purpose: identity.PurposeSession, age: time.Hour - time.Nanosecond, want: true,
		},
		{name: "at its expiry", purpose: identity.PurposeSession, age: time.Hour},
		{name: "for another purpose", purpose: identity.PurposeAPI},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			at := now.Add(test.age)
			assert.Equal(t, test.want, token.IsValid(test.purpose, at))
			principal := token.Principal(identity.User{}, domain.IDSet{})
			assert.Equal(t, test.want, principal.IsValid(test.purpose, at))
		})
	}
}

func TestAnAPITokenHasAPrefixAndANameAndNeverExpires(t *testing.T) {
	options := identity.APITokenOptions{Label: "script"}
	token, secret, err := identity.NewAPIToken(domain.Actor{ID: member.ID}, options, now)
	require.NoError(t, err)
	assert.Regexp(t, "^wenji_", secret)
	assert.Equal(t, identity.HashSecret(secret), token.Hash)
	assert.Equal(t, "script", token.DisplayName())
	assert.True(t, token.IsValid(identity.PurposeAPI, now.AddDate(100, 0, 0)))
}

func TestASessionKeepsAShortValidUserAgent(t *testing.T) {
	const (
		invalidUTF8 = "\xff"
		keptLength  = 200
	)
	userAgent := invalidUTF8 + strings.Repeat("a", keptLength+100)

	session, _ := identity.NewSession(member.ID, "192.0.2.1", userAgent, now, time.Hour)

	assert.Equal(t, domain.TruncateText(strings.Repeat("a", keptLength+100), keptLength), session.DisplayName())
	assert.Equal(t, "192.0.2.1", session.Address)
}

func TestAnOAuthStateTokenNamesItsProvider(t *testing.T) {
	token, _ := identity.NewOAuthStateToken(identity.GitHubProviderName, identity.NoTokenOwner, now)
	assert.Equal(t, identity.GitHubProviderName, token.ProviderName())
	assert.Equal(t, now.Add(identity.SignInStepTTL), token.ExpiresAt)
}

func TestTheNextSessionKeepsTheChoiceToStayLoggedIn(t *testing.T) {
	ttls := map[string]time.Duration{"ordinary": identity.SessionTTL, "remembered": identity.RememberedSessionTTL}
	for name, ttl := range ttls {
		t.Run(name, func(t *testing.T) {
			pending, _ := identity.NewPendingTwoFactorToken(member.ID, now, ttl)
			assert.Equal(t, ttl, pending.NextSessionTTL())

			// This user agent equals the label of a remembered two-factor token, and must not be taken for it.
			const userAgent = "remembered"
			session, _ := identity.NewSession(member.ID, "192.0.2.1", userAgent, now, ttl)
			assert.Equal(t, ttl, session.NextSessionTTL())
		})
	}
}

func TestATokenIsWithinTheSignInStepTTLUntilItHasPassed(t *testing.T) {
	token := identity.Token{CreatedAt: now}
	assert.True(t, token.IsWithinSignInStepTTL(now.Add(identity.SignInStepTTL-time.Nanosecond)))
	assert.False(t, token.IsWithinSignInStepTTL(now.Add(identity.SignInStepTTL)))
}

func TestCheckCanAddAPIToken(t *testing.T) {
	tests := []struct {
		name  string
		user  identity.User
		count int
		want  error
	}{
		{name: "the last one", count: identity.MaxAPITokens - 1},
		{name: "one too many", count: identity.MaxAPITokens, want: identity.ErrTooManyAPITokens},
		{name: "a suspended member", user: identity.User{Suspension: suspendedForAnHour}, want: domain.ErrSuspended},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			assert.ErrorIs(t, test.user.CheckCanAddAPIToken(test.count, now), test.want)
		})
	}
}
