package identitysql

import (
	"context"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

const selectGroups = "SELECT id, name, description, created_at FROM member_groups "

type groupRow struct {
	ID          domain.ID `bun:"id"`
	Name        string    `bun:"name"`
	Description string    `bun:"description"`
	CreatedAt   time.Time `bun:"created_at"`
}

func (r groupRow) toGroup() identity.Group {
	return identity.Group(r)
}

func groupValues(group identity.Group) sqlstore.ColumnValues {
	return sqlstore.ColumnValues{
		"name":        group.Name,
		"name_key":    identity.NameUniquenessKey(group.Name),
		"description": group.Description,
		"created_at":  group.CreatedAt,
	}
}

// GroupRepository stores groups and their members.
type GroupRepository struct {
	DB *sqlstore.Session
}

var _ identity.GroupRepository = GroupRepository{}

// List implements [identity.GroupReader].
func (r GroupRepository) List(ctx context.Context) ([]identity.Group, error) {
	return sqlstore.SelectAs(ctx, r.DB, groupRow.toGroup, selectGroups+"ORDER BY name_key")
}

// FindByNames implements [identity.GroupReader].
func (r GroupRepository) FindByNames(ctx context.Context, names []string) (map[string]identity.Group, error) {
	return findByNames(names, func(keys []string) (map[string]identity.Group, error) {
		byKey := func(row groupRow) (string, identity.Group) {
			return identity.NameUniquenessKey(row.Name), row.toGroup()
		}
		return sqlstore.SelectMap(ctx, r.DB, byKey, selectGroups+"WHERE name_key IN (?)", sqlstore.TextListArg(keys))
	})
}

// GetByIDs implements [identity.GroupReader].
func (r GroupRepository) GetByIDs(ctx context.Context, ids []domain.ID) (map[domain.ID]identity.Group, error) {
	byID := func(row groupRow) (domain.ID, identity.Group) { return row.ID, row.toGroup() }
	return sqlstore.SelectMap(ctx, r.DB, byID, selectGroups+"WHERE id IN (?)", sqlstore.IntListArg(ids))
}

// ListMemberIDs implements [identity.GroupReader].
func (r GroupRepository) ListMemberIDs(ctx context.Context, group, after domain.ID, limit int) ([]domain.ID, error) {
	const query = "SELECT user_id FROM group_members WHERE group_id = ? AND user_id > ? ORDER BY user_id"
	return sqlstore.Select[domain.ID](ctx, r.DB, query+sqlstore.LimitClause(limit), group, after)
}

// GroupsOf implements [identity.GroupReader].
func (r GroupRepository) GroupsOf(ctx context.Context, member domain.ID) (domain.IDSet, error) {
	ids, err := sqlstore.Select[domain.ID](ctx, r.DB, "SELECT group_id FROM group_members WHERE user_id = ?", member)
	if err != nil {
		return domain.IDSet{}, err
	}
	return domain.NewIDSet(ids...), nil
}

// Add implements [identity.GroupWriter].
func (r GroupRepository) Add(ctx context.Context, group *identity.Group) error {
	id, err := r.DB.InsertReturningID(ctx, "member_groups", groupValues(*group))
	if err != nil {
		return r.translateWriteError(err)
	}
	group.ID = id
	return nil
}

// Save implements [identity.GroupWriter].
func (r GroupRepository) Save(ctx context.Context, group identity.Group) error {
	r.DB.InvalidatePagesOnCommit(cache.ScopeAllPages)
	if err := r.DB.UpdateByID(ctx, "member_groups", group.ID, groupValues(group)); err != nil {
		return r.translateWriteError(err)
	}
	return nil
}

func (r GroupRepository) translateWriteError(err error) error {
	if r.DB.IsUniqueViolation(err, "member_groups", "name_key") {
		return identity.ErrGroupNameTaken
	}
	return fmt.Errorf("write group: %w", err)
}

// Delete implements [identity.GroupWriter].
func (r GroupRepository) Delete(ctx context.Context, group domain.ID) ([]domain.ID, error) {
	r.DB.InvalidatePagesOnCommit(cache.ScopeAllPages)
	const deleteMembers = "DELETE FROM group_members WHERE group_id = ? RETURNING user_id"
	members, err := sqlstore.Select[domain.ID](ctx, r.DB, deleteMembers, group)
	if err != nil {
		return nil, fmt.Errorf("delete memberships: %w", err)
	}
	if err := r.DB.Exec(ctx, "DELETE FROM group_mappings WHERE group_id = ?", group); err != nil {
		return nil, fmt.Errorf("delete mappings: %w", err)
	}
	if err := r.DB.Exec(ctx, "DELETE FROM member_groups WHERE id = ?", group); err != nil {
		return nil, fmt.Errorf("delete group: %w", err)
	}
	return members, nil
}

// AddMember implements [identity.GroupWriter].
func (r GroupRepository) AddMember(ctx context.Context, group, member domain.ID) (bool, error) {
	const upsert = `INSERT INTO group_members (group_id, user_id, manual) VALUES (?, ?, TRUE)
		ON CONFLICT (group_id, user_id) DO UPDATE SET manual = TRUE WHERE NOT group_members.manual`
	return r.DB.ExecAndReportChange(ctx, upsert, group, member)
}

// RemoveMember implements [identity.GroupWriter].
func (r GroupRepository) RemoveMember(ctx context.Context, group, member domain.ID) (bool, error) {
	return r.DB.ExecAndReportChange(ctx, "DELETE FROM group_members WHERE group_id = ? AND user_id = ?", group, member)
}

// RemoveFromAll implements [identity.GroupWriter].
func (r GroupRepository) RemoveFromAll(ctx context.Context, member domain.ID) error {
	if err := r.DB.Exec(ctx, "DELETE FROM group_members WHERE user_id = ?", member); err != nil {
		return fmt.Errorf("delete memberships: %w", err)
	}
	if err := r.DB.Exec(ctx, "DELETE FROM provider_groups WHERE user_id = ?", member); err != nil {
		return fmt.Errorf("delete groups at providers: %w", err)
	}
	return nil
}
