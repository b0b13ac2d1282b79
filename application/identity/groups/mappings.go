package groups

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// AddMapping makes the people of a provider's group or department members of a group, and reports whether the mapping
// is new. Those whom the provider has already reported there join at once. It returns the errors of
// [identity.NewGroupMapping].
func (s *Service) AddMapping(
	ctx context.Context, actor domain.Actor, groupName, provider, externalID string,
) (bool, error) {
	add := func(repos identityapp.Repos, group identity.Group) (groupChange, error) {
		mapping, err := identity.NewGroupMapping(group.ID, provider, externalID, s.providers)
		if err != nil {
			return groupChange{}, err
		}
		joined, err := repos.GroupMappings.Add(ctx, &mapping)
		if err != nil {
			return groupChange{}, fmt.Errorf("add mapping: %w", err)
		}
		if mapping.ID == 0 {
			return groupChange{}, edit.ErrUnchanged
		}
		entry := domain.AuditEntry{Action: identity.AuditAddGroupMapping, Detail: describeMapping(mapping, group)}
		return groupChange{members: joined, audit: entry}, nil
	}
	return edit.ChangedFromTxError(s.updateGroup(ctx, actor, groupName, add))
}

// RemoveMapping deletes one of a group's mappings, with the memberships that came from it alone.
func (s *Service) RemoveMapping(ctx context.Context, actor domain.Actor, groupName string, id domain.ID) error {
	remove := func(repos identityapp.Repos, group identity.Group) (groupChange, error) {
		mapping, left, err := repos.GroupMappings.Remove(ctx, group.ID, id)
		if err != nil {
			return groupChange{}, fmt.Errorf("remove mapping: %w", err)
		}
		entry := domain.AuditEntry{Action: identity.AuditRemoveGroupMapping, Detail: describeMapping(mapping, group)}
		return groupChange{members: left, audit: entry}, nil
	}
	return s.updateGroup(ctx, actor, groupName, remove)
}

func describeMapping(mapping identity.GroupMapping, group identity.Group) string {
	return fmt.Sprintf("%s: %s → %s", mapping.Provider, mapping.ExternalID, group.Name)
}
