package identity_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

func TestWhichTokensRequiredCompanySignInAdmits(t *testing.T) {
	fresh := identity.User{Role: domain.RoleMember, ConfirmedAt: now.Add(-23 * time.Hour)}
	stale := identity.User{Role: domain.RoleMember, ConfirmedAt: now.Add(-24 * time.Hour)}
	unlinkedAdmin := identity.User{Role: domain.RoleAdmin, PasswordHash: "hash"}
	robot := identity.User{Role: domain.RoleMember}
	session := func(origin identity.TokenOrigin) identity.Token {
		return identity.Token{Purpose: identity.PurposeSession, Origin: origin}
	}
	ownToken := identity.Token{Purpose: identity.PurposeAPI}
	operatorsToken := identity.Token{Purpose: identity.PurposeAPI, Origin: identity.OriginOperator}

	tests := []struct {
		name  string
		token identity.Token
		user  identity.User
		want  bool
	}{
		{name: "a company session", token: session(identity.OriginOrganization), user: fresh, want: true},
		{name: "a company session past the interval", token: session(identity.OriginOrganization), user: stale},
		{name: "a password session", token: session(identity.OriginSite), user: fresh},
		{name: "an admin's way back in", token: session(identity.OriginOperator), user: unlinkedAdmin, want: true},
		{name: "the operator's link for a member", token: session(identity.OriginOperator), user: fresh},
		{name: "an API token", token: ownToken, user: fresh, want: true},
		{name: "an API token past the interval", token: ownToken, user: stale},
		{name: "an API token of an unlinked member", token: ownToken, user: robot},
		{name: "a service account", token: operatorsToken, user: robot, want: true},
		{name: "the operator's token for a colleague", token: operatorsToken, user: stale},
		{name: "the operator's token for somebody with a password", token: operatorsToken, user: unlinkedAdmin},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			principal := test.token.Principal(test.user, domain.IDSet{})
			assert.Equal(t, test.want, identity.CompanySignIn{Required: true, IntervalHours: 24}.Admits(principal, now))
			assert.True(t, identity.CompanySignIn{IntervalHours: 24}.Admits(principal, now), "while not required")
		})
	}
}

func TestADirectoryIsAskedWellWithinTheInterval(t *testing.T) {
	assert.Equal(t, time.Hour, identity.CompanySignIn{IntervalHours: 24}.DirectoryCheckInterval())
	assert.Equal(t, 15*time.Minute, identity.CompanySignIn{IntervalHours: 1}.DirectoryCheckInterval())
}
