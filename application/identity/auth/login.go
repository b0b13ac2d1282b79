package auth

import (
	"context"
	"errors"
	"fmt"
	"time"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/application/throttling/captcha"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Credentials are what a member logs in with.
type Credentials struct {
	Login    string `json:"login" required:"false" doc:"A name, an e-mail address or a phone number. Leave it out to confirm the cookie's session on a new network."`
	Password string `json:"password"`
	Remember bool   `json:"remember,omitempty" doc:"Stay logged in for 30 days instead of one."`
	Provider string `json:"provider,omitempty" doc:"A provider that takes passwords, such as ldap. The login and the password are then the ones at that provider."`
	// Invitation is used only with a Provider.
	Invitation string `json:"invitation,omitempty" doc:"With a provider, the token of an invitation or of an admin's account link."`
	captcha.Solution
}

// LogIn checks a password, here or at a provider, and opens a session or asks for a one-time code. Anybody may call it.
// It returns [identity.ErrInvalidCredentials], and the errors of [guard.AttemptLimiter.LimitLogInAttempt] and
// [identity.CompanySignIn.CheckLogIn]. With a provider, it also returns [identity.ErrUnknownProvider], and the errors
// of [identity.PasswordProvider] and [ProviderAccounts].
func (p *Passwords) LogIn(ctx context.Context, credentials Credentials, client ClientInfo) (LogInResult, error) {
	attempt := passwordLogIn{Credentials: credentials, client: client, ttl: identity.SessionTTL}
	if credentials.Remember {
		attempt.ttl = identity.RememberedSessionTTL
	}
	isConfirmingSession := credentials.Login == "" && client.Session != ""
	if isConfirmingSession {
		return p.confirmSession(ctx, attempt)
	}
	if credentials.Provider != "" {
		return p.logInAtProvider(ctx, attempt)
	}
	return p.logInWithSitePassword(ctx, attempt, identity.ParseLoginIdentifier(credentials.Login))
}

// passwordLogIn is an attempt to log in with a password.
type passwordLogIn struct {
	Credentials
	client ClientInfo
	ttl    time.Duration
	// isConfirming is set for a member who confirms their session on a new network.
	isConfirming bool
}

// confirmSession logs in a member whose session is used from a new network. They type only the password, so who they
// are and how long they stay logged in come from that session.
func (p *Passwords) confirmSession(ctx context.Context, attempt passwordLogIn) (LogInResult, error) {
	session, err := p.store.FindToken(ctx, identity.PurposeSession, attempt.client.Session)
	if errors.Is(err, identity.ErrInvalidToken) {
		return LogInResult{}, identity.ErrInvalidCredentials
	}
	if err != nil {
		return LogInResult{}, err
	}
	user, err := p.store.Read.Users.Get(ctx, session.UserID)
	if err != nil {
		return LogInResult{}, fmt.Errorf("load account: %w", err)
	}
	atProvider, err := p.findProviderPassword(ctx, user)
	if err != nil {
		return LogInResult{}, err
	}

	attempt.ttl = session.NextSessionTTL()
	if atProvider == nil {
		return p.logInWithSitePassword(ctx, attempt, identity.LoginIdentifierFromName(user.Name))
	}
	attempt.Provider = atProvider.account.Provider
	attempt.Login = atProvider.account.Login
	attempt.isConfirming = true
	return p.logInAtProvider(ctx, attempt)
}

func (p *Passwords) logInWithSitePassword(
	ctx context.Context, attempt passwordLogIn, login identity.LoginIdentifier,
) (LogInResult, error) {
	if err := p.store.CompanySignIn().CheckNotRequired(); err != nil {
		return LogInResult{}, err
	}
	var checkedUser identity.User
	err := p.guard.LimitLogInAttempt(ctx, login, attempt.client.Address, attempt.Solution, func() (err error) {
		checkedUser, err = p.checkCredentials(ctx, login, attempt.Password)
		return err
	})
	if err != nil {
		return LogInResult{}, err
	}

	var session LogInResult
	err = p.store.Update(ctx, func(repos identityapp.Repos) error {
		user, err := repos.Users.Lock(ctx, checkedUser.ID)
		if err != nil {
			return fmt.Errorf("lock account: %w", err)
		}
		// The password may have been changed during the slow check.
		if user.PasswordHash != checkedUser.PasswordHash {
			return identity.ErrInvalidCredentials
		}
		session, err = p.sessions.openOrAskForCode(ctx, repos, user, attempt.client, sessionTerms{ttl: attempt.ttl})
		return err
	})
	if err != nil {
		return LogInResult{}, err
	}
	return session, nil
}

// checkCredentials returns the account that has this login and password, or [identity.ErrInvalidCredentials].
func (p *Passwords) checkCredentials(
	ctx context.Context, login identity.LoginIdentifier, password string,
) (identity.User, error) {
	// An unknown login gets a password check too, so that timing does not reveal which accounts exist.
	user, err := members.ZeroIfNotFound(p.store.Read.Users.Find(ctx, login))
	if err != nil {
		return identity.User{}, fmt.Errorf("find account: %w", err)
	}

	matches, err := p.hasher.Matches(ctx, user.PasswordHash, password)
	if err != nil {
		return identity.User{}, fmt.Errorf("check password: %w", err)
	}
	if !matches {
		return identity.User{}, identity.ErrInvalidCredentials
	}
	return user, nil
}
