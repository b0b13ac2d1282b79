package identity

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about linked accounts.
var (
	// ErrMustSignInToLinkProvider means that the e-mail address from a provider belongs to a member, but is not enough
	// to link the two accounts. The member must log in, and link the provider themselves.
	ErrMustSignInToLinkProvider = domain.NewError(domain.Conflict, "link_first")
	// ErrProviderAccountNotLinked means that an account at a provider is linked to no member.
	ErrProviderAccountNotLinked = domain.NewError(domain.Unauthenticated, "not_linked")
	// ErrAlreadyLinked means that the account at the provider is already linked, or that the member has already linked
	// another account at that provider.
	ErrAlreadyLinked = domain.NewError(domain.Conflict, "link_taken")
	// ErrLastSignInMethod means that a linked account cannot be unlinked, because it is the member's only way to log
	// in.
	ErrLastSignInMethod = domain.NewError(domain.Conflict, "last_way_in")
)

// UnknownProviderServer is the server of a linked account whose server was never recorded.
const UnknownProviderServer = "unknown"

// ServerScopedSubject returns the subject that identifies a person at a provider: the server, a space, and that
// server's id for the person. The server is included because an id is unique only within one server, and the operator
// can point a provider at another server.
func ServerScopedSubject(server, id string) string {
	return server + " " + id
}

// LinkedAccount is a member's account at a provider, through which they can log in.
type LinkedAccount struct {
	UserID domain.ID
	// Provider is the provider's name.
	Provider string
	// Subject is a [ServerScopedSubject].
	Subject string
	// Name is the member's name at the provider, at the time of linking.
	Name string
	// Login is the username that the member last typed for a [PasswordProvider].
	Login string
	// InOrganization is whether the provider last reported the member as belonging to the organisation.
	InOrganization bool
	// CheckedAt is when the provider was last asked about the member, whether or not it answered.
	CheckedAt time.Time
}

// ProviderServer returns the server part of the subject.
func (l LinkedAccount) ProviderServer() string {
	server, _, _ := strings.Cut(l.Subject, " ")
	return server
}

// IsAtProvider reports whether the account is at this provider, on the server that the provider currently uses.
func (l LinkedAccount) IsAtProvider(provider Provider) bool {
	return l.Provider == provider.Name() && l.ProviderServer() == provider.Server()
}

// ReplacesAccountOnOldServer reports whether the account takes the place of an old one: one at the same provider, on
// another server.
func (l LinkedAccount) ReplacesAccountOnOldServer(old LinkedAccount) bool {
	return l.Provider == old.Provider && l.ProviderServer() != old.ProviderServer()
}

// CanLinkProviderByEmail reports whether a person at a provider may be linked to the member automatically. The staff
// never are, because whoever runs a provider could then take over the site. Nor is a leaver, whose address may
// have been given to somebody else.
func (u User) CanLinkProviderByEmail(person ExternalIdentity) bool {
	ownsAddress := person.CanLinkByEmail && u.EmailVerified && u.Email == person.ToSignUpApplicant().VerifiedEmail
	return ownsAddress && u.Role == domain.RoleMember && !u.HasUnlinkedProvider && !u.HasLeft()
}

// CheckCanUnlinkProvider returns [ErrLastSignInMethod] if the member could not log in without this provider. An account
// at a provider or a server that the site no longer uses does not count as a way to log in.
func (u User) CheckCanUnlinkProvider(provider string, accounts []LinkedAccount, configured Providers) error {
	if u.HasPassword() {
		return nil
	}
	for _, account := range accounts {
		if account.Provider != provider && slices.ContainsFunc(configured, account.IsAtProvider) {
			return nil
		}
	}
	return ErrLastSignInMethod
}

// LinkedAccountReader reads linked accounts. It checks no permission. Apart from the errors that they name, its methods
// fail only if the database does.
type LinkedAccountReader interface {
	// FindMemberID returns the member to whom a provider's subject is linked, or [domain.ErrNotFound].
	FindMemberID(ctx context.Context, provider, subject string) (domain.ID, error)
	// List returns a member's linked accounts, in no particular order.
	List(ctx context.Context, member domain.ID) ([]LinkedAccount, error)
}

// LinkedAccountRepository stores linked accounts: at most one for each subject, and for each member and provider. Apart
// from the errors that they name, its methods fail only if the database does.
type LinkedAccountRepository interface {
	LinkedAccountReader
	// Add stores a linked account, or returns [ErrAlreadyLinked]. The caller must have locked the member.
	Add(ctx context.Context, account LinkedAccount) error
	// Save stores the Login, InOrganization and CheckedAt of a linked account. The caller has locked the member.
	Save(ctx context.Context, account LinkedAccount) error
	// Remove deletes a member's linked account at one provider, if there is one. The caller has locked the member.
	Remove(ctx context.Context, member domain.ID, provider string) error
	// AssignServer adds this server to each of a provider's subjects that has none, which makes it a
	// [ServerScopedSubject]. Drops that these accounts have won still count as theirs. It is for system operations, and
	// takes its own locks.
	AssignServer(ctx context.Context, provider, server string) error
	// MoveServer is like AssignServer, but replaces oldServer with newServer in the subjects. It skips a subject whose
	// id is already linked on newServer, and returns how many subjects it has moved and skipped.
	MoveServer(ctx context.Context, provider, oldServer, newServer string) (moved, skipped int, err error)
}

// DirectoryCheckQueue hands out the linked accounts that a [Directory] is due to be asked about.
type DirectoryCheckQueue interface {
	// ClaimNext returns the provider's account in the organisation that was checked longest ago, if that was no later
	// than checkedBy. It sets the account's CheckedAt, so that no other node gets it. It returns [domain.ErrNotFound]
	// if none is due, and needs no lock.
	ClaimNext(ctx context.Context, provider string, checkedBy, now time.Time) (LinkedAccount, error)
}
