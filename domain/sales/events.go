package sales

import "github.com/wenji-forum/wenji/domain"

// OrdersMoved follows a change of stage that the orders' members did not make themselves, or a win.
type OrdersMoved struct {
	OrderIDs []domain.ID `json:"order_ids"`
}

// EventName implements [domain.Event].
func (OrdersMoved) EventName() string { return "orders.moved" }

// ChargeUnsettled follows an order's becoming [Order.Unsettled].
type ChargeUnsettled struct {
	OrderID domain.ID `json:"order_id"`
}

// EventName implements [domain.Event].
func (ChargeUnsettled) EventName() string { return "charge.unsettled" }

// DropCancelled says that a cancelled drop has orders to wind up.
type DropCancelled struct {
	DropID domain.ID `json:"drop_id"`
}

// EventName implements [domain.Event].
func (DropCancelled) EventName() string { return "drop.cancelled" }
