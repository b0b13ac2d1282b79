package ordering

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/application/selling"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
)

// sweep is how many orders are ended in one transaction, so that buyers do not wait long for the drop.
const sweep = 100

// Expire puts back on sale the units whose holds have run out. Every node calls it each second.
func (s *Service) Expire(ctx context.Context) error {
	for {
		overdue, err := s.db.Till.Overdue(ctx, s.now(), sweep)
		if err != nil || len(overdue) == 0 {
			return err
		}
		drop := overdue[0].DropID
		err = s.selling.AtDesk(ctx, drop, func(d *selling.Desk) (err error) {
			for _, o := range overdue {
				if err == nil && o.DropID == drop {
					err = d.Move(ctx, o.ID, func(o *sales.Order) error { return d.Drop.Release(o, sales.Expired, s.now()) })
				}
				if errors.Is(err, sales.ErrNotHeld) { // paid or released meanwhile
					err = nil
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
}

// OnDropCancelled ends some of a cancelled drop's undelivered orders, and comes again for the rest.
func (s *Service) OnDropCancelled(ctx context.Context, e sales.DropCancelled) error {
	return s.selling.AtDesk(ctx, e.DropID, func(d *selling.Desk) error {
		open, err := d.Till.Orders(ctx, ports.OrderQuery{DropID: e.DropID, Stages: []sales.Stage{sales.Held, sales.Paid}}, ports.First(sweep))
		if err == nil {
			err = d.Ledger.Lock(ctx, ports.Map(open, func(o sales.Order) domain.ID { return o.UserID }).Items...)
		}
		for i := 0; err == nil && i < len(open.Items); i++ {
			err = d.Move(ctx, open.Items[i].ID, func(o *sales.Order) error { return d.Drop.WindUp(o, s.now()) })
		}
		if err != nil || open.Next == nil {
			return err
		}
		return d.Outbox.Add(ctx, e)
	})
}

// EraseParcels forgets the names, phones and addresses of orders that closed long enough ago.
func (s *Service) EraseParcels(ctx context.Context) error {
	return s.store.Update(ctx, func(tx ports.Tx) error { return tx.Orders.EraseParcels(ctx, s.now().Add(-sales.ParcelLife)) })
}
