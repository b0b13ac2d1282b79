package domain

// Role decides what a member may do beyond managing their own content.
type Role string

// The roles, from the least to the most powerful.
const (
	RoleMember    Role = "member"
	RoleModerator Role = "moderator"
	RoleAdmin     Role = "admin"
)

// Roles returns every role, from the least to the most powerful.
func Roles() []Role {
	return []Role{RoleMember, RoleModerator, RoleAdmin}
}

// Privilege is a bit set of the actions that members earn by reputation. The staff have every privilege.
type Privilege uint8

// The privileges.
const (
	PrivilegeVoteDown Privilege = 1 << iota
	PrivilegeCreateTags
	PrivilegeReportContent
	PrivilegePostLinks
	PrivilegeEditPosts
	PrivilegeClosePosts
)

// Actor is the caller of a use case. The zero Actor is a signed-out visitor.
type Actor struct {
	ID ID
	// Role is already limited by Scope. See [Actor.WithAccountRole].
	Role Role
	// Scope is that of the API token that the call came with, if any.
	Scope Scope
	// TokenID identifies the session or API token that the call came with.
	TokenID ID
	// Address is the IP address that the call came from, if it came over the network.
	Address string
	// Suspended members may read what signed-out visitors may, and may manage their own accounts.
	Suspended bool
	// Groups are the groups that the member is in. They decide which restricted spaces the member may read.
	Groups IDSet
	// Privileges and ModeratedSpaces are set only by the use cases that need them. See [AccessPolicy.GrantPrivileges].
	Privileges      Privilege
	ModeratedSpaces IDSet
}

// IsSignedIn reports whether the actor is a member, suspended or not.
func (a Actor) IsSignedIn() bool {
	return a.ID != 0
}

// Is reports whether the actor is the member with this ID. It is always false for a signed-out visitor.
func (a Actor) Is(member ID) bool {
	return a.IsSignedIn() && a.ID == member
}

// IsStaff reports whether the actor is a moderator or an admin.
func (a Actor) IsStaff() bool {
	return a.Role == RoleModerator || a.Role == RoleAdmin
}

// Moderates reports whether the actor has a moderator's powers over the content in a space, which may be [NoSpace].
// The staff have them wherever they may read.
func (a Actor) Moderates(space ID) bool {
	return a.IsStaff() || a.ModeratedSpaces.Contains(space)
}

// RequireModeratorOf returns the error of [Actor.ForbidUnless] unless the actor [Actor.Moderates] the space.
func (a Actor) RequireModeratorOf(space ID) error {
	return a.ForbidUnless(a.Moderates(space))
}

// HasPrivilege reports whether the actor has earned the privilege, or is on the staff.
func (a Actor) HasPrivilege(privilege Privilege) bool {
	return a.IsStaff() || a.Privileges&privilege != 0
}

// ForbidUnless returns nil if allowed is true. Otherwise it returns the permission error that fits the actor:
// [ErrSignInRequired] for a signed-out visitor, [ErrSuspended] for a suspended member, or [ErrForbidden].
func (a Actor) ForbidUnless(allowed bool) error {
	switch {
	case allowed:
		return nil
	case a.Suspended:
		return ErrSuspended
	case a.IsSignedIn():
		return ErrForbidden
	default:
		return ErrSignInRequired
	}
}

// RequireSignedIn returns [ErrSignInRequired] for a signed-out visitor. A suspended member passes.
func (a Actor) RequireSignedIn() error {
	return a.ForbidUnless(a.IsSignedIn())
}

// RequireUnsuspendedMember returns [ErrSignInRequired] for a signed-out visitor, and [ErrSuspended] for a suspended
// member.
func (a Actor) RequireUnsuspendedMember() error {
	return a.ForbidUnless(a.IsSignedIn() && !a.Suspended)
}

// RequireStaff returns the error of [Actor.ForbidUnless] unless the actor is a moderator or an admin.
func (a Actor) RequireStaff() error {
	return a.ForbidUnless(a.IsStaff())
}

// RequireAdmin returns the error of [Actor.ForbidUnless] unless the actor is an admin.
func (a Actor) RequireAdmin() error {
	return a.ForbidUnless(a.Role == RoleAdmin)
}

// RequirePrivilege returns the error of [Actor.RequireUnsuspendedMember], or [ErrInsufficientReputation] for a member
// who lacks the privilege.
func (a Actor) RequirePrivilege(privilege Privilege) error {
	if err := a.RequireUnsuspendedMember(); err != nil {
		return err
	}
	if !a.HasPrivilege(privilege) {
		return ErrInsufficientReputation
	}
	return nil
}
