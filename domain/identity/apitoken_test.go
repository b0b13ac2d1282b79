package identity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

func TestANewAPITokenIsNoWiderThanItsCreator(t *testing.T) {
	tests := []struct {
		name                 string
		creator, asked, want domain.Scope
		wantErr              error
	}{
		{name: "a session's default", want: domain.ScopeAdmin},
		{name: "a token's default", creator: domain.ScopeWrite, want: domain.ScopeWrite},
		{name: "narrower", creator: domain.ScopeWrite, asked: domain.ScopeRead, want: domain.ScopeRead},
		{name: "wider", creator: domain.ScopeWrite, asked: domain.ScopeAdmin, wantErr: domain.ErrInsufficientScope},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			options := identity.APITokenOptions{Label: "script", Scope: test.asked}
			token, _, err := identity.NewAPIToken(domain.Actor{ID: 1, Scope: test.creator}, options, now)
			require.ErrorIs(t, err, test.wantErr)
			assert.Equal(t, test.want, token.Scope)
		})
	}
}

func TestANewAPITokenLastsNoLongerThanTheTokenThatCreatesIt(t *testing.T) {
	tomorrow, nextWeek := now.AddDate(0, 0, 1), now.AddDate(0, 0, 7)
	creator := identity.Token{Purpose: identity.PurposeAPI, ExpiresAt: nextWeek}
	endless := identity.Token{Purpose: identity.PurposeAPI}
	short := identity.Token{Purpose: identity.PurposeAPI, ExpiresAt: tomorrow}

	assert.Equal(t, nextWeek, endless.LimitedBy(creator).ExpiresAt)
	assert.Equal(t, tomorrow, short.LimitedBy(creator).ExpiresAt)
	assert.Zero(t, endless.LimitedBy(identity.Token{Purpose: identity.PurposeSession, ExpiresAt: nextWeek}).ExpiresAt)
}
