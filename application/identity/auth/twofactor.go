package auth

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/guard"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// TwoFactor has the use cases of two-factor authentication.
type TwoFactor struct {
	store     *members.Store
	guard     *guard.AttemptLimiter
	passwords *Passwords
	sessions  *Sessions
	settings  identityapp.Settings
	now       domain.Clock
}

// NewTwoFactor returns the use cases.
func NewTwoFactor(
	store *members.Store,
	guard *guard.AttemptLimiter,
	passwords *Passwords,
	sessions *Sessions,
	settings identityapp.Settings,
	now domain.Clock,
) *TwoFactor {
	return &TwoFactor{
		store:     store,
		guard:     guard,
		passwords: passwords,
		sessions:  sessions,
		settings:  settings,
		now:       now,
	}
}

// TOTPKey is what a member gives their authenticator app.
type TOTPKey struct {
	Key string `json:"key"`
	URI string `json:"uri" doc:"The key as a URI, to be shown as a QR code."`
}

// NewTOTPKey returns a key for the actor, who must be signed in. A form that is shown again passes the key that it
// showed before, which is kept if it is valid. Nothing is stored until [TwoFactor.EnableTwoFactor].
func (t *TwoFactor) NewTOTPKey(ctx context.Context, actor domain.Actor, shownKey string) (TOTPKey, error) {
	user, err := t.store.GetOwnUser(ctx, actor)
	if err != nil {
		return TOTPKey{}, err
	}
	factor := identity.SecondFactor{TOTPKey: shownKey}
	if !factor.HasValidKey() {
		factor = identity.NewSecondFactor()
	}
	return TOTPKey{Key: factor.TOTPKey, URI: factor.ProvisioningURI(t.settings.Name(), user.Name)}, nil
}

// EnableTwoFactor makes the actor's log-ins ask for a one-time code, ends their other sessions, and returns their
// recovery codes. It returns [identity.ErrEmailNotVerified], and the errors of [Passwords.ConfirmPassword] and
// [identity.User.EnableTwoFactor].
func (t *TwoFactor) EnableTwoFactor(
	ctx context.Context, actor domain.Actor, key, code, password string,
) ([]string, error) {
	confirmed, err := t.passwords.ConfirmPassword(ctx, actor, password)
	if err != nil {
		return nil, err
	}

	var recoveryCodes []string
	err = t.store.UpdateUser(ctx, actor.ID, func(repos identityapp.Repos, user identity.User) (identity.User, error) {
		if err := RecheckPasswordConfirmation(ctx, repos, actor, confirmed, user); err != nil {
			return identity.User{}, err
		}
		if t.settings.SendsMail() && user.HasUnverifiedEmail() {
			return identity.User{}, identity.ErrEmailNotVerified
		}
		user, err := user.EnableTwoFactor(key, code, t.now())
		if err != nil {
			return identity.User{}, err
		}

		err = repos.Tokens.RevokeAllExcept(ctx, user.ID, actor.TokenID,
			identity.PurposeRecoveryCode, identity.PurposeSession)
		if err != nil {
			return identity.User{}, fmt.Errorf("revoke other sessions: %w", err)
		}
		recoveryCodes, err = t.addRecoveryCodes(ctx, repos, user.ID)
		if err != nil {
			return identity.User{}, err
		}
		return user, nil
	})
	if err != nil {
		return nil, err
	}
	return recoveryCodes, nil
}

func (t *TwoFactor) addRecoveryCodes(ctx context.Context, repos identityapp.Repos, member domain.ID) ([]string, error) {
	var codes []string
	for range identity.RecoveryCodeCount {
		token, code := identity.NewRecoveryCode(member, t.now())
		if err := repos.Tokens.Add(ctx, &token); err != nil {
			return nil, fmt.Errorf("store recovery code: %w", err)
		}
		codes = append(codes, code)
	}
	return codes, nil
}

