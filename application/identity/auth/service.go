// Package auth has the use cases with which members prove who they are: log-in, sessions, API tokens, passwords and
// their links, two-factor authentication, and providers.
package auth

import (
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Service gathers the package's use cases, so that callers need only one value.
type Service struct {
	*Sessions
	*Passwords
	*OneTimeLinks
	*APITokenIssuer
	*TwoFactor
	*LinkedAccounts
	*OAuthStarter
	*OAuthFinisher
	*DirectoryChecker
}

// ClientInfo describes the browser or script that a request comes from.
type ClientInfo struct {
	// Address is the IP address.
	Address   string
	UserAgent string
	Language  string
	// Session is the secret of the session that the browser already has, if any.
	Session string
}

// LogInResult is either a new session, or a token with which to continue a log-in that needs a one-time code.
type LogInResult struct {
	// Secret is the session's secret, which the browser keeps in a cookie.
	Secret string
	// MaxAge is how long the browser should keep the secret. Zero means until it closes.
	MaxAge time.Duration
	Viewer CurrentMember
	// TwoFactorToken is the only field that is set if the member must still call [TwoFactor.FinishLogIn].
	TwoFactorToken string
}

// CurrentMember is the member behind a request. The zero Viewer is a signed-out visitor.
type CurrentMember struct {
	domain.Actor
	Name string
	// ShownName is the display name, or else the username.
	ShownName string
	// Avatar is the path of the member's picture.
	Avatar string
	identity.Suspension
}
