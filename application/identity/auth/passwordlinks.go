package auth

import (
	"context"
	"errors"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// RequestPasswordReset queues a mail with a password reset link, which is sent only if the address is a member's.
// RequestPasswordReset does not look the address up, so neither its result nor its speed reveals who is a member.
// Anybody may call it. It returns [identity.ErrCompanySignInRequired], and the errors of
// [guard.AttemptLimiter.AllowLinkMail].
func (l *OneTimeLinks) RequestPasswordReset(ctx context.Context, email string, client ClientInfo) error {
	if err := l.store.CompanySignIn().CheckNotRequired(); err != nil {
		return err
	}
	email, err := l.guard.AllowLinkMail(ctx, domain.Actor{Address: client.Address}, email)
	if err != nil {
		return err
	}
	return l.store.QueueLinkMail(ctx, identity.OneTimeLinkMailRequested{
		Purpose:  identity.PurposeResetPassword,
		Email:    email,
		Language: client.Language,
	})
}

// IssuePasswordLink returns a link for an admin to hand to a member, and revokes any earlier one. Using the link also
// turns off two-factor authentication. Only admins may call it. It returns [domain.ErrNotFound] for an unknown name,
// and [identity.ErrCompanySignInRequired].
func (l *OneTimeLinks) IssuePasswordLink(ctx context.Context, actor domain.Actor, name string) (PasswordLink, error) {
	return l.issueAsAdmin(ctx, actor, name, passwordLinkKind)
}

// IssuePasswordLinkAsSystem is like [OneTimeLinks.IssuePasswordLink], but needs no admin. A link for an admin works
// even while company sign-in is required.
// System operation: no permission check; for `wenji user link`.
func (l *OneTimeLinks) IssuePasswordLinkAsSystem(ctx context.Context, name string) (PasswordLink, error) {
	return l.issueAsOperator(ctx, name, passwordLinkKind)
}

// CheckPasswordLink returns the name of the member whose link has this secret, or [identity.ErrLinkInvalidOrExpired].
// It returns [identity.ErrCompanySignInRequired] for a link that is switched off. Anybody may call it.
func (l *OneTimeLinks) CheckPasswordLink(ctx context.Context, secret string) (string, error) {
	link, err := l.findPasswordLink(ctx, secret)
	if err != nil {
		return "", err
	}
	user, err := l.store.Read.Users.Get(ctx, link.UserID)
	if err != nil {
		return "", fmt.Errorf("load account: %w", err)
	}
	if !l.store.CompanySignIn().AllowsSession(link.Origin, user.Role) {
		return "", identity.ErrCompanySignInRequired
	}
	return user.Name, nil
}

// findPasswordLink returns the valid link with this secret, whether it was mailed or was issued by an admin.
func (l *OneTimeLinks) findPasswordLink(ctx context.Context, secret string) (identity.Token, error) {
	link, err := l.store.FindToken(ctx, identity.PurposeResetPassword, secret)
	if errors.Is(err, identity.ErrLinkInvalidOrExpired) {
		return l.store.FindToken(ctx, identity.PurposeSetPassword, secret)
	}
	return link, err
}

// SetPasswordWithLink uses up a link to set its member's password, and logs them in. Anybody who has the link may call
// it. It returns [identity.ErrLinkInvalidOrExpired], and the errors of [identity.ValidateNewPassword] and
// [identity.CompanySignIn.CheckLogIn].
func (l *OneTimeLinks) SetPasswordWithLink(
	ctx context.Context, secret, password string, client ClientInfo,
) (LogInResult, error) {
	link, err := l.findPasswordLink(ctx, secret)
	if err != nil {
		return LogInResult{}, err
	}
	hash, err := hashNewPassword(ctx, l.hasher, password)
	if err != nil {
		return LogInResult{}, err
	}

	var session LogInResult
	setPassword := func(repos identityapp.Repos, user identity.User) (identity.User, error) {
		user, err := usePasswordLink(ctx, repos, user, link)
		if err != nil {
			return identity.User{}, err
		}
		user.PasswordHash = hash
		user.Language = client.Language

		terms := sessionTerms{ttl: identity.SessionTTL, origin: link.Origin}
		session, err = l.sessions.openOrAskForCode(ctx, repos, user, client, terms)
		if err != nil {
			return identity.User{}, err
		}
		return user, nil
	}
	if err := l.store.UpdateUser(ctx, link.UserID, setPassword); err != nil {
		return LogInResult{}, err
	}
	return session, nil
}

// usePasswordLink uses up a link, and ends the access that the member had before it.
func usePasswordLink(
	ctx context.Context, repos identityapp.Repos, before identity.User, link identity.Token,
) (identity.User, error) {
	if err := members.ConsumeToken(ctx, repos, link); err != nil {
		return identity.User{}, err
	}
	after, err := before.WithPasswordLinkSideEffects(link)
	if err != nil {
		return identity.User{}, err
	}

	if after.EmailVerified && !before.EmailVerified {
		after, err = revokeCreatorAccess(ctx, repos, after)
		if err != nil {
			return identity.User{}, err
		}
	}
	if err := repos.Tokens.RevokeAll(ctx, before.ID, before.PurposesRevokedByNewPassword()...); err != nil {
		return identity.User{}, fmt.Errorf("revoke tokens: %w", err)
	}
	if err := repos.KnownAddresses.Clear(ctx, before.ID); err != nil {
		return identity.User{}, fmt.Errorf("clear known addresses: %w", err)
	}
	return after, nil
}

// revokeCreatorAccess removes an account's linked accounts, API tokens and verification links, and returns the account
// as it is to be saved. It runs when a reset link is the first proof of the account's address. Somebody other than the
// owner of that address may have created the account, and a new password alone would not lock them out.
func revokeCreatorAccess(ctx context.Context, repos identityapp.Repos, user identity.User) (identity.User, error) {
	if err := repos.Tokens.RevokeAll(ctx, user.ID, identity.PurposeAPI, identity.PurposeVerifyEmail); err != nil {
		return identity.User{}, fmt.Errorf("revoke API tokens and verification links: %w", err)
	}
	accounts, err := repos.LinkedAccounts.List(ctx, user.ID)
	if err != nil {
		return identity.User{}, fmt.Errorf("list linked accounts: %w", err)
	}
	for _, account := range accounts {
		user, err = members.Unlink(ctx, repos, user, account.Provider)
		if err != nil {
			return identity.User{}, err
		}
	}
	return user, nil
}
