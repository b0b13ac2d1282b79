package domain

import "slices"

// ErrInsufficientScope means that an API token's scope does not allow what it was used for.
var ErrInsufficientScope = NewError(Forbidden, "insufficient_scope")

// Scope limits what an API token may do. The zero Scope belongs to a session, and has no limit. The values are stored,
// so they must never change.
type Scope string

// The scopes.
const (
	// ScopeRead reads what an ordinary member in the same groups may read, and changes nothing.
	ScopeRead Scope = "read"
	// ScopeWrite has the rights of an ordinary member, even if its member is on the staff.
	ScopeWrite Scope = "write"
	// ScopeAdmin has all the rights of its member.
	ScopeAdmin Scope = "admin"
)

// Scopes returns every scope, from the narrowest to the widest.
func Scopes() []Scope {
	return []Scope{ScopeRead, ScopeWrite, ScopeAdmin}
}

// Includes reports whether the scope allows all that another does.
func (s Scope) Includes(other Scope) bool {
	return s == "" || slices.Index(Scopes(), s) >= slices.Index(Scopes(), other)
}

// WithAccountRole returns the actor with the role of their account, as far as their scope allows.
func (a Actor) WithAccountRole(role Role) Actor {
	a.Role = role
	if a.IsStaff() && !a.Scope.Includes(ScopeAdmin) {
		a.Role = RoleMember
	}
	return a
}

// RequireWriteScope returns [ErrInsufficientScope] if the actor has come with a token that may only read.
func (a Actor) RequireWriteScope() error {
	if !a.Scope.Includes(ScopeWrite) {
		return ErrInsufficientScope
	}
	return nil
}
