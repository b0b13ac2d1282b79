// Package identity has the rules about members' accounts, who may sign up, and how members prove who they are.
package identity

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about accounts.
var (
	// ErrNameTaken means that another account has the name, in any case or width.
	ErrNameTaken = domain.NewError(domain.Conflict, "name_taken").WithField("name")
	// ErrEmailTaken means that another account has the e-mail address.
	ErrEmailTaken = domain.NewError(domain.Conflict, "email_taken").WithField("email")
	// ErrPhoneTaken means that another account has the phone number.
	ErrPhoneTaken = domain.NewError(domain.Conflict, "phone_taken").WithField("phone")
	// ErrUnknownRole means that a role is not one of [domain.Roles].
	ErrUnknownRole = domain.NewError(domain.Invalid, "unknown_role").WithField("role")
	// ErrCannotEraseAdmin means that an admin must lose that role before they erase their account.
	ErrCannotEraseAdmin = domain.NewError(domain.Conflict, "admin_stays")
	// ErrCannotChangeOwnRole means that an admin has tried to change their own role.
	ErrCannotChangeOwnRole = domain.NewError(domain.Forbidden, "own_role")
)

// AboutField is what members write about themselves.
var AboutField = domain.TextField{Name: "about", Max: 3000}

// erasedNameSuffixLength is the number of random characters in the name of an erased account.
const erasedNameSuffixLength = 8

// User is a member's account.
type User struct {
	ID   domain.ID
	Name string
	// DisplayName is the name that pages show, unless it is empty. It need not be unique or fit for a URL.
	DisplayName string
	// DisplayNameProvider is the provider that controls DisplayName. If it is empty, the member does.
	DisplayNameProvider string
	Email               string
	EmailVerified       bool
	Phone               string
	// PasswordHash is empty until the member has chosen a password.
	PasswordHash string
	SecondFactor
	Role domain.Role
	Suspension
	// Trusted means that the member is never treated as a newcomer, whatever they have posted.
	Trusted bool
	// ConfirmedAt is when a provider last confirmed that the member is in the organisation. It is zero if none has.
	ConfirmedAt time.Time
	Departure   Departure
	// HasUnlinkedProvider means that the member has unlinked a provider at some time. After that, no provider is linked
	// to them automatically.
	HasUnlinkedProvider bool
	// HasSignedIn means that the account has had a session or an API token at some time. Storing one sets it.
	HasSignedIn bool
	// Erased means that the member has deleted the account. See [User.Erase].
	Erased bool
	// Avatar is the key of an upload.
	Avatar string
	// Language is the language of the member's mail. Empty means the site's language.
	Language  string
	About     string
	AboutHTML string
	// Reputation includes BaseReputation. Once the account is stored, only the ledger changes it.
	Reputation int
	// BaseReputation is the reputation that was imported from the source site.
	BaseReputation int
	CreatedAt      time.Time
	domain.ImportOrigin
}

// NewUser returns an account that has no way to log in yet. It returns the errors of [ParseName], and [ErrUnknownRole].
func NewUser(name string, role domain.Role, now time.Time) (User, error) {
	name, nameErr := ParseName(name)
	if err := errors.Join(nameErr, checkRole(role)); err != nil {
		return User{}, err
	}
	return User{Name: name, Role: role, CreatedAt: now}, nil
}

// WithEmailAndPhone returns the member with a new e-mail address and an optional phone number, or an error for each
// that is invalid. A changed address is unverified. A stored account that has no address may stay without one.
func (u User) WithEmailAndPhone(email, phone string) (User, error) {
	var emailErr error
	staysWithoutEmail := u.ID != 0 && u.Email == "" && email == ""
	if !staysWithoutEmail {
		email, emailErr = ParseEmail(email)
	}
	phone, phoneErr := ParsePhone(phone)
	if err := errors.Join(emailErr, phoneErr); err != nil {
		return User{}, err
	}

	if email != u.Email {
		u.EmailVerified = false
	}
	u.Email = email
	u.Phone = phone
	return u, nil
}

// HasUnverifiedEmail reports whether the member has an address that they have yet to verify.
func (u User) HasUnverifiedEmail() bool {
	return u.Email != "" && !u.EmailVerified
}

// WithRole returns the member with another role. Only admins may change a role, and never their own, so a site cannot
// lose its last admin. A member who joins the staff is no longer suspended.
func (u User) WithRole(actor domain.Actor, role domain.Role) (User, error) {
	if err := actor.RequireAdmin(); err != nil {
		return User{}, err
	}
	if actor.Is(u.ID) {
		return User{}, ErrCannotChangeOwnRole
	}
	if err := checkRole(role); err != nil {
		return User{}, err
	}

	u.Role = role
	if role != domain.RoleMember {
		u.Suspension = Suspension{}
	}
	return u, nil
}

