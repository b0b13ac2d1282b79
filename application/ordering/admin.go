package ordering

import (
	"context"
	"errors"
	"slices"

	"github.com/wenji-forum/wenji/application/selling"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
)

// Search lists those of a drop's orders that match some text and a stage, both optional.
func (s *Service) Search(ctx context.Context, by domain.Actor, drop domain.ID, text string, stage sales.Stage, page ports.Page) (ports.List[Order], error) {
	if err := by.RequireAdmin(); err != nil {
		return ports.List[Order]{}, err
	}
	text, textErr := domain.Field{Name: "q", Max: 100}.Line(text)
	_, err := s.selling.Supply(ctx, drop)
	q := ports.OrderQuery{DropID: drop, Text: text}
	if slices.Contains(sales.Stages(), stage) {
		q.Stages = []sales.Stage{stage}
	} else if stage != "" {
		err = domain.ErrBadChoice.In("state").With(sales.Stages())
	}
	if err := errors.Join(err, textErr); err != nil {
		return ports.List[Order]{}, err
	}
	list, err := s.db.Till.Orders(ctx, q, page)
	if err != nil {
		return ports.List[Order]{}, err
	}
	return s.show(ctx, list)
}

func (s *Service) manage(ctx context.Context, by domain.Actor, id domain.ID, rule func(*sales.Drop, *sales.Order) error) error {
	if err := by.RequireAdmin(); err != nil {
		return err
	}
	return s.move(ctx, by, id, rule)
}

// Confirm records that an order has been paid for offline.
func (s *Service) Confirm(ctx context.Context, by domain.Actor, id domain.ID) error {
	return s.manage(ctx, by, id, func(d *sales.Drop, o *sales.Order) error { return d.Confirm(o, s.now()) })
}

// Ship marks an order as sent.
func (s *Service) Ship(ctx context.Context, by domain.Actor, id domain.ID, tracking string) error {
	return s.manage(ctx, by, id, func(d *sales.Drop, o *sales.Order) error { return d.Ship(o, tracking, s.now()) })
}

// Refund undoes a sale. Points and Stripe's money go back by themselves; offline money is the organiser's to return.
func (s *Service) Refund(ctx context.Context, by domain.Actor, id domain.ID) error {
	if err := by.RequireAdmin(); err != nil {
		return err
	}
	o, err := s.find(ctx, by, id)
	if err != nil {
		return err
	}
	return s.selling.AtDesk(ctx, o.DropID, func(d *selling.Desk) error {
		return d.Move(ctx, id, func(o *sales.Order) error {
			if o.Stage == sales.Refunded {
				return nil
			}
			act := ports.Act{ActorID: by.ID, Deed: ports.Refunded, MemberID: o.UserID, Detail: d.Drop.Title, CreatedAt: s.now()}
			return errors.Join(d.Drop.Refund(o, s.now()), d.Docket.Record(ctx, act))
		})
	})
}

// CheckIn spends a check-in code, and returns its order.
func (s *Service) CheckIn(ctx context.Context, by domain.Actor, drop domain.ID, code string) (Order, error) {
	if err := by.RequireAdmin(); err != nil {
		return Order{}, err
	} else if !domain.Storable(code) {
		return Order{}, domain.ErrBadBytes.In("code")
	}
	id, err := s.db.Orders.CheckingIn(ctx, drop, sales.ParseCheckIn(code))
	if errors.Is(err, domain.ErrNotFound) {
		return Order{}, sales.ErrBadCheckIn
	} else if err == nil {
		err = s.move(ctx, by, id, func(_ *sales.Drop, o *sales.Order) error { return o.Collect(s.now()) })
	}
	if err != nil {
		return Order{}, err
	}
	return s.Order(ctx, by, id)
}
