package sales

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Refusals by an order's state.
var (
	ErrNotHeld = domain.NewError(domain.Conflict, "not_held")
	ErrNotPaid = domain.NewError(domain.Conflict, "not_paid")
)

// Stage is where an order stands.
type Stage string

// The stages. An order is live in the first three, and a member has one live order in a drop at most.
const (
	Held      Stage = "held"
	Paid      Stage = "paid"
	Delivered Stage = "delivered" // shipped, checked in, or given its code
	Expired   Stage = "expired"
	Withdrawn Stage = "cancelled"
	Refunded  Stage = "refunded"
)

// Stages lists them.
func Stages() []Stage { return []Stage{Held, Paid, Delivered, Expired, Withdrawn, Refunded} }

// Live reports whether an order in this stage has a unit.
func (s Stage) Live() bool { return s == Held || s == Paid || s == Delivered }

// Sold reports whether its sale is final.
func (s Stage) Sold() bool { return s == Paid || s == Delivered }

// Order is one member's unit of a drop. Its row is kept whatever becomes of it.
type Order struct {
	ID, DropID, UserID domain.ID
	// Ticket is the ID of the ticket that won it.
	Ticket int64
	Stage  Stage
	Price
	// Network is set where the drop allows one order a network.
	Network    string
	HoldUntil  time.Time
	CodeNumber int
	CheckIn    string
	Parcel
	Tracking string
	Charge
	CreatedAt time.Time
	// ClosedAt is when the order was delivered, or ceased to be live.
	ClosedAt time.Time
}

// order gives a free unit to a ticket.
func (d *Drop) order(t Ticket, now time.Time) Order {
	o := Order{DropID: d.ID, UserID: t.MemberID, Ticket: t.ID, Stage: Held, Price: d.Price, CreatedAt: now}
	if d.OnePerNetwork {
		o.Network = t.Network
	}
	d.Held, d.Ordered = d.Held+1, d.Ordered+1
	if d.Payment.Money() {
		o.HoldUntil = now.Add(time.Duration(d.HoldMinutes) * time.Minute)
	} else {
		d.sell(&o, now)
	}
	return o
}

// Pay makes a held order's sale final. A hold counts until it is released, even past its time.
func (d *Drop) Pay(o *Order, now time.Time) error {
	if o.Stage != Held {
		return ErrNotHeld
	} else if d.Cancelled {
		return ErrCancelled
	}
	d.sell(o, now)
	return nil
}

// Confirm is Pay for money that the organiser has been handed. Doing it twice is no fault.
func (d *Drop) Confirm(o *Order, now time.Time) error {
	if o.Payment != Offline {
		return ErrOtherPayment
	} else if o.Stage.Sold() {
		return nil
	}
	return d.Pay(o, now)
}

func (d *Drop) sell(o *Order, now time.Time) {
	d.Held, d.Sold, o.Stage, o.HoldUntil = d.Held-1, d.Sold+1, Paid, time.Time{}
	switch d.Goods {
	case Codes:
		d.CodesGiven++
		o.CodeNumber, o.Stage, o.ClosedAt = d.CodesGiven, Delivered, now
	case PickedUp:
		o.CheckIn = rand.Text()[:checkInLength]
	}
}

// Release ends a hold, as Expired or Withdrawn, and puts its unit back on sale.
func (d *Drop) Release(o *Order, as Stage, now time.Time) error {
	if o.Stage != Held {
		return ErrNotHeld
	}
	d.Held, o.Stage, o.HoldUntil, o.ClosedAt = d.Held-1, as, time.Time{}, now
	return nil
}

// Refund undoes a sale. The unit goes back on sale unless it has been handed over, when it leaves the stock.
func (d *Drop) Refund(o *Order, now time.Time) error {
	switch o.Stage {
	case Delivered:
		d.Stock--
	case Paid:
		o.ClosedAt = now
	default:
		return ErrNotPaid
	}
	d.Sold, o.Stage = d.Sold-1, Refunded
	if o.ChargeID != "" {
		o.Repayment = RepaymentDue
	}
	return nil
}

// WindUp ends an order of a cancelled drop that has not been delivered.
func (d *Drop) WindUp(o *Order, now time.Time) error {
	if o.Stage == Held {
		return d.Release(o, Withdrawn, now)
	}
	return d.Refund(o, now)
}

// News is what an order's member should be told of it now, or nothing.
func (d Drop) News(o Order) string {
	switch {
	case o.Stage == Delivered && d.Goods == Shipped:
		return "shipped"
	case o.Stage.Sold():
		return "won"
	case o.Repayment == RepaymentMade:
		return string(Refunded)
	case o.Stage == Withdrawn && !d.Cancelled:
		return ""
	}
	return string(o.Stage)
}

// Orders stores orders. The caller of a write holds their drop's lock.
type Orders interface {
	// Add stores orders of one drop and sets their IDs.
	Add(ctx context.Context, orders []Order) error
	// Claim records the members' proofs that new orders have been won with.
	Claim(ctx context.Context, orders []Order, proofs map[domain.ID][]string) error
	Save(ctx context.Context, o Order) error
	// Many returns those of the orders that exist.
	Many(ctx context.Context, ids ...domain.ID) (map[domain.ID]Order, error)
	// Crowd returns what a drop needs to know of these tickets' members.
	Crowd(ctx context.Context, d Drop, tickets []Ticket) (Crowd, error)
	// Winners returns the id of each live order, by its member.
	Winners(ctx context.Context, drop domain.ID) (map[domain.ID]domain.ID, error)
	// CheckingIn returns the id of the order with a check-in code, or [domain.ErrNotFound].
	CheckingIn(ctx context.Context, drop domain.ID, code string) (domain.ID, error)
	// Paying returns the id of the order with a checkout, or [domain.ErrNotFound].
	Paying(ctx context.Context, checkoutID string) (domain.ID, error)
	// EraseParcels forgets the addresses of orders that closed before a time. It needs no lock.
	EraseParcels(ctx context.Context, closedBefore time.Time) error
}