// IsServiceAccount reports whether no person is known to log in to the account, as with one that the operator has
// added for a script.
func (u User) IsServiceAccount() bool {
	return !u.HasPassword() && u.ConfirmedAt.IsZero()
}

// ShownName returns the name that pages show for the member: their display name, or else their username.
func (u User) ShownName() string {
	return cmp.Or(u.DisplayName, u.Name)
}

// Erase returns the account without any personal data, under a random name. The account itself stays, because the
// member's posts refer to it. It returns [ErrCannotEraseAdmin] for an admin.
func (u User) Erase() (User, error) {
	if u.Role == domain.RoleAdmin {
		return User{}, ErrCannotEraseAdmin
	}
	return User{
		ID:             u.ID,
		Name:           "deleted-" + strings.ToLower(rand.Text()[:erasedNameSuffixLength]),
		Role:           domain.RoleMember,
		Erased:         true,
		BaseReputation: u.BaseReputation,
		CreatedAt:      u.CreatedAt,
		ImportOrigin:   u.ImportOrigin,
	}, nil
}

// CheckActive returns [domain.ErrSignInRequired] for an erased member, and [domain.ErrSuspended] for a suspended one.
func (u User) CheckActive(now time.Time) error {
	if u.Erased {
		return domain.ErrSignInRequired
	}
	if u.IsSuspendedAt(now) {
		return domain.ErrSuspended
	}
	return nil
}

// Actor returns the member as an actor, for work that is done for them outside their own requests. The actor is in no
// group: an [ActorReader] also loads those.
func (u User) Actor(now time.Time) domain.Actor {
	return domain.Actor{ID: u.ID, Role: u.Role, Suspended: u.IsSuspendedAt(now)}
}

func checkRole(role domain.Role) error {
	if !slices.Contains(domain.Roles(), role) {
		return ErrUnknownRole
	}
	return nil
}

// UserReader reads accounts. Any module may call it. It checks no permission, so the caller decides what a viewer sees
// of an account. Apart from the errors that they name, its methods fail only if the database does.
type UserReader interface {
	// Get returns an account, even an erased one, or [domain.ErrNotFound].
	Get(ctx context.Context, id domain.ID) (User, error)
	// Find returns the account that a [LoginIdentifier] identifies. A former name counts as a name. It returns
	// [domain.ErrNotFound] for an erased account too.
	Find(ctx context.Context, login LoginIdentifier) (User, error)
	// GetSummaries returns enough of each account to show it as an author: no secrets, contact details or About.
	// It leaves out the ids that have no account.
	GetSummaries(ctx context.Context, ids []domain.ID) (map[domain.ID]User, error)
	// FindByNames returns the same summaries by the given names, which may be in any case or width, and may be former
	// names. It leaves out the names that have no account.
	FindByNames(ctx context.Context, names []string) (map[string]User, error)
}

// AdminExistenceChecker tells whether the site has been set up. It checks no permission.
type AdminExistenceChecker interface {
	// HasAdmin reports whether any account has the admin role. It fails only if the database does.
	HasAdmin(ctx context.Context) (bool, error)
}

// UserWriter locks and writes accounts inside a transaction. It checks no permission. Apart from the errors that they
// name, its methods fail only if the database does.
type UserWriter interface {
	// Add stores an account and sets its ID. It returns [ErrNameTaken], [ErrEmailTaken] or [ErrPhoneTaken], after
	// which the transaction must be rolled back.
	Add(ctx context.Context, user *User) error
	// Save stores an account that the caller has locked. It returns the same errors as Add.
	Save(ctx context.Context, user User) error
	// SaveConfirmation stores only the ConfirmedAt of an account that the caller has locked. No page shows it.
	SaveConfirmation(ctx context.Context, user User) error
	// Lock returns an account, even an erased one, and keeps others from changing it until the transaction ends.
	// It returns [domain.ErrNotFound] if there is none.
	Lock(ctx context.Context, id domain.ID) (User, error)
	// LockAll locks several accounts in the order of their ids. The caller must take any locks on posts first.
	LockAll(ctx context.Context, ids ...domain.ID) error
}

// UserRepository reads and writes accounts inside a transaction.
type UserRepository interface {
	UserReader
	UserWriter
}

// MemberWriteLocker takes readers-writer locks on members, which last until the transaction ends. A transaction takes
// the acting member's lock before any other. Its methods fail only if the database does.
type MemberWriteLocker interface {
	// LockShared takes the shared lock, which marks a write by this member as in progress. A member's write calls it at
	// its start.
	LockShared(ctx context.Context, member domain.ID) error
	// LockExclusive takes the exclusive lock, and so waits until the member's writes in progress have ended. An erasure
	// or a purge calls it, so that it misses none of those writes.
	LockExclusive(ctx context.Context, member domain.ID) error
}
