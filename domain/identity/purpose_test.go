package identity_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/domain/identity"
)

func TestInvalidTokenError(t *testing.T) {
	errorByPurpose := map[identity.TokenPurpose]error{
		identity.PurposeSession:          identity.ErrInvalidToken,
		identity.PurposeAPI:              identity.ErrInvalidToken,
		identity.PurposePendingTwoFactor: identity.ErrSignInExpired,
		identity.PurposeOAuthState:       identity.ErrSignInExpired,
		identity.PurposeInvitation:       identity.ErrLinkInvalidOrExpired,
		identity.PurposeResetPassword:    identity.ErrLinkInvalidOrExpired,
	}
	for purpose, want := range errorByPurpose {
		t.Run(string(purpose), func(t *testing.T) {
			assert.ErrorIs(t, purpose.InvalidTokenError(), want)
		})
	}
}

func TestPurposesRevokedByNewPassword(t *testing.T) {
	always := []identity.TokenPurpose{
		identity.PurposeSession, identity.PurposeSetPassword, identity.PurposeResetPassword,
		identity.PurposePendingTwoFactor, identity.PurposeOAuthState, identity.PurposeLinkAccount,
	}
	t.Run("a first password", func(t *testing.T) {
		assert.ElementsMatch(t, always, identity.User{}.PurposesRevokedByNewPassword())
	})
	t.Run("a later password also ends API tokens and verification links", func(t *testing.T) {
		want := append(slices.Clone(always), identity.PurposeAPI, identity.PurposeVerifyEmail)
		assert.ElementsMatch(t, want, identity.User{PasswordHash: "hash"}.PurposesRevokedByNewPassword())
	})
}

func TestARestoreRevokesAtLeastWhatANewPasswordDoesButKeepsRecoveryCodes(t *testing.T) {
	revoked := identity.PurposesThatGiveAccess()
	assert.Subset(t, revoked, identity.User{PasswordHash: "hash"}.PurposesRevokedByNewPassword())
	assert.NotContains(t, revoked, identity.PurposeRecoveryCode)
}