// DisableTwoFactor turns off two-factor authentication for the actor, who must be signed in and give a one-time code
// or a recovery code. It returns [identity.ErrWrongTwoFactorCode].
func (t *TwoFactor) DisableTwoFactor(ctx context.Context, actor domain.Actor, code string) error {
	if err := actor.RequireSignedIn(); err != nil {
		return err
	}
	disable := func(repos identityapp.Repos, user identity.User) (identity.User, error) {
		err := repos.Tokens.RevokeAll(ctx, user.ID, identity.PurposeRecoveryCode, identity.PurposePendingTwoFactor)
		if err != nil {
			return identity.User{}, fmt.Errorf("revoke recovery codes: %w", err)
		}
		user.SecondFactor = identity.SecondFactor{}
		return user, nil
	}
	return t.updateWithCode(ctx, actor.ID, code, disable)
}

// FinishLogIn completes a log-in with a one-time code or a recovery code. The secret is the log-in's
// [LogInResult.TwoFactorToken]. It returns [identity.ErrSignInExpired], [identity.ErrTwoFactorCodeRequired] or
// [identity.ErrWrongTwoFactorCode].
func (t *TwoFactor) FinishLogIn(ctx context.Context, secret, code string, client ClientInfo) (LogInResult, error) {
	token, err := t.store.FindToken(ctx, identity.PurposePendingTwoFactor, secret)
	if err != nil {
		return LogInResult{}, err
	}
	if identity.NormalizeTwoFactorCode(code) == "" {
		return LogInResult{}, identity.ErrTwoFactorCodeRequired
	}

	var session LogInResult
	openSession := func(repos identityapp.Repos, user identity.User) (_ identity.User, err error) {
		if err := members.ConsumeToken(ctx, repos, token); err != nil {
			return identity.User{}, err
		}
		terms := sessionTerms{ttl: token.NextSessionTTL(), origin: token.Origin}
		session, err = t.sessions.open(ctx, repos, user, client, terms)
		if err != nil {
			return identity.User{}, err
		}
		return user, nil
	}
	if err := t.updateWithCode(ctx, token.UserID, code, openSession); err != nil {
		return LogInResult{}, err
	}
	return session, nil
}

// updateWithCode counts an attempt against the rate limit on codes. It then uses up the code and applies a change in
// one transaction.
func (t *TwoFactor) updateWithCode(
	ctx context.Context, member domain.ID, code string, change members.UserUpdateFunc,
) error {
	consumeCodeAndChange := func(repos identityapp.Repos, user identity.User) (identity.User, error) {
		user, err := t.consumeCode(ctx, repos, user, code)
		if err != nil {
			return identity.User{}, err
		}
		return change(repos, user)
	}
	return t.guard.LimitOneTimeCodeAttempt(ctx, member, func() error {
		return t.store.UpdateUser(ctx, member, consumeCodeAndChange)
	})
}

// HasRecoveryCode reports whether a code is one of the actor's unused recovery codes. It does not consume the code.
// Any member may call it.
func (t *TwoFactor) HasRecoveryCode(ctx context.Context, actor domain.Actor, code string) (bool, error) {
	if err := actor.RequireSignedIn(); err != nil {
		return false, err
	}
	token, err := findTokenByCode(ctx, t.store.Read.Tokens, code)
	if err != nil {
		return false, err
	}
	return token.IsRecoveryCodeOf(actor.ID), nil
}

// findTokenByCode returns the token that a typed recovery code belongs to. It is zero if there is none.
func findTokenByCode(ctx context.Context, tokens identity.TokenReader, code string) (identity.Token, error) {
	hash := identity.HashSecret(identity.NormalizeTwoFactorCode(code))
	token, err := members.ZeroIfNotFound(tokens.FindByHash(ctx, hash))
	if err != nil {
		return identity.Token{}, fmt.Errorf("find recovery code: %w", err)
	}
	return token, nil
}

// consumeCode uses up one of the member's recovery codes or one-time codes, and returns the account as it is to be
// saved.
func (t *TwoFactor) consumeCode(
	ctx context.Context, repos identityapp.Repos, user identity.User, code string,
) (identity.User, error) {
	token, err := findTokenByCode(ctx, repos.Tokens, code)
	if err != nil {
		return identity.User{}, err
	}

	if token.IsRecoveryCodeOf(user.ID) {
		err = members.ConsumeToken(ctx, repos, token)
	} else {
		user.SecondFactor, err = user.UseCode(code, t.now())
	}
	if err != nil {
		return identity.User{}, err
	}
	return user, nil
}
