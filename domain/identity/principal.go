package identity

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Principal is all that a request needs to know of a token and its member.
type Principal struct {
	TokenID     domain.ID
	Purpose     TokenPurpose
	ExpiresAt   time.Time
	UserID      domain.ID
	Name        string
	DisplayName string
	Role        domain.Role
	Avatar      string
	Suspension
	Groups domain.IDSet
	Scope  domain.Scope
	Origin TokenOrigin
	// ConfirmedAt is the member's [User.ConfirmedAt]. A later confirmation does not invalidate a cached principal.
	ConfirmedAt time.Time
	// IsServiceAccount is set for the operator's token of a [User.IsServiceAccount].
	IsServiceAccount bool
	// KnownAddresses are the IP addresses that the member has logged in from. They are set only for a session.
	KnownAddresses []string
}

// Principal combines the token with its member, and the groups that the member is in.
func (t Token) Principal(user User, groups domain.IDSet) Principal {
	return Principal{
		TokenID:     t.ID,
		Purpose:     t.Purpose,
		ExpiresAt:   t.ExpiresAt,
		UserID:      user.ID,
		Name:        user.Name,
		DisplayName: user.DisplayName,
		Role:        user.Role,
		Avatar:      user.Avatar,
		Suspension:  user.Suspension,
		Groups:      groups,
		Scope:       t.Scope,
		Origin:      t.Origin,

		ConfirmedAt:      user.ConfirmedAt,
		IsServiceAccount: t.Origin == OriginOperator && user.IsServiceAccount(),
	}
}

// Actor returns the sender of a request that has come with the principal's token.
func (p Principal) Actor(now time.Time) domain.Actor {
	actor := domain.Actor{
		ID:        p.UserID,
		Scope:     p.Scope,
		TokenID:   p.TokenID,
		Suspended: p.IsSuspendedAt(now),
		Groups:    p.Groups,
	}
	return actor.WithAccountRole(p.Role)
}

// IsValid reports whether the principal's token has this purpose and has not expired.
func (p Principal) IsValid(purpose TokenPurpose, now time.Time) bool {
	return Token{Purpose: p.Purpose, ExpiresAt: p.ExpiresAt}.IsValid(purpose, now)
}

// IsAllowedFromIP reports whether the token may be used from an IP address. API tokens work from any address.
func (p Principal) IsAllowedFromIP(address string, binding SessionBinding) bool {
	return p.Purpose != PurposeSession || binding.Allows(address, p.KnownAddresses)
}

// SessionCache caches principals, so that authenticating a request needs no SQL. It may drop any entry at any time,
// and so has no errors of its own.
type SessionCache interface {
	// Get returns the principal of the token with this hash. On a miss it calls load, possibly twice, and returns
	// load's error. A principal that is loaded while its member is being invalidated is not cached.
	Get(ctx context.Context, hash string, load func() (Principal, error)) (Principal, error)
	// Invalidate drops all the entries of these members: at once on this node, and within five seconds on every other.
	// The caller has committed a change to their accounts, tokens or groups.
	Invalidate(ctx context.Context, members ...domain.ID)
}

// AccessChanged is recorded with any change that makes a member's cached [Principal] stale. Its handler invalidates the
// cache, even if the node that made the change dies first.
type AccessChanged struct {
	UserID domain.ID `json:"user_id"`
}

// EventName implements [domain.Event].
func (AccessChanged) EventName() string { return "access.changed" }

// MembersAccessChanged is like [AccessChanged], for a change that can concern many members, such as a group's deletion.
type MembersAccessChanged struct {
	UserIDs []domain.ID `json:"user_ids"`
}

// EventName implements [domain.Event].
func (MembersAccessChanged) EventName() string { return "members_access.changed" }
