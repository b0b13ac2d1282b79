// Package sales holds the rules of drops, which are sales of a limited stock: who may buy, how units are allocated,
// and how orders are paid for, delivered and refunded.
package sales

import (
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Errors for a drop that is not open.
var (
	ErrNotStarted    = domain.NewError(domain.Conflict, "not_started")
	ErrEnded         = domain.NewError(domain.Conflict, "ended")
	ErrSoldOut       = domain.NewError(domain.Conflict, "sold_out")
	ErrDropCancelled = domain.NewError(domain.Conflict, "cancelled")
)

// DropState says whether a drop is on sale, or why it is not.
type DropState string

// The states of a drop.
const (
	DropUpcoming  DropState = "upcoming"
	DropOpen      DropState = "open"
	DropSoldOut   DropState = "sold_out"
	DropEnded     DropState = "ended"
	DropCancelled DropState = "cancelled"
)

// CheckOpen returns the reason why nothing can be bought in this state, or nil.
func (s DropState) CheckOpen() error {
	switch s {
	case DropUpcoming:
		return ErrNotStarted
	case DropSoldOut:
		return ErrSoldOut
	case DropEnded:
		return ErrEnded
	case DropCancelled:
		return ErrDropCancelled
	}
	return nil
}

// Drop is a sale of a limited stock. Every unit is sold, held or available.
type Drop struct {
	ID domain.ID
	Terms
	DescriptionHTML string
	// GroupName is the name of [Terms.GroupID]. It is empty if that group has been deleted.
	GroupName string
	// Sold counts the orders that are paid or delivered.
	Sold int
	// Held counts the orders that wait for payment.
	Held int
	// OrderCount counts all orders, including those that have ended.
	OrderCount int
	// CodeCount counts the redeem codes. They are numbered from one, and given out in that order.
	CodeCount  int
	CodesGiven int
	Cancelled  bool
	// CancelReason is the organiser's optional explanation of a cancellation. It is public.
	CancelReason string
	// SoldOutRequests counts the requests that were rejected because the drop was sold out.
	SoldOutRequests int
	// Revision counts the edits of the terms, from one. Changes of the stock alone are not counted.
	Revision int
	// Version grows by one in each transaction that changes the drop.
	Version   int64
	CreatedAt time.Time
	// IdempotencyKey identifies the submission that created the drop, so that a repeat creates no other. It may be
	// empty.
	IdempotencyKey string
}

// AvailableUnits returns the number of units that are neither sold nor held.
func (d Drop) AvailableUnits() int { return d.Stock - d.Sold - d.Held }

// RedeemCodesLeft returns the number of redeem codes that no order has been given.
func (d Drop) RedeemCodesLeft() int { return d.CodeCount - d.CodesGiven }

// State returns the drop's state at a time.
func (d Drop) State(now time.Time) DropState {
	switch {
	case d.Cancelled:
		return DropCancelled
	case now.Before(d.StartsAt):
		return DropUpcoming
	case !now.Before(d.EndsAt):
		return DropEnded
	case d.AvailableUnits() <= 0:
		return DropSoldOut
	}
	return DropOpen
}

// Cancel ends the drop permanently. It reports false, and changes nothing, if the drop is already cancelled.
func (d *Drop) Cancel(reason string) (changed bool) {
	if d.Cancelled {
		return false
	}
	d.Cancelled = true
	d.CancelReason = reason
	return true
}
