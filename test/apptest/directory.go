package apptest

import (
	"context"
	"sync"

	"github.com/wenji-forum/wenji/domain/identity"
)

// DirectoryPassword is the password of everybody in a [Directory].
const DirectoryPassword = "a password at the company"

// Directory stands in for a company's directory: a provider that takes passwords, and can be asked about people. Give
// it to [App.WithLoginProviders]. It is safe for concurrent use.
type Directory struct {
	name string

	mu     sync.Mutex
	people map[string]identity.ExternalIdentity
	isDown bool
}

// NewDirectory returns an empty directory with this provider name.
func NewDirectory(name string) *Directory {
	return &Directory{name: name, people: map[string]identity.ExternalIdentity{}}
}

// Name implements [identity.Provider].
func (d *Directory) Name() string { return d.name }

// Label implements [identity.Provider].
func (d *Directory) Label() string { return d.name }

// Server implements [identity.Provider].
func (d *Directory) Server() string { return d.name + ".example" }

// Put adds or replaces a person, as one of the organisation. They log in with their Name.
func (d *Directory) Put(person identity.ExternalIdentity) {
	d.mu.Lock()
	defer d.mu.Unlock()
	person.Subject = d.subjectOf(person.Name)
	person.InOrganization = true
	d.people[person.Subject] = person
}

// Remove removes the person with this name.
func (d *Directory) Remove(name string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.people, d.subjectOf(name))
}

// SetDown starts or ends an outage.
func (d *Directory) SetDown(isDown bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.isDown = isDown
}

// Authenticate implements [identity.PasswordProvider].
func (d *Directory) Authenticate(ctx context.Context, username, password string) (identity.ExternalIdentity, error) {
	if password != DirectoryPassword {
		return identity.ExternalIdentity{}, identity.ErrInvalidCredentials
	}
	return d.LookUp(ctx, d.subjectOf(username))
}

// LookUp implements [identity.Directory].
func (d *Directory) LookUp(_ context.Context, subject string) (identity.ExternalIdentity, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.isDown {
		return identity.ExternalIdentity{}, identity.ErrProviderDown
	}
	person, ok := d.people[subject]
	if !ok {
		return identity.ExternalIdentity{}, identity.ErrNotInOrganization
	}
	return person, nil
}

func (d *Directory) subjectOf(name string) string {
	return identity.ServerScopedSubject(d.Server(), name)
}
