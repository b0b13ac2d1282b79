package identity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

func accountAt(provider, server string) identity.LinkedAccount {
	const anyID = "7"
	return identity.LinkedAccount{Provider: provider, Subject: identity.ServerScopedSubject(server, anyID)}
}

func TestAnAccountReplacesOnlyOneOnTheProvidersFormerServer(t *testing.T) {
	account := accountAt(identity.GitHubProviderName, "github.com")
	assert.True(t, account.ReplacesAccountOnOldServer(accountAt(identity.GitHubProviderName, "old.example")))
	assert.False(t, account.ReplacesAccountOnOldServer(accountAt(identity.GitHubProviderName, "github.com")))
	assert.False(t, account.ReplacesAccountOnOldServer(accountAt("oidc", "sso")))
}

func TestAProviderIsLinkedAutomaticallyOnlyByTheVerifiedAddress(t *testing.T) {
	const email = "ann@example.com"
	tests := []struct {
		name string
		user identity.User
		want bool
	}{
		{name: "the verified address", user: identity.User{Email: email, EmailVerified: true}, want: true},
		{name: "an unverified address", user: identity.User{Email: email}},
		{name: "another address", user: identity.User{Email: "b@example.com", EmailVerified: true}},
		{
			name: "after unlinking a provider",
			user: identity.User{Email: email, EmailVerified: true, HasUnlinkedProvider: true},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			test.user.Role = domain.RoleMember
			person := identity.ExternalIdentity{Email: email, CanLinkByEmail: true}
			assert.Equal(t, test.want, test.user.CanLinkProviderByEmail(person))
		})
	}
}

func TestOnlyATrustedProviderLinksByAddressAndNeverToTheStaff(t *testing.T) {
	const email = "a@example.com"
	owner := identity.User{Email: email, EmailVerified: true, Role: domain.RoleMember}
	assert.False(t, owner.CanLinkProviderByEmail(identity.ExternalIdentity{Email: email}))

	for _, owner.Role = range []domain.Role{domain.RoleModerator, domain.RoleAdmin} {
		assert.False(t, owner.CanLinkProviderByEmail(identity.ExternalIdentity{Email: email, CanLinkByEmail: true}))
	}
}

func TestUnlinkingGitHubMustLeaveAWayToLogIn(t *testing.T) {
	tests := []struct {
		name  string
		user  identity.User
		other identity.LinkedAccount
		want  error
	}{
		{name: "a password remains", user: identity.User{PasswordHash: "hash"}},
		{name: "another provider remains", other: accountAt("oidc", "sso")},
		{name: "nothing remains", want: identity.ErrLastSignInMethod},
		{name: "a former server remains", other: accountAt("oidc", "old"), want: identity.ErrLastSignInMethod},
		{name: "a former provider remains", other: accountAt("gone", "sso"), want: identity.ErrLastSignInMethod},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			linked := []identity.LinkedAccount{accountAt(identity.GitHubProviderName, "github.com"), test.other}
			err := test.user.CheckCanUnlinkProvider(identity.GitHubProviderName, linked, configuredProviders)
			assert.ErrorIs(t, err, test.want)
		})
	}
}
