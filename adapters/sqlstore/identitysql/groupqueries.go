package identitysql

import (
	"context"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

type groupMemberRow struct {
	UserID      domain.ID `bun:"user_id"`
	Name        string    `bun:"name"`
	DisplayName string    `bun:"display_name"`
	IsManual    bool      `bun:"manual"`
	IsSynced    bool      `bun:"synced"`
}

var groupMembersByID = sqlstore.Pager[groupMemberRow, identityapp.GroupMember]{
	Columns: "user_id, u.name, u.display_name, manual, " + isGivenByProvider + " AS synced",
	Order:   sqlstore.KeysetOrder{ID: "user_id", IsAscending: true},
	Cursor:  func(row groupMemberRow) ports.Cursor { return ports.Cursor{ID: row.UserID} },
	Convert: func(row groupMemberRow) identityapp.GroupMember { return identityapp.GroupMember(row) },
}

type providerGroupRow struct {
	Provider     string `bun:"provider"`
	ExternalID   string `bun:"external_id"`
	MemberCount  int    `bun:"member_count"`
	SampleMember string `bun:"sample_member"`
}

func (r providerGroupRow) toProviderGroup() identityapp.ProviderGroup {
	return identityapp.ProviderGroup(r)
}

// GroupQueries reads groups for the admins' pages.
type GroupQueries struct {
	DB *sqlstore.Session
}

var _ identityapp.GroupQueries = GroupQueries{}

// CountMembers implements [identityapp.GroupQueries].
func (q GroupQueries) CountMembers(ctx context.Context, groups []domain.ID) (map[domain.ID]int, error) {
	type countRow struct {
		GroupID domain.ID `bun:"group_id"`
		Count   int       `bun:"member_count"`
	}
	byGroup := func(row countRow) (domain.ID, int) { return row.GroupID, row.Count }
	const query = "SELECT group_id, COUNT(*) AS member_count FROM group_members WHERE group_id IN (?) GROUP BY group_id"
	return sqlstore.SelectMap(ctx, q.DB, byGroup, query, sqlstore.IntListArg(groups))
}

// ListMembers implements [identityapp.GroupQueries].
func (q GroupQueries) ListMembers(
	ctx context.Context, group domain.ID, page ports.Page,
) (ports.List[identityapp.GroupMember], error) {
	query := sqlstore.From("group_members JOIN users u ON u.id = user_id").Where("group_id = ?", group)
	return groupMembersByID.ReadPage(ctx, q.DB, query, page)
}

// ListMappings implements [identityapp.GroupQueries].
func (q GroupQueries) ListMappings(ctx context.Context, group domain.ID) ([]identity.GroupMapping, error) {
	const query = "SELECT " + mappingColumns + " FROM group_mappings WHERE group_id = ? ORDER BY provider, external_id"
	return sqlstore.SelectAs(ctx, q.DB, groupMappingRow.toMapping, query, group)
}

// ListProviderGroups implements [identityapp.GroupQueries].
func (q GroupQueries) ListProviderGroups(
	ctx context.Context, text string, limit int,
) ([]identityapp.ProviderGroup, error) {
	// Removing the text changes an identifier only if it contains the text. Unlike LIKE, that needs no escaping.
	reported := `SELECT provider, external_id, COUNT(*) AS member_count, MIN(user_id) AS user_id FROM provider_groups
		WHERE @text = '' OR replace(lower(external_id), lower(@text), '') <> lower(external_id)
		GROUP BY provider, external_id ORDER BY provider, external_id` + sqlstore.LimitClause(limit)
	query := "SELECT provider, external_id, member_count, u.name AS sample_member FROM (" + reported +
		") AS reported JOIN users u ON u.id = user_id ORDER BY provider, external_id"
	return sqlstore.SelectAs(ctx, q.DB, providerGroupRow.toProviderGroup, query, sqlstore.NamedArgs{"text": text})
}

// ListProviderGroupsOf implements [identityapp.GroupQueries].
func (q GroupQueries) ListProviderGroupsOf(ctx context.Context, member domain.ID) ([]identityapp.ProviderGroup, error) {
	const query = "SELECT provider, external_id FROM provider_groups WHERE user_id = ? ORDER BY provider, external_id"
	return sqlstore.SelectAs(ctx, q.DB, providerGroupRow.toProviderGroup, query, member)
}
