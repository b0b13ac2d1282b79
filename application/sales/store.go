// Package salesapp declares what the sales module needs: its repositories, and the interfaces through which it
// reaches the rest of the program. The use cases are in the packages below it: drops, purchase and orders.
package salesapp

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
)

// Store is the module's access to the database.
type Store struct {
	// UnitOfWork is for writes.
	ports.UnitOfWork[Repos]
	// Read is for reads outside any transaction.
	Read Reader
}

// Repos are the repositories of one transaction.
type Repos struct {
	Drops   sales.DropRepository
	Orders  sales.OrderRepository
	Queries SalesQueries

	Events     ports.EventRecorder
	AuditLog   ports.AuditLog
	Members    MemberLocker
	Points     PointsCharger
	UploadRefs UploadRefRecorder
}

// Reader has the repositories for reading outside a transaction.
type Reader struct {
	Drops   sales.DropReader
	Orders  OrderLookup
	Queries SalesQueries

	Site    ports.SiteStateReader
	Users   UserReader
	Uploads UploadReader
	Groups  GroupFinder
}

// OrderLookup reads orders, and finds them by their other keys.
type OrderLookup interface {
	sales.OrderReader
	sales.OrderFinder
}

// DropOrderQuery selects some of a drop's orders.
type DropOrderQuery struct {
	DropID domain.ID
	// States keeps only the orders in these states. If it is empty, every state matches.
	States []sales.OrderState
	// Text matches an order's ID, or a part of its member's name, recipient, phone or tracking number.
	Text string
	// RefundOwed keeps only the orders whose money has yet to be returned.
	RefundOwed bool
}

// SalesQueries reads lists of drops and orders. It checks no permission. Its methods fail only if the database does.
type SalesQueries interface {
	// ListDrops lists the drops, starting with the one that ends last.
	ListDrops(ctx context.Context, page ports.Page) (ports.List[sales.Drop], error)
	// ListDropsEndingAfter returns the drops that end after a time.
	ListDropsEndingAfter(ctx context.Context, at time.Time) ([]sales.Drop, error)
	// ListOrders lists those of a drop's orders that match the query, newest first.
	ListOrders(ctx context.Context, query DropOrderQuery, page ports.Page) (ports.List[sales.Order], error)
	// ListMemberOrders lists a member's orders, newest first.
	ListMemberOrders(ctx context.Context, member domain.ID, page ports.Page) (ports.List[sales.Order], error)
	// ListExpiredHolds returns up to limit orders whose payment holds have run out, and which are not yet marked as
	// overdue. The hold that ran out first comes first.
	ListExpiredHolds(ctx context.Context, now time.Time, limit int) ([]sales.Order, error)
	// ListOrdersToRecheck returns up to limit orders that the payment provider should be asked about again.
	ListOrdersToRecheck(ctx context.Context, now time.Time, limit int) ([]sales.Order, error)
	// CountRefundsOwed counts a drop's orders whose money has yet to be returned.
	CountRefundsOwed(ctx context.Context, drop domain.ID) (int, error)
}
