package identity

import (
	"context"
	"slices"

	"github.com/wenji-forum/wenji/domain"
)

// ErrUnknownProvider means that the site is not configured with a provider of this name.
var ErrUnknownProvider = domain.NewError(domain.Invalid, "unknown_provider").WithField("provider")

// ExternalGroupIDField is a provider's identifier of a group or a department. It may be as long as an LDAP name.
var ExternalGroupIDField = domain.TextField{Name: "external_id", Min: 1, Max: 400}

// GroupMapping makes the people of a group or a department at a provider members of a [Group].
type GroupMapping struct {
	ID      domain.ID
	GroupID domain.ID
	// Provider is the provider's name.
	Provider string
	// ExternalID is compared exactly with the [ExternalIdentity.ExternalGroupIDs] of each person.
	ExternalID string
}

// NewGroupMapping returns a mapping from one of the configured providers. It returns [ErrUnknownProvider], and the
// errors of [ExternalGroupIDField].
func NewGroupMapping(group domain.ID, provider, externalID string, configured Providers) (GroupMapping, error) {
	if _, err := configured.Find(provider); err != nil {
		return GroupMapping{}, ErrUnknownProvider
	}
	externalID, err := parseExternalGroupID(externalID)
	if err != nil {
		return GroupMapping{}, err
	}
	return GroupMapping{GroupID: group, Provider: provider, ExternalID: externalID}, nil
}

// parseExternalGroupID changes nothing inside an identifier, because two groups must never get the same one.
func parseExternalGroupID(id string) (string, error) {
	if _, err := ExternalGroupIDField.ParseMultiline(id); err != nil {
		return "", err
	}
	return id, nil
}

// ExternalGroupIDs returns the person's groups that a mapping can name, sorted and without repeats.
func (e ExternalIdentity) ExternalGroupIDs() []string {
	var ids []string
	for _, reported := range e.Groups {
		if id, err := parseExternalGroupID(reported); err == nil {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// GroupMappingRepository stores mappings, and keeps the memberships that follow from them. A membership lasts while any
// provider gives it, or if an admin has added it. The caller must invalidate, in the [SessionCache], the members whose
// memberships have changed. It checks no permission. Apart from the errors that they name, its methods fail only if the
// database does.
type GroupMappingRepository interface {
	// Add stores a mapping and sets its ID, which is zero if the group already has the mapping. It returns the members
	// who join, by what their provider has last reported. The caller has called [GroupLocker.LockExclusive].
	Add(ctx context.Context, mapping *GroupMapping) (joined []domain.ID, err error)
	// Remove deletes one of a group's mappings, and returns it with the members who leave the group. It returns
	// [domain.ErrNotFound] if there is none. The caller has called [GroupLocker.LockExclusive].
	Remove(ctx context.Context, group, id domain.ID) (mapping GroupMapping, left []domain.ID, err error)
	// Sync records the groups that a provider reports for a member, and reports whether their memberships have changed.
	// The caller has locked the member, and has called [GroupLocker.LockShared].
	Sync(ctx context.Context, member domain.ID, provider string, externalIDs []string) (changed bool, err error)
}
