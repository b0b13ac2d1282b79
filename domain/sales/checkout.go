package sales

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Refusals of payments.
var (
	ErrNoProvider   = domain.NewError(domain.Conflict, "no_provider").In("payment")
	ErrOtherPayment = domain.NewError(domain.Conflict, "other_payment")
	ErrBadSignature = domain.NewError(domain.Invalid, "bad_signature")
	ErrProviderDown = domain.NewError(domain.Unavailable, "provider_down")
)

// Repayment is how far the return of a charge has got.
type Repayment string

// A charge that is kept has no repayment.
const (
	RepaymentDue  Repayment = "due"
	RepaymentMade Repayment = "made"
)

// Charge is an order's dealings with the payment provider. An order has one checkout at a time.
type Charge struct {
	CheckoutID, CheckoutURL string
	// ChargeID is set once the money has come.
	ChargeID  string
	Repayment Repayment
}

// Outcome is what the provider says of a checkout. With neither a charge nor an end, it is undecided.
type Outcome struct {
	CheckoutID string
	ChargeID   string
	// Lapsed is for a checkout that was closed unused, and Failed for a payment that did not go through.
	Lapsed, Failed bool
}

// Hear applies an outcome, which may be late, repeated or out of order. Money
// that comes for an order that has lost its unit is owed back.
func (d *Drop) Hear(o *Order, news Outcome, now time.Time) {
	switch {
	case o.ChargeID != "":
	case news.ChargeID != "":
		if o.ChargeID = news.ChargeID; d.Pay(o, now) != nil {
			o.Repayment = RepaymentDue
		}
	case news.CheckoutID != o.CheckoutID:
	case news.Lapsed && o.Stage == Held:
		o.Charge = Charge{} // a hold can outlast a checkout, and its buyer then opens another
	case news.Failed:
		_ = d.Release(o, Expired, now) // it may have been released already
	}
}

// Unsettled reports whether the provider must be told something: to repay, or to close the checkout.
func (o Order) Unsettled() bool {
	return o.Repayment == RepaymentDue || o.CheckoutID != "" && o.ChargeID == "" && !o.Stage.Live()
}

// Provider takes money. While it cannot be reached, its errors are [ErrProviderDown].
type Provider interface {
	// Open makes a checkout, from which the buyer comes back to an address.
	Open(ctx context.Context, o Order, title, back string) (id, url string, err error)
	Look(ctx context.Context, checkoutID string) (Outcome, error)
	// Close keeps a checkout from being paid. It may have been already.
	Close(ctx context.Context, checkoutID string) (Outcome, error)
	// Repay returns a charge in full, once however often it is called.
	Repay(ctx context.Context, chargeID string) error
	// Read checks a webhook's signature. One that is not about a checkout has the zero Outcome.
	Read(payload []byte, signature string) (Outcome, error)
}
