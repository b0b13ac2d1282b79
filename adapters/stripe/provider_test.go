package stripe_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	library "github.com/stripe/stripe-go/v85"

	"github.com/wenji-forum/wenji/adapters/stripe"
	"github.com/wenji-forum/wenji/domain/sales"
	. "github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/stripemock"
)

func TestCallsFitStripesDescriptionOfItsAPI(t *testing.T) {
	account, ctx := stripemock.Start(t), t.Context()
	p := stripe.New(stripe.Account{SecretKey: stripemock.SecretKey, URL: account.URL})
	id, _, err := p.Open(ctx, sales.Order{ID: 7, Price: sales.Price{Amount: 500, Currency: "JPY"}}, "T 恤", "https://example.com/orders/7")
	require.NoError(t, err)
	require.Empty(t, Must(p.Look(ctx, id)).ChargeID)
	for range 2 {
		require.Equal(t, sales.Outcome{CheckoutID: id, Lapsed: true}, Must(p.Close(ctx, id)))
		require.NoError(t, p.Repay(ctx, "pi_1"))
	}
	sessions, _, refunded := account.Done()
	require.Equal(t, []string{"pi_1"}, refunded)
	require.Equal(t, []string{"500", "jpy"}, []string{sessions[0].Get("line_items[0][price_data][unit_amount]"), sessions[0].Get("line_items[0][price_data][currency]")})

	account.Pay("cs_2")
	require.Equal(t, "pi_cs_2", Must(p.Close(ctx, "cs_2")).ChargeID)
	require.ErrorContains(t, p.Repay(ctx, "pi_lost_card"), "failed")
	account.Down(true)
	require.ErrorIs(t, p.Repay(ctx, "pi_2"), sales.ErrProviderDown)
	require.ErrorContains(t, stripe.New(stripe.Account{SecretKey: "sk_live_wrong", URL: account.URL}).Repay(ctx, "pi_2"), "refused by Stripe")
}

func TestWebhooks(t *testing.T) {
	p := stripe.New(stripe.Account{WebhookSecret: stripemock.WebhookSecret})
	for event, want := range map[string]sales.Outcome{
		"completed complete paid":               {ChargeID: "pi_cs"},
		"completed complete unpaid":             {},
		"async_payment_succeeded complete paid": {ChargeID: "pi_cs"},
		"async_payment_failed complete unpaid":  {Failed: true},
		"expired expired unpaid":                {Lapsed: true},
	} {
		words := strings.Fields(event)
		want.CheckoutID = "cs"
		require.Equal(t, want, Must(p.Read(stripemock.Webhook(words[0], "cs", words[1], words[2]))), event)
	}

	payload, signature := stripemock.Webhook("completed", "cs", "complete", "paid")
	require.NoError(t, Err(p.Read(payload, strings.Replace(signature, "v1=", "v1=00,v1=", 1))), "while a secret is being replaced")
	old := library.GenerateTestSignedPayload(&library.UnsignedPayload{Payload: payload, Secret: stripemock.WebhookSecret, Timestamp: time.Now().Add(-6 * time.Minute)})
	for _, err := range []error{Err(p.Read(append(payload, ' '), signature)), Err(p.Read(payload, "")), Err(p.Read(payload, old.Header))} {
		require.ErrorIs(t, err, sales.ErrBadSignature)
	}
}
