package orders_test

import (
	"testing"

	"github.com/wenji-forum/wenji/application/sales/drops"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

func TestACancelledDropNotifiesOnlyOfWhatHasHappened(t *testing.T) {
	t.Run("free", func(t *testing.T) {
		a := New(t)
		ann := a.Buyers(1)[0]
		drop := a.Drop(drops.Draft{Stock: 5})
		a.WinOrder(ann, drop)
		a.NoError(a.Drops.Cancel(a.Ctx, a.Admin(), drop, "The venue closed"))
		a.Deliver("orders")

		a.Equal([]string{"cancelled"}, noticeKindsOf(a, ann))
		a.Equal("The venue closed", Must(a.Notifications.List(a.Ctx, ann, ports.FirstPage(1))).Items[0].Excerpt)
		a.Zero(Must(a.Purchase.GetSupply(a.Ctx, domain.Actor{}, drop)).Free, "units on sale")
	})
	t.Run("paid offline", func(t *testing.T) {
		EachDeployment(t, func(a *App) {
			ann := a.Buyers(1)[0]
			drop := a.Drop(offlineDraft)
			order := a.WinOrder(ann, drop)
			a.NoError(a.Orders.ConfirmOfflinePayment(a.Ctx, a.Admin(), order))
			a.NoError(a.Drops.Cancel(a.Ctx, a.Admin(), drop, noReason))
			a.Deliver("orders", "payments")
			a.Equal([]string{"refund_owed", "cancelled"}, noticeKindsOf(a, ann))
			a.Len(Must(a.Orders.ListRefundsOwed(a.Ctx, a.Admin(), drop, ports.FirstPage(10))).Items, 1)

			a.ErrorIs(a.Orders.MarkRefundedManually(a.Ctx, ann, order), domain.ErrForbidden)
			a.NoError(a.Orders.MarkRefundedManually(a.Ctx, a.Admin(), order))
			a.Equal([]string{"refunded", "refund_owed", "cancelled"}, noticeKindsOf(a, ann))
			a.Empty(Must(a.Orders.ListRefundsOwed(a.Ctx, a.Admin(), drop, ports.FirstPage(10))).Items)
			a.RequireConsistent()
		})
	})
}

func TestAMemberIsToldWhenAnAdminCancelsTheirOrder(t *testing.T) {
	a := New(t)
	ann := a.Buyers(1)[0]
	drop := a.Drop(offlineDraft)
	a.NoError(a.Orders.Cancel(a.Ctx, ann, a.WinOrder(ann, drop)))
	a.Empty(noticeKindsOf(a, ann), "a member's own cancellation needs no notice")

	a.NoError(a.Orders.Cancel(a.Ctx, a.Admin(), a.WinOrder(ann, drop)))
	a.Equal([]string{"revoked"}, noticeKindsOf(a, ann))
	entry := Must(a.Stores.SiteStore().Read.AuditLog.ListEntries(a.Ctx, domain.Audience{}, ports.FirstPage(1))).Items[0]
	a.Equal(sales.AuditCancelOrder, entry.Action)
}

func TestWinnersAreToldOfEachChangeToTheInstructions(t *testing.T) {
	a := New(t)
	buyers := a.Buyers(503)
	drop := a.Drop(drops.Draft{Stock: 600, Instructions: "Room 1"})
	first := buyers[0]
	checkedIn := buyers[1]
	latecomer := buyers[502]
	a.WinOrder(first, drop)
	winAndCheckIn(a, checkedIn, drop)
	for _, buyer := range buyers[2:502] { // more than one batch
		Must(a.AttemptPurchase(buyer, drop))
	}
	a.CommitAttempts()
	a.Deliver("notifications")

	editDrop(a, drop, func(d *drops.Draft) { d.Instructions = "Room 2" })
	editDrop(a, drop, func(d *drops.Draft) { d.Title = "Another title" })
	editDrop(a, drop, func(d *drops.Draft) { d.Instructions = "Room 3" })
	a.WinOrder(latecomer, drop)
	a.Deliver("notifications", "fanout", "fanout")

	a.Equal([]string{"instructions", "instructions", "won"}, noticeKindsOf(a, first))
	a.Equal([]string{"won"}, noticeKindsOf(a, checkedIn))
	a.Equal([]string{"won"}, noticeKindsOf(a, latecomer))
}
