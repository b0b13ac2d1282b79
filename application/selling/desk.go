package selling

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
)

// Desk is one transaction on a locked drop. Every change to a drop or its orders is made at one.
type Desk struct {
	ports.Tx
	Drop *sales.Drop

	books  ranking.Books
	change *sales.Change
	moved  []domain.ID
}

// AtDesk runs fn at a drop's desk and stores the drop. After the commit it tells this node, and then the gate.
func (s *Service) AtDesk(ctx context.Context, id domain.ID, fn func(*Desk) error) error {
	change, freed := sales.Change{Won: map[domain.ID]domain.ID{}}, false
	err := s.store.Update(ctx, func(tx ports.Tx) error {
		before, err := tx.Drops.Lock(ctx, id)
		if err != nil {
			return err
		}
		change.Drop = before
		desk := &Desk{Tx: tx, Drop: &change.Drop, books: tx.Books(s.site, s.now()), change: &change}
		if err := fn(desk); err != nil {
			return err
		}
		if len(desk.moved) > 0 {
			if err := tx.Outbox.Add(ctx, sales.OrdersMoved{OrderIDs: desk.moved}); err != nil {
				return err
			}
		}
		if freed = change.Drop.Free() > before.Free() || len(change.Lost) > 0; change.Drop == before {
			return nil
		}
		return tx.Drops.Save(ctx, &change.Drop)
	})
	if err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	st, err := s.learn(ctx, change.Drop)
	s.gate.Settle(ctx, change)
	if freed && err == nil { // or else the next watch learns
		st.emptied.Store(false)
	}
	return nil
}

// Move saves what rule makes of one of the drop's orders, with all that follows from it.
func (d *Desk) Move(ctx context.Context, id domain.ID, rule func(*sales.Order) error) error {
	found, err := d.Orders.Many(ctx, id)
	if err != nil {
		return err
	}
	before, after := found[id], found[id]
	if before.DropID != d.Drop.ID {
		return domain.ErrNotFound
	}
	if err := rule(&after); err != nil || after == before {
		return err
	}
	if after.Stage != before.Stage || after.Repayment != before.Repayment {
		d.moved = append(d.moved, id)
	}
	if before.Stage.Live() && !after.Stage.Live() {
		d.change.Won[after.UserID] = 0
		if after.Payment == sales.Points {
			err = d.books.Refund(ctx, ranking.Purchase{OrderID: id, BuyerID: after.UserID}, after.Amount, d.Drop.Title)
		}
	}
	if err == nil && after.Unsettled() {
		err = d.Outbox.Add(ctx, sales.ChargeUnsettled{OrderID: id})
	}
	if err != nil {
		return err
	}
	return d.Orders.Save(ctx, after)
}

// allot decides a batch of tickets.
func (d *Desk) allot(ctx context.Context, tickets []sales.Ticket) error {
	members := make([]domain.ID, len(tickets))
	for i, t := range tickets {
		members[i] = t.MemberID
	}
	if d.Drop.Payment == sales.Points {
		if err := d.Ledger.Lock(ctx, members...); err != nil {
			return err
		}
	}
	crowd, err := d.Orders.Crowd(ctx, *d.Drop, tickets)
	if err != nil {
		return err
	}
	orders, lost := d.Drop.Allot(tickets, crowd, d.books.Now)
	d.change.Tickets, d.change.Lost = tickets, map[domain.ID]string{}
	for member, refusal := range lost {
		d.change.Lost[member] = refusal.Code
	}
	for _, member := range members {
		if earlier := crowd.Live(member); earlier.ID != 0 {
			d.change.Won[member] = earlier.ID
		}
	}
	if len(orders) == 0 {
		return nil
	}
	if err := d.Orders.Add(ctx, orders); err != nil {
		return err
	}
	if err := d.Orders.Claim(ctx, orders, crowd.Proofs); err != nil {
		return err
	}
	purchases := make([]ranking.Purchase, len(orders))
	for i, o := range orders {
		d.change.Won[o.UserID], d.moved, purchases[i] = o.ID, append(d.moved, o.ID), ranking.Purchase{OrderID: o.ID, BuyerID: o.UserID}
	}
	if d.Drop.Payment != sales.Points {
		return nil
	}
	return d.books.Spend(ctx, purchases, d.Drop.Amount, d.Drop.Title)
}
