package domain

// Role is what a member may do beyond their own posts.
type Role string

// The roles, weakest first.
const (
	Member    Role = "member"
	Moderator Role = "moderator"
	Admin     Role = "admin"
)

// Roles lists every role, weakest first.
func Roles() []Role { return []Role{Member, Moderator, Admin} }

// Actor is whoever calls a use case. The zero Actor is a stranger.
type Actor struct {
	ID   ID
	Role Role
	// Via is the session or API token that the call came with.
	Via ID
	// Address is the IP address that the call came from, if it came over the network.
	Address string
}

// Operator acts for whoever runs a command on the server. It has an admin's
// rights and no account.
func Operator() Actor { return Actor{Role: Admin} }

// SignedIn reports whether a has an account.
func (a Actor) SignedIn() bool { return a.ID != 0 }

// Is reports whether a is the member with this id. A stranger is nobody.
func (a Actor) Is(id ID) bool { return a.SignedIn() && a.ID == id }

// Staff reports whether a looks after other members' content.
func (a Actor) Staff() bool { return a.Role == Moderator || a.Role == Admin }

// RequireMember refuses strangers.
func (a Actor) RequireMember() error {
	if !a.SignedIn() {
		return ErrSignInRequired
	}
	return nil
}

// RequireStaff refuses all but moderators and admins.
func (a Actor) RequireStaff() error { return a.Require(a.Staff()) }

// RequireAdmin refuses all but admins.
func (a Actor) RequireAdmin() error { return a.Require(a.Role == Admin) }

// Require turns a denied permission into the refusal that suits a: a stranger
// is asked to sign in, a member is told no.
func (a Actor) Require(allowed bool) error {
	switch {
	case allowed:
		return nil
	case a.SignedIn():
		return ErrForbidden
	default:
		return ErrSignInRequired
	}
}
