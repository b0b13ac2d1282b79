// Package ldap lets members log in with their account in an LDAP directory, such as OpenLDAP or Active Directory.
package ldap

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	goldap "github.com/go-ldap/ldap/v3"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Config says how to reach a directory, and where its people and groups are.
type Config struct {
	// URL starts with ldap:// or ldaps://.
	URL *url.URL
	// StartTLS makes an ldap:// connection change to TLS before any password is sent.
	StartTLS bool
	// Authorities are the trusted certificate authorities. Nil means the system's.
	Authorities *x509.CertPool
	// Timeout is how long one log-in or look-up may take.
	Timeout time.Duration
	// BindDN and BindPassword belong to the service account, which searches the directory.
	BindDN       string
	BindPassword string

	// BaseDN is the entry below which the people are.
	BaseDN *goldap.DN
	// UserFilter matches everybody who may log in.
	UserFilter string
	Attributes Attributes

	// GroupBaseDN is the entry below which the groups are. If it is nil, a person's attribute memberOf lists them.
	GroupBaseDN *goldap.DN
	// GroupFilter matches the groups of one person. [ExpandGroupFilter] describes its placeholders.
	GroupFilter string

	// Label is the provider's name on the log-in page.
	Label       string
	LinkDomains auth.LinkDomains
}

// Provider implements [identity.PasswordProvider] and [identity.Directory]. Each call has a connection of its own.
type Provider struct {
	config Config
}

// New returns a provider. It does not connect, so a site can start while its directory is unreachable.
func New(config Config) *Provider {
	return &Provider{config: config}
}

// Name implements [identity.Provider].
func (*Provider) Name() string {
	return "ldap"
}

// Label implements [identity.Provider].
func (p *Provider) Label() string {
	return p.config.Label
}

// Server implements [identity.Provider]. It returns the root of the base DN, such as "dc=example,dc=com", which is the
// same on every replica and for every organisational unit.
func (p *Provider) Server() string {
	parts := p.config.BaseDN.RDNs
	start := len(parts) - 1
	for start > 0 && strings.EqualFold(parts[start-1].Attributes[0].Type, "dc") {
		start--
	}
	root := goldap.DN{RDNs: parts[start:]}
	return strings.ReplaceAll(strings.ToLower(root.String()), " ", "%20")
}

// Authenticate implements [identity.PasswordProvider]. The service account finds the person, and a bind as that person
// checks the password. Only somebody who knows the password learns that an account is disabled.
func (p *Provider) Authenticate(ctx context.Context, username, password string) (identity.ExternalIdentity, error) {
	// A bind with an empty password is anonymous, and succeeds. Some servers end a password at a NUL.
	isPasswordEmpty := password == "" || password[0] == 0
	if username == "" || isPasswordEmpty {
		return identity.ExternalIdentity{}, identity.ErrInvalidCredentials
	}
	directory, err := connect(ctx, p.config)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	defer directory.close()

	people, err := directory.findPeople(equalityFilter(p.config.Attributes.Username, username))
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	if len(people) == 0 {
		return identity.ExternalIdentity{}, identity.ErrInvalidCredentials
	}
	if len(people) > 1 {
		return identity.ExternalIdentity{},
			fmt.Errorf("%w: several entries have the username", identity.ErrInvalidCredentials)
	}

	isCorrect, err := directory.checkPassword(people[0], password)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	if !isCorrect {
		return identity.ExternalIdentity{}, identity.ErrInvalidCredentials
	}
	return p.describe(directory, people[0])
}

// LookUp implements [identity.Directory].
func (p *Provider) LookUp(ctx context.Context, subject string) (identity.ExternalIdentity, error) {
	id, err := auth.UserID(p, subject)
	if err != nil {
		return identity.ExternalIdentity{}, err
	}
	filter, err := p.config.Attributes.idFilter(id)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	directory, err := connect(ctx, p.config)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	defer directory.close()

	people, err := directory.findPeople(filter)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	if len(people) > 1 {
		return identity.ExternalIdentity{}, auth.ProviderDown(errors.New("several entries have the same id"))
	}
	if len(people) == 1 {
		return p.describe(directory, people[0])
	}
	// A wrong filter or a missing permission also gives an empty result, and no error. It then does so for everybody.
	if err := directory.checkPeopleAreVisible(); err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	return identity.ExternalIdentity{}, auth.NotInOrganization("the directory has no such person")
}

// Check returns an error unless the service account can bind, find people, and search any groups.
func (p *Provider) Check(ctx context.Context) error {
	directory, err := connect(ctx, p.config)
	if err != nil {
		return err
	}
	defer directory.close()

	if err := directory.checkPeopleAreVisible(); err != nil {
		return err
	}
	if p.config.GroupBaseDN == nil {
		return nil
	}
	_, err = directory.searchGroups(p.config.BindDN, "nobody")
	return err
}

// describe returns the identity of a person whose account is not disabled.
func (p *Provider) describe(directory *connection, entry *goldap.Entry) (identity.ExternalIdentity, error) {
	if isDisabled(entry, time.Now()) {
		return identity.ExternalIdentity{}, auth.NotInOrganization("the account is disabled or has expired")
	}
	attributes := p.config.Attributes
	id, err := attributes.idOf(entry)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	groups, err := directory.groupsOf(entry)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}

	email := entry.GetEqualFoldAttributeValue(attributes.Email)
	return identity.ExternalIdentity{
		Subject:        identity.ServerScopedSubject(p.Server(), id),
		Name:           auth.Username(entry.GetEqualFoldAttributeValue(attributes.Username)),
		DisplayName:    auth.DisplayName(attributes.displayNameOf(entry)),
		Email:          email,
		CanLinkByEmail: p.config.LinkDomains.Covers(email),
		Groups:         groups,
		InOrganization: true,
	}, nil
}
