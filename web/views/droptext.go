package views

import (
	"context"

	"github.com/wenji-forum/wenji/application/sales/purchase"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/web/reqctx"
)

// isDropOver reports whether a drop in this state will never sell anything again.
func isDropOver(state sales.DropState) bool {
	return state == sales.DropEnded || state == sales.DropCancelled
}

// isUpcomingOrOpen reports whether a member can buy from a drop in this state, or will be able to when it starts.
func isUpcomingOrOpen(state sales.DropState) bool {
	return state == sales.DropUpcoming || state == sales.DropOpen
}

// formatAmount formats an amount of money or, if there is no currency, of points.
func formatAmount(ctx context.Context, currency sales.Currency, amount int) string {
	if currency == "" {
		return t(ctx, "drop.points", amount)
	}
	return string(currency) + " " + currency.FormatAmount(amount)
}

// formatCost formats the price of a drop or an order.
func formatCost(ctx context.Context, cost purchase.PriceView) string {
	if cost.Payment == sales.PaymentFree {
		return t(ctx, "payment.free")
	}
	// A price is either money or points, so one of the two amounts is zero.
	return formatAmount(ctx, cost.Currency, cost.Price+cost.PricePoints)
}

// buyButtonLabel returns "Claim" for a free drop, and "Buy" for any other.
func buyButtonLabel(ctx context.Context, drop purchase.Drop) string {
	if drop.Payment == sales.PaymentFree {
		return t(ctx, "drop.claim")
	}
	return t(ctx, "drop.buy")
}

// paymentHoldText says how long a buyer has to pay. Two or more whole hours are given in hours.
func paymentHoldText(ctx context.Context, minutes int) string {
	const minutesPerHour = 60
	if minutes > minutesPerHour && minutes%minutesPerHour == 0 {
		return t(ctx, "drop.pay_within_hours", minutes/minutesPerHour)
	}
	return t(ctx, "drop.pay_within_minutes", minutes)
}

// identityProofLabel says what a drop requires of a buyer's account.
func identityProofLabel(ctx context.Context, proof sales.IdentityProof) string {
	if proof == sales.ProofNone {
		return t(ctx, "identity_proof.none")
	}
	return t(ctx, "identity_proof."+string(proof))
}

// dropScriptKeys are the keys of the messages that the scripts on a drop's page can show.
var dropScriptKeys = []string{
	"drop_state.upcoming", "drop_state.open", "drop_state.sold_out", "drop_state.ended", "drop_state.cancelled",
	"drop.starts_in", "drop.ends_in", "drop.days", "drop.stock_left", "drop.queued", "drop.won", "drop.may_restock",

	// The reasons why a purchase attempt can fail.
	"error.sold_out", "error.cancelled", "error.low_reputation", "error.new_account", "error.few_points",
	"error.network_taken", "error.pass_spent", "error.order_failed", "error.terms_changed",
	"error.needs_email", "error.needs_provider", "error.proof_taken", "error.not_in_group",
}

// dropScriptMessages returns those messages by key, in the viewer's language. The scripts fill in each %d.
func dropScriptMessages(ctx context.Context) map[string]string {
	lang := reqctx.InfoFrom(ctx).Lang
	messages := make(map[string]string, len(dropScriptKeys))
	for _, key := range dropScriptKeys {
		messages[key] = lang.UnformattedMessage(key)
	}
	return messages
}
