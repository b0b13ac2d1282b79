package salessql

import (
	"context"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/sales"
)

// LoadEligibility implements [sales.OrderReader].
//
// It reads only what the drop's rules need.
func (r OrderRepository) LoadEligibility(
	ctx context.Context, drop sales.Drop, attempts []sales.PurchaseAttempt,
) (sales.Eligibility, error) {
	members := sqlstore.MapSlice(attempts, func(attempt sales.PurchaseAttempt) domain.ID { return attempt.MemberID })
	eligibility := sales.Eligibility{Buyers: map[domain.ID]sales.Buyer{}, Networks: map[string]bool{}}
	var err error

	eligibility.Orders, err = r.loadEarlierOrders(ctx, drop.ID, members)
	if err != nil {
		return sales.Eligibility{}, fmt.Errorf("load earlier orders: %w", err)
	}
	if drop.HasEligibilityRules() {
		eligibility.Buyers, err = r.loadBuyers(ctx, drop.GroupID, members)
		if err != nil {
			return sales.Eligibility{}, fmt.Errorf("load buyers: %w", err)
		}
	}
	if drop.OnePerNetwork {
		eligibility.Networks, err = r.loadUsedNetworks(ctx, attempts)
		if err != nil {
			return sales.Eligibility{}, fmt.Errorf("load used networks: %w", err)
		}
	}
	eligibility.SuspendedUntil, err = r.loadSuspensions(ctx, members)
	if err != nil {
		return sales.Eligibility{}, fmt.Errorf("load suspensions: %w", err)
	}
	if drop.RequiredProof != sales.ProofNone {
		eligibility.Proofs, eligibility.UsedProofs, err = r.loadProofs(ctx, drop, members)
		if err != nil {
			return sales.Eligibility{}, fmt.Errorf("load proofs: %w", err)
		}
	}
	return eligibility, nil
}

// loadEarlierOrders returns, by member, the members' orders in a drop. Only their IDs and states are filled in.
func (r OrderRepository) loadEarlierOrders(
	ctx context.Context, drop domain.ID, members []domain.ID,
) (map[domain.ID][]sales.Order, error) {
	// The "+ 0" keeps the database from using the index on drop_id. When a drop has just opened, the statistics still
	// say that it has few orders, so the planner would choose that index and read all of them.
	const query = "SELECT id, user_id, attempt_id, state FROM orders WHERE user_id IN (?) AND drop_id + 0 = ?"
	orders, err := sqlstore.SelectAs(ctx, r.DB, orderRow.toOrder, query, sqlstore.IntListArg(members), drop)
	if err != nil {
		return nil, err
	}
	byMember := map[domain.ID][]sales.Order{}
	for _, order := range orders {
		byMember[order.UserID] = append(byMember[order.UserID], order)
	}
	return byMember, nil
}

type buyerRow struct {
	ID         domain.ID `bun:"id"`
	Reputation int       `bun:"reputation"`
	Points     int       `bun:"points"`
	CreatedAt  time.Time `bun:"created_at"`
	IsInGroup  bool      `bun:"in_group"`
}

func (r OrderRepository) loadBuyers(
	ctx context.Context, group domain.ID, members []domain.ID,
) (map[domain.ID]sales.Buyer, error) {
	const query = `SELECT id, reputation, points, created_at,
			EXISTS (SELECT 1 FROM group_members WHERE group_id = ? AND user_id = users.id) AS in_group
		FROM users WHERE id IN (?)`
	byID := func(row buyerRow) (domain.ID, sales.Buyer) {
		return row.ID, sales.Buyer(row)
	}
	return sqlstore.SelectMap(ctx, r.DB, byID, query, group, sqlstore.IntListArg(members))
}

// loadUsedNetworks returns the set of the attempts' networks that an active order has already used.
func (r OrderRepository) loadUsedNetworks(
	ctx context.Context, attempts []sales.PurchaseAttempt,
) (map[string]bool, error) {
	// The last two conditions repeat those of the partial index, or it would not be used.
	const query = "SELECT network FROM orders WHERE network IN (?) AND active AND network IS NOT NULL"
	networks := sqlstore.MapSlice(attempts, func(attempt sales.PurchaseAttempt) string { return attempt.Network })
	return sqlstore.SelectSet[string](ctx, r.DB, query, sqlstore.TextListArg(networks))
}

type suspensionRow struct {
	ID             domain.ID `bun:"id"`
	Erased         bool      `bun:"erased"`
	SuspendedUntil time.Time `bun:"suspended_until"`
}

// loadSuspensions returns when each suspension ends. An erased member counts as permanently suspended.
func (r OrderRepository) loadSuspensions(ctx context.Context, members []domain.ID) (map[domain.ID]time.Time, error) {
	const query = `SELECT id, erased, suspended_until FROM users
		WHERE id IN (?) AND (erased OR suspended_until IS NOT NULL)`
	byID := func(row suspensionRow) (domain.ID, time.Time) {
		if row.Erased {
			return row.ID, identity.PermanentSuspensionEnd
		}
		return row.ID, row.SuspendedUntil
	}
	return sqlstore.SelectMap(ctx, r.DB, byID, query, sqlstore.IntListArg(members))
}
