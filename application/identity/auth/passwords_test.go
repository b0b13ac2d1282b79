package auth_test

import (
	"context"
	"testing"
	"time"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/throttling"
	. "github.com/wenji-forum/wenji/test/apptest"
)

func TestAWrongPasswordAndAnUnknownNameGetTheSameError(t *testing.T) {
	EachDeployment(t, func(a *App) {
		registerAnn(a)
		a.ErrorIs(Err(logIn(a, "ann", "wrong")), identity.ErrInvalidCredentials)
		a.ErrorIs(Err(logIn(a, "nobody", annsPassword)), identity.ErrInvalidCredentials)
	})
}

func TestANewPasswordEndsEveryOtherWayToLogIn(t *testing.T) {
	a := New(t)
	current := registerAnn(a)
	ann := current.Viewer.Actor
	other := Must(logIn(a, "ann", annsPassword))
	token := Must(a.Auth.CreateToken(a.Ctx, ann, scriptToken, annsPassword))
	link := issuePasswordLink(a, "ann")

	a.ErrorIs(a.Auth.ChangePassword(a.Ctx, ann, "wrong", secondPassword), identity.ErrWrongPassword)
	a.True(isAccepted(a, identity.PurposeAPI, token.Token))
	a.NoError(a.Auth.ChangePassword(a.Ctx, ann, annsPassword, secondPassword))

	a.True(isAccepted(a, identity.PurposeSession, current.Secret))
	a.False(isAccepted(a, identity.PurposeSession, other.Secret))
	a.False(isAccepted(a, identity.PurposeAPI, token.Token))
	a.ErrorIs(Err(a.Auth.CheckPasswordLink(a.Ctx, link)), identity.ErrLinkInvalidOrExpired)
	a.ErrorIs(Err(logIn(a, "ann", annsPassword)), identity.ErrInvalidCredentials)
	a.NoError(Err(logIn(a, "ann", secondPassword)))
}

// interruptedHasher calls interrupt after it has checked a password.
type interruptedHasher struct {
	identity.PasswordHasher
	interrupt func()
}

func (h interruptedHasher) Matches(ctx context.Context, hash, password string) (bool, error) {
	defer h.interrupt()
	return h.PasswordHasher.Matches(ctx, hash, password)
}

func TestALogInFailsIfThePasswordChangesDuringItsCheck(t *testing.T) {
	a := New(t)
	ann := registerAnn(a).Viewer.Actor
	changePassword := func() { a.NoError(a.Auth.ChangePassword(a.Ctx, ann, annsPassword, secondPassword)) }
	deps := defaultDependencies(a)
	deps.hasher = interruptedHasher{PasswordHasher: deps.hasher, interrupt: changePassword}

	_, err := newService(a, deps).LogIn(a.Ctx, auth.Credentials{Login: "ann", Password: annsPassword}, anyClient)
	a.ErrorIs(err, identity.ErrInvalidCredentials)
}

func TestAPasswordResetStopsWhatTheOldPasswordHadConfirmed(t *testing.T) {
	t.Run("creating an API token", func(t *testing.T) {
		a := New(t)
		thief := registerAnn(a).Viewer.Actor
		service := newInterruptedService(a, func() { resetAnnsPassword(a) })
		a.ErrorIs(Err(service.CreateToken(a.Ctx, thief, scriptToken, annsPassword)), domain.ErrSignInRequired)
	})
	t.Run("turning on two-factor authentication", func(t *testing.T) {
		a := New(t)
		thief := registerAnn(a).Viewer.Actor
		service := newInterruptedService(a, func() { resetAnnsPassword(a) })
		factor := identity.NewSecondFactor()
		_, err := service.EnableTwoFactor(a.Ctx, thief, factor.TOTPKey, factor.TOTPCodeAt(a.Now()), annsPassword)
		a.ErrorIs(err, domain.ErrSignInRequired)
	})
}

func TestASessionCannotBeUsedToGuessItsPassword(t *testing.T) {
	unlimited := New(t)
	ann := registerAnn(unlimited).Viewer.Actor
	ann.Role = domain.RoleAdmin // The limit applies even to an admin.
	a := unlimited.WithRateLimits()

	const allowedGuesses = 10 // The default limit, for every 15 minutes.
	for range allowedGuesses {
		_, err := a.Accounts.EditContact(a.Ctx, ann, accounts.ContactEdit{Email: "a@example.com"}, "a guess")
		a.ErrorIs(err, identity.ErrWrongPassword)
	}
	var exceeded *throttling.Refusal
	a.ErrorAs(a.Auth.ChangePassword(a.Ctx, ann, annsPassword, secondPassword), &exceeded)
	a.Equal(limits.RuleConfirmPassword, exceeded.Rule)

	a.AdvanceClock(17 * time.Minute) // The limit's window has passed.
	a.NoError(a.Auth.ChangePassword(a.Ctx, ann, annsPassword, secondPassword))
}
