package orders_test

import (
	"context"
	"database/sql"
	"testing"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/sales/drops"
	"github.com/wenji-forum/wenji/application/sales/orders"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

// duringErasure starts action while an erasure holds the member's lock, lets the erasure
// finish once action is waiting for that lock, and requires that both succeed.
func duringErasure(a *App, databaseURL string, member domain.ID, action func(context.Context) error) {
	observer := Must(sql.Open("postgres", databaseURL))
	defer observer.Close()
	const isAnyQueryBlocked = `SELECT EXISTS (SELECT 1 FROM pg_stat_activity
		WHERE datname = current_database() AND wait_event_type = 'Lock')`
	result := make(chan error, 1)
	a.NoError(a.Stores.IdentityStore().Update(a.Ctx, func(repos identityapp.Repos) error {
		erased := Must(Must(repos.Users.Lock(a.Ctx, member)).Erase())
		go func() { result <- action(a.Ctx) }()
		var waiting bool
		harness.Await(func() bool {
			a.NoError(observer.QueryRowContext(a.Ctx, isAnyQueryBlocked).Scan(&waiting))
			return waiting || len(result) > 0
		})
		a.True(waiting, "the action should wait for the member")
		if err := repos.PersonalData.ErasePersonalData(a.Ctx, member); err != nil {
			return err
		}
		return repos.Users.Save(a.Ctx, erased) // the new name needs the strongest lock on the row
	}))
	a.NoError(<-result)
}

func TestOrdersChangeSafelyDuringAnErasureOnPostgreSQL(t *testing.T) {
	t.Parallel()
	t.Run("a refund does not deadlock", func(t *testing.T) {
		databaseURL := testenv.Postgres(t)
		a := Open(t, testenv.Deployment{Database: databaseURL})
		ann := a.Buyers(1)[0]
		a.GrantPoints(0, 5)
		order := a.WinOrder(ann, a.Drop(drops.Draft{Stock: 1, PricePoints: 5}))

		duringErasure(a, databaseURL, ann.ID, func(ctx context.Context) error {
			return a.Orders.Refund(ctx, a.Admin(), order)
		})
		a.Equal(sales.OrderRefunded, viewAsAdmin(a, order).State)
		a.Deliver("notifications")
		inboxes := a.Stores.SocialStore().Read.Inboxes
		audience := domain.PublishedAudience()
		a.Empty(Must(inboxes.ListNotifications(a.Ctx, audience, ann.ID, ports.FirstPage(1))).Items,
			"an erased buyer should not be notified")
		a.RequireConsistent()
	})
	t.Run("a cancellation does not bring the address back", func(t *testing.T) {
		databaseURL := testenv.Postgres(t)
		a := Open(t, testenv.Deployment{Database: databaseURL})
		draft := offlineDraft
		draft.Goods = sales.DeliveryByShipping
		draft.Choices = []string{annsDetails.Choice}
		ann := a.Buyers(1)[0]
		order := a.WinOrder(ann, a.Drop(draft))
		a.NoError(a.Orders.SetShippingDetails(a.Ctx, ann, order, annsDetails, anyVersion))

		duringErasure(a, databaseURL, ann.ID, func(ctx context.Context) error {
			return a.Orders.Cancel(ctx, a.Admin(), order)
		})
		a.Equal(orders.ShippingDetails{Choice: annsDetails.Choice}, viewAsAdmin(a, order).ShippingDetails)
	})
}
