package identity

// TokenPurpose is the one thing that a token can be used for. The values are stored, so they must never change.
type TokenPurpose string

// The purposes of tokens.
const (
	// PurposeSession is the token in a browser's cookie.
	PurposeSession TokenPurpose = "session"
	// PurposeAPI is the token that a script sends.
	PurposeAPI TokenPurpose = "token"
	// PurposeSetPassword is a link that sets a password, and that an admin hands to the member.
	PurposeSetPassword TokenPurpose = "password"
	// PurposeResetPassword is a link that sets a password, and that is mailed to the member.
	PurposeResetPassword TokenPurpose = "reset"
	// PurposeSetup is the link that creates the first admin.
	PurposeSetup TokenPurpose = "setup"
	// PurposeVerifyEmail is a link that proves that the token's Email belongs to its member.
	PurposeVerifyEmail TokenPurpose = "address"
	// PurposeInvitation is a link that lets one person sign up.
	PurposeInvitation TokenPurpose = "invitation"
	// PurposePendingTwoFactor is a log-in that still needs its one-time code.
	PurposePendingTwoFactor TokenPurpose = "halfway"
	// PurposeRecoveryCode is a code that can be used once in place of a one-time code.
	PurposeRecoveryCode TokenPurpose = "recovery"
	// PurposeOAuthState is a browser's visit to a provider, to log in or to link an account.
	PurposeOAuthState TokenPurpose = "away"
	// PurposeLinkAccount is a link that an admin hands to a member. Whoever opens it and logs in through the
	// organisation's provider is linked to that member.
	PurposeLinkAccount TokenPurpose = "link_account"
)

// InvalidTokenError returns the error for a token of this purpose that is unknown, revoked or expired.
func (p TokenPurpose) InvalidTokenError() error {
	switch p {
	case PurposeSession, PurposeAPI:
		return ErrInvalidToken
	case PurposePendingTwoFactor, PurposeOAuthState:
		return ErrSignInExpired
	default:
		return ErrLinkInvalidOrExpired
	}
}

// PurposesRevokedByNewPassword returns the purposes of the tokens to revoke when the member's password is set. These
// are the tokens that somebody who knew the old password could have obtained. If the member had no password, their API
// tokens and e-mail verification links are kept. Call it before the new password is set on the User.
func (u User) PurposesRevokedByNewPassword() []TokenPurpose {
	purposes := []TokenPurpose{
		PurposeSession, PurposeSetPassword, PurposeResetPassword, PurposePendingTwoFactor, PurposeOAuthState,
		PurposeLinkAccount,
	}
	if u.HasPassword() {
		purposes = append(purposes, PurposeAPI, PurposeVerifyEmail)
	}
	return purposes
}

// PurposesThatGiveAccess returns the purposes of the tokens to revoke when a member leaves, or after a backup is
// restored: every purpose but recovery codes, which give no access by themselves.
func PurposesThatGiveAccess() []TokenPurpose {
	return []TokenPurpose{
		PurposeSession, PurposeAPI,
		PurposeSetPassword, PurposeResetPassword, PurposeVerifyEmail, PurposeSetup, PurposeInvitation,
		PurposePendingTwoFactor, PurposeOAuthState, PurposeLinkAccount,
	}
}
