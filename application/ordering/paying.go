package ordering

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
)

// Checkout returns the address at which a held order is paid for.
func (s *Service) Checkout(ctx context.Context, by domain.Actor, id domain.ID) (url string, err error) {
	o, err := s.find(ctx, by, id)
	switch {
	case err != nil:
		return "", err
	case o.Stage != sales.Held:
		return "", sales.ErrNotHeld
	case o.Payment != sales.Online:
		return "", sales.ErrOtherPayment
	case s.provider == nil:
		return "", sales.ErrProviderDown
	case o.CheckoutID != "":
		return o.CheckoutURL, nil
	}
	d, err := s.selling.Drop(ctx, o.DropID)
	if err != nil {
		return "", err
	}
	var opened sales.Charge
	if opened.CheckoutID, opened.CheckoutURL, err = s.provider.Open(ctx, o, d.Title, s.site.Origin+s.site.OrderPath(id)+"?back=1"); err != nil {
		return "", err
	}
	// A checkout that is not stored is shown to nobody, and so is never paid.
	err = s.move(ctx, by, id, func(_ *sales.Drop, o *sales.Order) error {
		if o.Stage != sales.Held {
			return sales.ErrNotHeld
		} else if o.CheckoutID == "" {
			o.Charge = opened
		}
		url = o.CheckoutURL
		return nil
	})
	return url, err
}

// Return asks the provider about the order of a buyer who has come back from it, perhaps before its webhook.
func (s *Service) Return(ctx context.Context, by domain.Actor, id domain.ID) error {
	o, err := s.find(ctx, by, id)
	if err != nil || s.provider == nil || o.CheckoutID == "" || o.Stage != sales.Held {
		return err
	}
	news, err := s.provider.Look(ctx, o.CheckoutID)
	if err != nil {
		return err
	}
	return s.hear(ctx, id, news)
}

// Webhook takes what the provider has sent. News of a checkout that is not ours is ignored.
func (s *Service) Webhook(ctx context.Context, payload []byte, signature string) error {
	if s.provider == nil {
		return domain.ErrNotFound
	}
	news, err := s.provider.Read(payload, signature)
	if err != nil || news.CheckoutID == "" {
		return err
	}
	id, err := s.db.Orders.Paying(ctx, news.CheckoutID)
	if errors.Is(err, domain.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return s.hear(ctx, id, news)
}

func (s *Service) hear(ctx context.Context, id domain.ID, news sales.Outcome) error {
	return s.move(ctx, domain.Operator(), id, func(d *sales.Drop, o *sales.Order) error {
		d.Hear(o, news, s.now())
		return nil
	})
}

// OnChargeUnsettled returns money that is owed, or closes the checkout of a hold that has ended.
func (s *Service) OnChargeUnsettled(ctx context.Context, e sales.ChargeUnsettled) error {
	o, err := s.find(ctx, domain.Operator(), e.OrderID)
	switch {
	case err != nil || !o.Unsettled():
		return err
	case s.provider == nil:
		return sales.ErrProviderDown
	case o.Repayment != sales.RepaymentDue:
		news, err := s.provider.Close(ctx, o.CheckoutID)
		if err != nil {
			return err
		}
		return s.hear(ctx, o.ID, news)
	}
	if err := s.provider.Repay(ctx, o.ChargeID); err != nil {
		return err
	}
	return s.move(ctx, domain.Operator(), o.ID, func(_ *sales.Drop, o *sales.Order) error {
		o.Repayment = sales.RepaymentMade
		return nil
	})
}
