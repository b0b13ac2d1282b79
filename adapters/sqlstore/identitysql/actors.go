package identitysql

import (
	"context"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

var _ identity.ActorReader = UserRepository{}

type membershipRow struct {
	GroupID domain.ID `bun:"group_id"`
	UserID  domain.ID `bun:"user_id"`
}

// GetActors implements [identity.ActorReader].
func (r UserRepository) GetActors(
	ctx context.Context, ids []domain.ID, now time.Time,
) (map[domain.ID]domain.Actor, error) {
	const selectMemberships = "SELECT group_id, user_id FROM group_members WHERE user_id IN (?)"
	memberships, err := sqlstore.Select[membershipRow](ctx, r.DB, selectMemberships, sqlstore.IntListArg(ids))
	if err != nil {
		return nil, fmt.Errorf("load memberships: %w", err)
	}
	groupsByMember := map[domain.ID][]domain.ID{}
	for _, membership := range memberships {
		groupsByMember[membership.UserID] = append(groupsByMember[membership.UserID], membership.GroupID)
	}

	byID := func(row userRow) (domain.ID, domain.Actor) {
		actor := row.toUser().Actor(now)
		actor.Groups = domain.NewIDSet(groupsByMember[row.ID]...)
		return row.ID, actor
	}
	const query = "SELECT id, role, suspended_until FROM users WHERE id IN (?) AND NOT erased AND departure = ''"
	return sqlstore.SelectMap(ctx, r.DB, byID, query, sqlstore.IntListArg(ids))
}
