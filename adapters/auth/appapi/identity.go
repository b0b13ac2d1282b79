package appapi

import (
	"slices"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Employee is an active member of a company's directory.
type Employee struct {
	ID   string
	Name string
	// Departments are the ids of their departments, and of those above them, in any order and with any repeats.
	Departments []string
	// AreDepartmentsUnknown means that the provider's reply has no list of departments, not even an empty one.
	AreDepartmentsUnknown bool
}

// IdentityAt returns the employee's identity at a provider. It has no e-mail address, because none of these providers
// verifies one. The username comes from the name, because an id is often a staff number or a phone number.
func (e Employee) IdentityAt(provider identity.Provider) identity.ExternalIdentity {
	return identity.ExternalIdentity{
		Subject:          identity.ServerScopedSubject(provider.Server(), e.ID),
		Name:             auth.Username(e.Name),
		DisplayName:      auth.DisplayName(e.Name),
		Groups:           slices.Compact(slices.Sorted(slices.Values(e.Departments))),
		AreGroupsUnknown: e.AreDepartmentsUnknown,
		InOrganization:   true,
	}
}
