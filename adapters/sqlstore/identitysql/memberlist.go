package identitysql

import (
	"context"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

var (
	membersByReputation = sqlstore.Pager[userRow, identity.User]{
		Columns: summaryColumns,
		Order:   sqlstore.KeysetOrder{Key: "reputation", ID: "id"},
		Cursor:  func(row userRow) ports.Cursor { return ports.Cursor{Key: int64(row.Reputation), ID: row.ID} },
		Convert: userRow.toUser,
	}
	newestMembers = sqlstore.Pager[userRow, identity.User]{
		Columns: summaryColumns,
		Order:   sqlstore.KeysetOrder{ID: "id"},
		Cursor:  func(row userRow) ports.Cursor { return ports.Cursor{ID: row.ID} },
		Convert: userRow.toUser,
	}
)

// MemberListQueries lists the summaries of accounts that have not been erased.
type MemberListQueries struct {
	DB *sqlstore.Session
}

// ListByReputation lists the members whose name keys or search keys start with prefix, highest reputation first. It
// leaves out permanently suspended members.
func (l MemberListQueries) ListByReputation(
	ctx context.Context, prefix string, page ports.Page,
) (ports.List[identity.User], error) {
	listed := sqlstore.From("users u").Where(sqlstore.ListedMemberCondition, identity.PermanentSuspensionEnd)
	return membersByReputation.ReadPage(ctx, l.DB, whereNameStartsWith(listed, prefix), page)
}

// ListNewest lists the members whose name keys or search keys start with prefix, newest first.
func (l MemberListQueries) ListNewest(
	ctx context.Context, prefix string, page ports.Page,
) (ports.List[identity.User], error) {
	query := whereNameStartsWith(sqlstore.From("users").Where("NOT erased"), prefix)
	return newestMembers.ReadPage(ctx, l.DB, query, page)
}

// ListIDsByDisplayName lists the first members who are shown under a name, in the order of their ids.
func (l MemberListQueries) ListIDsByDisplayName(ctx context.Context, name string) ([]domain.ID, error) {
	if !domain.IsStorableText(name) {
		return nil, nil
	}
	query := "SELECT id FROM users WHERE display_name_key = ? ORDER BY id" +
		sqlstore.LimitClause(identity.MaxDisplayNameMatches)
	return sqlstore.Select[domain.ID](ctx, l.DB, query, identity.DisplayNameKey(name))
}
