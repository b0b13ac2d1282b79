// Package ordering has what happens to an order once it is won: its address,
// its payment, its delivery, and its end.
package ordering

import (
	"context"
	"errors"
	"time"

	"github.com/wenji-forum/wenji/application/selling"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
)

// Service holds the use cases.
type Service struct {
	store    ports.Store
	db       ports.Tx
	selling  *selling.Service
	provider sales.Provider
	site     ports.Site
	now      domain.Clock
}

// New returns the service. The provider is nil on a site that takes no money online.
func New(store ports.Store, selling *selling.Service, provider sales.Provider, site ports.Site, now domain.Clock) *Service {
	return &Service{store: store, db: store.Read(), selling: selling, provider: provider, site: site, now: now}
}

// Order is an order as its member or an admin sees it.
type Order struct {
	ID     domain.ID   `json:"id"`
	DropID domain.ID   `json:"drop_id"`
	Title  string      `json:"title"`
	Member string      `json:"member"`
	Stage  sales.Stage `json:"state" enum:"held,paid,delivered,expired,cancelled,refunded"`
	Goods  sales.Goods `json:"goods" enum:"pickup,shipped,codes"`
	selling.Cost
	HoldUntil    time.Time       `json:"hold_until,omitzero"`
	Instructions string          `json:"instructions,omitempty"`
	Code         string          `json:"code,omitempty" doc:"The redeem code or check-in code. Only its member is shown it, and not in lists."`
	Choices      []string        `json:"choices,omitempty"`
	Parcel       sales.Parcel    `json:"parcel,omitzero"`
	Tracking     string          `json:"tracking,omitempty"`
	Repayment    sales.Repayment `json:"repayment,omitempty" enum:"due,made" doc:"Of money that came through Stripe."`
	CreatedAt    time.Time       `json:"created_at"`
	ClosedAt     time.Time       `json:"closed_at,omitzero" doc:"When it was delivered, or else ceased to be live."`
}

func (s *Service) show(ctx context.Context, list ports.List[sales.Order]) (ports.List[Order], error) {
	drops, dropsErr := s.db.Drops.Many(ctx, ports.Map(list, func(o sales.Order) domain.ID { return o.DropID }).Items...)
	members, err := s.db.Users.Bylines(ctx, ports.Map(list, func(o sales.Order) domain.ID { return o.UserID }).Items)
	return ports.Map(list, func(o sales.Order) Order {
		d := drops[o.DropID]
		view := Order{
			ID: o.ID, DropID: d.ID, Title: d.Title, Member: members[o.UserID].Name, Stage: o.Stage, Goods: d.Goods, Cost: selling.CostOf(o.Price),
			HoldUntil: o.HoldUntil.UTC(), Choices: d.Choices.List(), Parcel: o.Parcel, Tracking: o.Tracking, Repayment: o.Repayment,
			CreatedAt: o.CreatedAt.UTC(), ClosedAt: o.ClosedAt.UTC(),
		}
		if o.Stage.Live() {
			view.Instructions = d.Instructions
		}
		return view
	}), errors.Join(dropsErr, err)
}

// find returns an order to its member or an admin. To anybody else it is not there.
func (s *Service) find(ctx context.Context, by domain.Actor, id domain.ID) (sales.Order, error) {
	admin := by.Role == domain.Admin
	if !admin && !by.SignedIn() {
		return sales.Order{}, domain.ErrSignInRequired
	}
	found, err := s.db.Orders.Many(ctx, id)
	if o, ok := found[id]; err != nil || ok && (admin || by.Is(o.UserID)) {
		return o, err
	}
	return sales.Order{}, domain.ErrNotFound
}

// move applies a rule to an order that the caller may see.
func (s *Service) move(ctx context.Context, by domain.Actor, id domain.ID, rule func(*sales.Drop, *sales.Order) error) error {
	o, err := s.find(ctx, by, id)
	if err != nil {
		return err
	}
	return s.selling.AtDesk(ctx, o.DropID, func(d *selling.Desk) error {
		return d.Move(ctx, id, func(o *sales.Order) error { return rule(d.Drop, o) })
	})
}

// Mine lists the caller's orders, newest first.
func (s *Service) Mine(ctx context.Context, by domain.Actor, page ports.Page) (ports.List[Order], error) {
	if err := by.RequireMember(); err != nil {
		return ports.List[Order]{}, err
	}
	list, err := s.db.Till.OrdersOf(ctx, by.ID, page)
	if err != nil {
		return ports.List[Order]{}, err
	}
	return s.show(ctx, list)
}

// Order returns one order.
func (s *Service) Order(ctx context.Context, by domain.Actor, id domain.ID) (Order, error) {
	o, err := s.find(ctx, by, id)
	if err != nil {
		return Order{}, err
	}
	list, err := s.show(ctx, ports.List[sales.Order]{Items: []sales.Order{o}})
	view := list.Items[0]
	if err == nil && by.Is(o.UserID) && o.Stage.Live() {
		if view.Code = o.CheckIn; o.CodeNumber != 0 {
			view.Code, err = s.db.Drops.Code(ctx, o.DropID, o.CodeNumber)
		}
	}
	return view, err
}

// Direct says where an order's goods are to go.
func (s *Service) Direct(ctx context.Context, by domain.Actor, id domain.ID, p sales.Parcel) error {
	return s.move(ctx, by, id, func(d *sales.Drop, o *sales.Order) error { return d.Direct(o, p) })
}

// Cancel gives up an order that has not been paid for. Its member may then try again.
func (s *Service) Cancel(ctx context.Context, by domain.Actor, id domain.ID) error {
	return s.move(ctx, by, id, func(d *sales.Drop, o *sales.Order) error {
		if o.Stage == sales.Withdrawn {
			return nil
		}
		return d.Release(o, sales.Withdrawn, s.now())
	})
}
