package purchase

import (
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
)

// Supply is the part of a drop that can change from second to second.
type Supply struct {
	State    sales.DropState `json:"state" enum:"upcoming,open,sold_out,ended,cancelled"`
	Stock    int             `json:"stock" doc:"The total number of units, including those that are sold or held."`
	Sold     int             `json:"sold" doc:"The number of units sold. Held units are not included."`
	Held     int             `json:"held" doc:"The number of units in orders that are waiting for payment."`
	Free     int             `json:"free" doc:"The number of units that are neither sold nor held. It is 0 for a cancelled drop."`
	StartsAt time.Time       `json:"starts_at"`
	EndsAt   time.Time       `json:"ends_at"`
	Revision int             `json:"revision" doc:"A number that grows with each edit of the drop, except a change of its stock."`
	Now      time.Time       `json:"now" doc:"The current time on the server."`
}

func newSupply(drop sales.Drop, now time.Time) Supply {
	supply := Supply{
		State:    drop.State(now),
		Stock:    drop.Stock,
		Sold:     drop.Sold,
		Held:     drop.Held,
		Free:     drop.AvailableUnits(),
		StartsAt: drop.StartsAt.UTC(),
		EndsAt:   drop.EndsAt.UTC(),
		Revision: drop.Revision,
		Now:      now,
	}
	if drop.Cancelled {
		supply.Free = 0
	}
	return supply
}

// PriceView is the view of a price, with separate fields for points and for money.
type PriceView struct {
	Payment     sales.PaymentMethod `json:"payment" enum:"free,points,stripe,offline"`
	PricePoints int                 `json:"price_points"`
	Price       int                 `json:"price" doc:"The price in the currency's smallest unit, such as cents."`
	Currency    sales.Currency      `json:"currency,omitempty"`
}

// PriceViewOf converts a price to its view.
func PriceViewOf(price sales.Price) PriceView {
	if price.Payment == sales.PaymentPoints {
		return PriceView{Payment: price.Payment, PricePoints: price.Amount}
	}
	return PriceView{Payment: price.Payment, Price: price.Amount, Currency: price.Currency}
}

// Drop is a drop as anybody sees it.
type Drop struct {
	ID              domain.ID            `json:"id"`
	Title           string               `json:"title"`
	DescriptionHTML string               `json:"description_html"`
	Picture         string               `json:"picture,omitempty"`
	Goods           sales.DeliveryMethod `json:"goods" enum:"pickup,shipped,codes"`
	Choices         []string             `json:"choices,omitempty"`
	TermsDigest     string               `json:"terms" doc:"A digest of the drop's terms, which changes when the price or the goods do. Send it when you ask for a pass."`
	CancelReason    string               `json:"cancel_reason,omitempty"`
	Supply
	PriceView
	ListPrice      int                 `json:"list_price,omitempty" doc:"The usual price, for comparison. It is in the drop's currency, or in points if the drop has no currency."`
	HoldMinutes    int                 `json:"hold_minutes"`
	Captcha        bool                `json:"captcha"`
	MinReputation  int                 `json:"min_reputation"`
	MinAccountDays int                 `json:"min_account_days"`
	IsForGroup     bool                `json:"group_only,omitempty" doc:"Whether only the members of one group may buy."`
	Group          string              `json:"group,omitempty" doc:"The name of that group, unless it has been deleted."`
	OnePerNetwork  bool                `json:"one_per_network"`
	RequiredProof  sales.IdentityProof `json:"requires,omitempty" enum:"email,provider"`
}
