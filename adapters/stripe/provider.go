// Package stripe takes payments through Stripe Checkout. Which methods a buyer
// is offered, such as cards, Alipay and WeChat Pay, is set in Stripe's dashboard.
package stripe

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/stripe/stripe-go/v85"

	"github.com/wenji-forum/wenji/domain/sales"
)

// Account is how to reach Stripe.
type Account struct {
	SecretKey, WebhookSecret string
	// URL replaces Stripe's own, for a stand-in.
	URL string
}

// Provider implements [sales.Provider].
type Provider struct {
	client        *stripe.Client
	webhookSecret string
}

// New returns the provider.
func New(a Account) *Provider {
	config := &stripe.BackendConfig{
		HTTPClient: &http.Client{Timeout: 8 * time.Second}, MaxNetworkRetries: new(int64(1)),
		EnableTelemetry: new(false), LeveledLogger: &stripe.LeveledLogger{Level: stripe.LevelNull},
	}
	if a.URL != "" {
		config.URL = &a.URL
	}
	return &Provider{stripe.NewClient(a.SecretKey, stripe.WithBackends(stripe.NewBackendsWithConfig(config))), a.WebhookSecret}
}

// Open implements [sales.Provider]. A session cannot be shorter than half an
// hour, so it gets Stripe's usual day, and is closed when its hold ends.
func (p *Provider) Open(ctx context.Context, o sales.Order, title, back string) (id, url string, err error) {
	session, err := p.client.V1CheckoutSessions.Create(ctx, &stripe.CheckoutSessionCreateParams{
		Mode: new("payment"), ClientReferenceID: new(fmt.Sprint(o.ID)), SuccessURL: &back, CancelURL: &back,
		LineItems: []*stripe.CheckoutSessionCreateLineItemParams{{
			Quantity: new(int64(1)),
			PriceData: &stripe.CheckoutSessionCreateLineItemPriceDataParams{
				Currency: new(strings.ToLower(string(o.Currency))), UnitAmount: new(int64(o.Amount)),
				ProductData: &stripe.CheckoutSessionCreateLineItemPriceDataProductDataParams{Name: &title},
			},
		}},
	})
	if err != nil {
		return "", "", blame(err)
	}
	return session.ID, session.URL, nil
}

// Look implements [sales.Provider].
func (p *Provider) Look(ctx context.Context, checkoutID string) (sales.Outcome, error) {
	session, err := p.client.V1CheckoutSessions.Retrieve(ctx, checkoutID, nil)
	if err != nil {
		return sales.Outcome{}, blame(err)
	}
	return outcome(session), nil
}

// Close implements [sales.Provider]. Only an open session can be expired; of any other we learn what became.
func (p *Provider) Close(ctx context.Context, checkoutID string) (sales.Outcome, error) {
	_, err := p.client.V1CheckoutSessions.Expire(ctx, checkoutID, nil)
	if err == nil {
		return sales.Outcome{CheckoutID: checkoutID, Lapsed: true}, nil
	} else if err = blame(err); errors.Is(err, sales.ErrProviderDown) {
		return sales.Outcome{}, err
	}
	return p.Look(ctx, checkoutID)
}

// Repay implements [sales.Provider]. Stripe refunds a charge in full only once. A key of
// our own would add nothing, and would have it repeat a failure for a day.
func (p *Provider) Repay(ctx context.Context, chargeID string) error {
	refund, err := p.client.V1Refunds.Create(ctx, &stripe.RefundCreateParams{PaymentIntent: &chargeID})
	if err == nil && (refund.Status == stripe.RefundStatusFailed || refund.Status == stripe.RefundStatusCanceled) {
		return fmt.Errorf("the refund at Stripe is %s: %s", refund.Status, refund.FailureReason)
	}
	if refusal, ok := errors.AsType[*stripe.Error](err); err == nil || ok && refusal.Code == stripe.ErrorCodeChargeAlreadyRefunded {
		return nil
	}
	return blame(err)
}

// Read implements [sales.Provider]. The few fields that it reads are the same in every version of the API.
func (p *Provider) Read(payload []byte, signature string) (sales.Outcome, error) {
	if stripe.ValidatePayload(payload, signature, p.webhookSecret, stripe.WithTolerance(5*time.Minute)) != nil {
		return sales.Outcome{}, sales.ErrBadSignature
	}
	var event struct {
		Type string
		Data struct{ Object json.RawMessage }
	}
	if err := json.Unmarshal(payload, &event); err != nil || !strings.HasPrefix(event.Type, "checkout.session.") {
		return sales.Outcome{}, err
	}
	var session struct {
		ID            string
		Status        stripe.CheckoutSessionStatus
		PaymentStatus stripe.CheckoutSessionPaymentStatus `json:"payment_status"`
		PaymentIntent *stripe.PaymentIntent               `json:"payment_intent"`
	}
	err := json.Unmarshal(event.Data.Object, &session)
	news := outcome(&stripe.CheckoutSession{ID: session.ID, Status: session.Status, PaymentStatus: session.PaymentStatus, PaymentIntent: session.PaymentIntent})
	news.Failed = event.Type == "checkout.session.async_payment_failed"
	return news, err
}

// outcome goes by the payment's status, since a session can be complete days before it is paid.
func outcome(s *stripe.CheckoutSession) sales.Outcome {
	news := sales.Outcome{CheckoutID: s.ID, Lapsed: s.Status == stripe.CheckoutSessionStatusExpired}
	if s.PaymentStatus == stripe.CheckoutSessionPaymentStatusPaid && s.PaymentIntent != nil {
		news.ChargeID = s.PaymentIntent.ID
	}
	return news
}

// blame tells a fault of one call from Stripe's being out of reach, for which all calls wait.
func blame(err error) error {
	refusal, ok := errors.AsType[*stripe.Error](err)
	switch {
	case !ok:
		return fmt.Errorf("%w: %w", sales.ErrProviderDown, err)
	case refusal.HTTPStatusCode >= http.StatusInternalServerError || refusal.HTTPStatusCode == http.StatusTooManyRequests:
		return fmt.Errorf("%w: %s", sales.ErrProviderDown, refusal.Msg)
	}
	return fmt.Errorf("refused by Stripe: %s", refusal.Msg)
}
