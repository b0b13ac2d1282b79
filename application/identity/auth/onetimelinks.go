package auth

import (
	"context"
	"fmt"
	"time"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/guard"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// OneTimeLinks has the use cases of the links that get a member into their account: password links and account links.
type OneTimeLinks struct {
	store    *members.Store
	guard    *guard.AttemptLimiter
	hasher   identity.PasswordHasher
	sessions *Sessions
	urls     identityapp.URLs
	now      domain.Clock
}

// NewOneTimeLinks returns the use cases.
func NewOneTimeLinks(
	store *members.Store,
	guard *guard.AttemptLimiter,
	hasher identity.PasswordHasher,
	sessions *Sessions,
	urls identityapp.URLs,
	now domain.Clock,
) *OneTimeLinks {
	return &OneTimeLinks{store: store, guard: guard, hasher: hasher, sessions: sessions, urls: urls, now: now}
}

// PasswordLink lets whoever holds it set one member's password, once.
type PasswordLink struct {
	Name      string    `json:"name"`
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

// AccountLink lets whoever holds it link their account at the organisation's provider to one member, once.
type AccountLink PasswordLink

// linkKind describes a link that an admin or the operator hands to a member.
type linkKind struct {
	purpose identity.TokenPurpose
	action  domain.AuditAction
}

var (
	passwordLinkKind = linkKind{purpose: identity.PurposeSetPassword, action: identity.AuditIssuePasswordLink}
	accountLinkKind  = linkKind{purpose: identity.PurposeLinkAccount, action: identity.AuditIssueAccountLink}
)

// IssueAccountLink returns a link for an admin to hand to a member who cannot link the organisation's provider
// themselves, and revokes any earlier one. Only admins may call it. It returns [domain.ErrNotFound] for an unknown
// name.
func (l *OneTimeLinks) IssueAccountLink(ctx context.Context, actor domain.Actor, name string) (AccountLink, error) {
	link, err := l.issueAsAdmin(ctx, actor, name, accountLinkKind)
	return AccountLink(link), err
}

// IssueAccountLinkAsSystem is like [OneTimeLinks.IssueAccountLink], but needs no admin.
// System operation: no permission check; for `wenji user link`.
func (l *OneTimeLinks) IssueAccountLinkAsSystem(ctx context.Context, name string) (AccountLink, error) {
	link, err := l.issueAsOperator(ctx, name, accountLinkKind)
	return AccountLink(link), err
}

// CheckAccountLink returns the name of the member whose account link has this secret, or
// [identity.ErrLinkInvalidOrExpired]. Anybody may call it.
func (l *OneTimeLinks) CheckAccountLink(ctx context.Context, secret string) (string, error) {
	link, err := l.store.FindToken(ctx, identity.PurposeLinkAccount, secret)
	if err != nil {
		return "", err
	}
	user, err := l.store.Read.Users.Get(ctx, link.UserID)
	if err != nil {
		return "", fmt.Errorf("load account: %w", err)
	}
	return user.Name, nil
}

func (l *OneTimeLinks) issueAsAdmin(
	ctx context.Context, actor domain.Actor, name string, kind linkKind,
) (PasswordLink, error) {
	if err := actor.RequireAdmin(); err != nil {
		return PasswordLink{}, err
	}
	member, err := l.store.FindUserByName(ctx, name)
	if err != nil {
		return PasswordLink{}, err
	}

	token, secret := identity.NewToken(kind.purpose, member.ID, l.now(), identity.OneTimeLinkTTL)
	err = l.store.Update(ctx, func(repos identityapp.Repos) error {
		if err := members.LockAdmin(ctx, repos, actor, member.ID); err != nil {
			return err
		}
		return l.replaceLink(ctx, repos, token, domain.AuditEntry{ActorID: actor.ID, Action: kind.action})
	})
	if err != nil {
		return PasswordLink{}, err
	}
	return l.newLinkView(member, token, secret), nil
}

// issueAsOperator issues a link whose audit entry names no actor.
func (l *OneTimeLinks) issueAsOperator(ctx context.Context, name string, kind linkKind) (PasswordLink, error) {
	member, err := l.store.FindUserByName(ctx, name)
	if err != nil {
		return PasswordLink{}, err
	}

	token, secret := identity.NewToken(kind.purpose, member.ID, l.now(), identity.OneTimeLinkTTL)
	token.Origin = identity.OriginOperator
	err = l.store.Update(ctx, func(repos identityapp.Repos) error {
		return l.replaceLink(ctx, repos, token, domain.AuditEntry{Action: kind.action})
	})
	if err != nil {
		return PasswordLink{}, err
	}
	return l.newLinkView(member, token, secret), nil
}

// replaceLink stores a link in place of its member's earlier ones of the same purpose, and records the entry about that
// member in the audit log.
func (l *OneTimeLinks) replaceLink(
	ctx context.Context, repos identityapp.Repos, link identity.Token, entry domain.AuditEntry,
) error {
	user, err := members.LockUser(ctx, repos, link.UserID)
	if err != nil {
		return err
	}
	if link.Purpose == identity.PurposeSetPassword && !l.store.CompanySignIn().AllowsSession(link.Origin, user.Role) {
		return identity.ErrCompanySignInRequired
	}
	if err := repos.Tokens.RevokeAll(ctx, user.ID, link.Purpose); err != nil {
		return fmt.Errorf("revoke earlier links: %w", err)
	}
	if err := repos.Tokens.Add(ctx, &link); err != nil {
		return fmt.Errorf("store link: %w", err)
	}
	entry.MemberID = user.ID
	return l.store.RecordAudit(ctx, repos, entry)
}

func (l *OneTimeLinks) newLinkView(member identity.User, link identity.Token, secret string) PasswordLink {
	return PasswordLink{Name: member.Name, URL: members.OneTimeLinkURL(l.urls, link, secret), ExpiresAt: link.ExpiresAt}
}
