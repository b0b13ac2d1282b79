package identitysql

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

const (
	// mappedProviderGroups joins each member's groups at the providers (p) with the mappings (m) that name them.
	mappedProviderGroups = `provider_groups p
		JOIN group_mappings m ON m.provider = p.provider AND m.external_id = p.external_id`
	// isGivenByProvider is true for a row of group_members that some mapping accounts for.
	isGivenByProvider = "EXISTS (SELECT 1 FROM " + mappedProviderGroups +
		" WHERE p.user_id = group_members.user_id AND m.group_id = group_members.group_id)"
	// isOrphaned is true for a row of group_members that neither an admin nor a provider accounts for.
	isOrphaned = "NOT manual AND NOT " + isGivenByProvider

	mappingColumns = "id, group_id, provider, external_id"
)

type groupMappingRow struct {
	ID         domain.ID `bun:"id"`
	GroupID    domain.ID `bun:"group_id"`
	Provider   string    `bun:"provider"`
	ExternalID string    `bun:"external_id"`
}

func (r groupMappingRow) toMapping() identity.GroupMapping {
	return identity.GroupMapping(r)
}

// GroupMappingRepository stores the mappings of groups, and the groups that providers report for members.
type GroupMappingRepository struct {
	DB *sqlstore.Session
}

var _ identity.GroupMappingRepository = GroupMappingRepository{}

// Add implements [identity.GroupMappingRepository].
func (r GroupMappingRepository) Add(ctx context.Context, mapping *identity.GroupMapping) ([]domain.ID, error) {
	values := sqlstore.ColumnValues{
		"group_id":    mapping.GroupID,
		"provider":    mapping.Provider,
		"external_id": mapping.ExternalID,
	}
	id, err := r.DB.InsertIfAbsent(ctx, "group_mappings", values, sqlstore.AnyConflictTarget)
	if err != nil {
		return nil, fmt.Errorf("insert mapping: %w", err)
	}
	mapping.ID = id
	return r.addMappedMemberships(ctx, "m.id = ?", id)
}

// addMappedMemberships adds the missing memberships among the [mappedProviderGroups] that meet a condition, and returns
// their members.
func (r GroupMappingRepository) addMappedMemberships(
	ctx context.Context, condition string, args ...any,
) ([]domain.ID, error) {
	insert := "INSERT INTO group_members (group_id, user_id, manual) SELECT m.group_id, p.user_id, FALSE FROM " +
		mappedProviderGroups + " WHERE " + condition + " ON CONFLICT DO NOTHING RETURNING user_id"
	joined, err := sqlstore.Select[domain.ID](ctx, r.DB, insert, args...)
	if err != nil {
		return nil, fmt.Errorf("add memberships: %w", err)
	}
	return joined, nil
}

// deleteOrphanedMemberships deletes the [isOrphaned] memberships that meet a condition, and returns their members.
func (r GroupMappingRepository) deleteOrphanedMemberships(
	ctx context.Context, condition string, args ...any,
) ([]domain.ID, error) {
	statement := "DELETE FROM group_members WHERE " + condition + " AND " + isOrphaned + " RETURNING user_id"
	left, err := sqlstore.Select[domain.ID](ctx, r.DB, statement, args...)
	if err != nil {
		return nil, fmt.Errorf("delete memberships: %w", err)
	}
	return left, nil
}

// Remove implements [identity.GroupMappingRepository].
func (r GroupMappingRepository) Remove(
	ctx context.Context, group, id domain.ID,
) (identity.GroupMapping, []domain.ID, error) {
	const statement = "DELETE FROM group_mappings WHERE id = ? AND group_id = ? RETURNING " + mappingColumns
	mapping, err := sqlstore.GetAs(ctx, r.DB, groupMappingRow.toMapping, statement, id, group)
	if err != nil {
		return identity.GroupMapping{}, nil, fmt.Errorf("delete mapping: %w", err)
	}
	left, err := r.deleteOrphanedMemberships(ctx, "group_id = ?", group)
	if err != nil {
		return identity.GroupMapping{}, nil, err
	}
	return mapping, left, nil
}

// Sync implements [identity.GroupMappingRepository].
func (r GroupMappingRepository) Sync(
	ctx context.Context, member domain.ID, provider string, externalIDs []string,
) (bool, error) {
	if err := r.replaceProviderGroups(ctx, member, provider, externalIDs); err != nil {
		return false, err
	}
	left, err := r.deleteOrphanedMemberships(ctx, "user_id = ?", member)
	if err != nil {
		return false, err
	}
	joined, err := r.addMappedMemberships(ctx, "p.user_id = ? AND p.provider = ?", member, provider)
	if err != nil {
		return false, err
	}
	return len(left) > 0 || len(joined) > 0, nil
}

// replaceProviderGroups writes only the differences, because a member's groups seldom change.
func (r GroupMappingRepository) replaceProviderGroups(
	ctx context.Context, member domain.ID, provider string, externalIDs []string,
) error {
	const rows = " FROM provider_groups WHERE user_id = ? AND provider = ?"
	stored, err := sqlstore.SelectSet[string](ctx, r.DB, "SELECT external_id"+rows, member, provider)
	if err != nil {
		return fmt.Errorf("load groups at the provider: %w", err)
	}

	const insert = "INSERT INTO provider_groups (user_id, provider, external_id) VALUES (?, ?, ?)"
	for _, id := range externalIDs {
		if stored[id] {
			delete(stored, id)
			continue
		}
		if err := r.DB.Exec(ctx, insert, member, provider, id); err != nil {
			return fmt.Errorf("record a group at the provider: %w", err)
		}
	}
	for id := range stored {
		if err := r.DB.Exec(ctx, "DELETE"+rows+" AND external_id = ?", member, provider, id); err != nil {
			return fmt.Errorf("delete a group at the provider: %w", err)
		}
	}
	return nil
}
