package identity

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Bearer is all that a request needs to know of a ticket and its member.
type Bearer struct {
	TicketID  domain.ID
	Purpose   Purpose
	ExpiresAt time.Time
	UserID    domain.ID
	Name      string
	Role      domain.Role
	Avatar    string
	Suspension
	// Haunts are set for a session.
	Haunts []string
}

// HeldBy joins a ticket to its member.
func (t Ticket) HeldBy(u User) Bearer {
	return Bearer{TicketID: t.ID, Purpose: t.Purpose, ExpiresAt: t.ExpiresAt, UserID: u.ID, Name: u.Name, Role: u.Role, Avatar: u.Avatar, Suspension: u.Suspension}
}

// Good reports whether the ticket may be used for purpose now.
func (b Bearer) Good(purpose Purpose, now time.Time) bool {
	return Ticket{Purpose: b.Purpose, ExpiresAt: b.ExpiresAt}.Good(purpose, now)
}

// Bearers remembers who holds which ticket, so that recognising them needs no
// SQL. It may forget anything at any time, and so has no errors of its own.
type Bearers interface {
	// Recall returns the bearer of the ticket with this hash, from memory or else
	// from load, which may be called twice. What load reads while its member is
	// being forgotten is not remembered.
	Recall(ctx context.Context, hash string, load func() (Bearer, error)) (Bearer, error)
	// Forget drops all of a member's tickets: at once on this node, and within
	// five seconds on every other.
	Forget(ctx context.Context, member domain.ID)
}

// AccessChanged follows any change that makes a member's [Bearer] untrue. It
// has them forgotten even if the node that made the change dies first.
type AccessChanged struct {
	UserID domain.ID `json:"user_id"`
}

// EventName implements [domain.Event].
func (AccessChanged) EventName() string { return "access.changed" }
