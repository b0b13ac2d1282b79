package identity

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about passwords.
var (
	// ErrInvalidCredentials means that a log-in has failed. It does not say whether the account exists.
	ErrInvalidCredentials = domain.NewError(domain.Unauthenticated, "bad_login")
	// ErrWrongPassword means that a signed-in member has mistyped their current password.
	ErrWrongPassword = domain.NewError(domain.Invalid, "wrong_password").WithField("current_password")
	// ErrWrongProviderPassword means that a signed-in member has mistyped the credentials of an account to link.
	ErrWrongProviderPassword = domain.NewError(domain.Invalid, "wrong_provider_password").WithField("password")
	// ErrRecentSignInRequired asks a member who has no password to confirm an action by logging in again.
	ErrRecentSignInRequired = domain.NewError(domain.Forbidden, "sign_in_again")
)

// PasswordField limits the length of a new password.
var PasswordField = domain.TextField{Name: "password", Min: 8, Max: 128}

// ValidateNewPassword returns an error if a member may not choose this password.
func ValidateNewPassword(password string) error {
	_, err := PasswordField.ParseMultiline(password)
	return err
}

// HasPassword reports whether the member has chosen a password.
func (u User) HasPassword() bool {
	return u.PasswordHash != ""
}

// WithPasswordLinkSideEffects returns the member with the side effects of a link that sets their password. It does not
// set the password itself.
//
// An admin's link turns off two-factor authentication, because the member may have lost the key. A mailed link
// verifies the address that it was sent to; it returns [ErrLinkInvalidOrExpired] if the member no longer has that
// address. The operator's link also lets in an admin who was taken for a leaver.
func (u User) WithPasswordLinkSideEffects(link Token) (User, error) {
	if link.Origin == OriginOperator && u.Role == domain.RoleAdmin {
		u.Departure = NoDeparture
	}
	if link.Purpose == PurposeSetPassword {
		u.SecondFactor = SecondFactor{}
		return u, nil
	}
	if link.Email != u.Email {
		return User{}, ErrLinkInvalidOrExpired
	}
	u.EmailVerified = true
	return u, nil
}

// PasswordHasher hashes and checks passwords. It is slow on purpose, so it must not be called inside a transaction.
// Both methods return [domain.ErrBusy] under more load than the hasher can take.
type PasswordHasher interface {
	// Hash returns a salted hash of a password.
	Hash(ctx context.Context, password string) (string, error)
	// Matches reports whether a password has this hash. For an empty hash it takes the usual time and returns false,
	// so that timing does not reveal which accounts exist.
	Matches(ctx context.Context, hash, password string) (bool, error)
}
