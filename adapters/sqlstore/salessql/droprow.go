package salessql

import (
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
)

const (
	dropColumns = `id, title, description, description_html, picture, instructions, goods, choices, stock,
		starts_at, ends_at, payment, amount, currency, list_price, hold_minutes, captcha, min_reputation, min_days,
		one_per_network, proof, sold, held, ordered, codes, codes_given, cancelled, cancel_reason, sold_out_requests,
		revision, version, created_at, submit_key, group_id,
		(SELECT name FROM member_groups WHERE member_groups.id = group_id) AS group_name`
	selectDrops = "SELECT " + dropColumns + " FROM drops "
)

// priceRow has the columns that drops and orders share.
type priceRow struct {
	Payment  sales.PaymentMethod `bun:"payment"`
	Amount   int                 `bun:"amount"`
	Currency sales.Currency      `bun:"currency"`
}

func (r priceRow) toPrice() sales.Price {
	return sales.Price{Payment: r.Payment, Amount: r.Amount, Currency: r.Currency}
}

type dropRow struct {
	priceRow
	ID              domain.ID            `bun:"id"`
	Title           string               `bun:"title"`
	Description     string               `bun:"description"`
	DescriptionHTML string               `bun:"description_html"`
	Picture         string               `bun:"picture"`
	Instructions    string               `bun:"instructions"`
	Goods           sales.DeliveryMethod `bun:"goods"`
	Choices         sales.VariantChoices `bun:"choices"`
	Stock           int                  `bun:"stock"`
	StartsAt        time.Time            `bun:"starts_at"`
	EndsAt          time.Time            `bun:"ends_at"`
	ListPrice       int                  `bun:"list_price"`
	HoldMinutes     int                  `bun:"hold_minutes"`
	Captcha         bool                 `bun:"captcha"`
	MinReputation   int                  `bun:"min_reputation"`
	MinDays         int                  `bun:"min_days"`
	GroupID         domain.ID            `bun:"group_id"`
	GroupName       string               `bun:"group_name"`
	OnePerNetwork   bool                 `bun:"one_per_network"`
	Proof           sales.IdentityProof  `bun:"proof"`
	Sold            int                  `bun:"sold"`
	Held            int                  `bun:"held"`
	Ordered         int                  `bun:"ordered"`
	Codes           int                  `bun:"codes"`
	CodesGiven      int                  `bun:"codes_given"`
	Cancelled       bool                 `bun:"cancelled"`
	CancelReason    string               `bun:"cancel_reason"`
	SoldOutRequests int                  `bun:"sold_out_requests"`
	Revision        int                  `bun:"revision"`
	Version         int64                `bun:"version"`
	CreatedAt       time.Time            `bun:"created_at"`
	IdempotencyKey  string               `bun:"submit_key"`
}

func (r dropRow) toDrop() sales.Drop {
	return sales.Drop{
		ID: r.ID,
		Terms: sales.Terms{
			Title:          r.Title,
			Description:    r.Description,
			Picture:        r.Picture,
			Instructions:   r.Instructions,
			Goods:          r.Goods,
			Choices:        r.Choices,
			Stock:          r.Stock,
			StartsAt:       r.StartsAt,
			EndsAt:         r.EndsAt,
			Price:          r.toPrice(),
			ListPrice:      r.ListPrice,
			HoldMinutes:    r.HoldMinutes,
			Captcha:        r.Captcha,
			MinReputation:  r.MinReputation,
			MinAccountDays: r.MinDays,
			GroupID:        r.GroupID,
			OnePerNetwork:  r.OnePerNetwork,
			RequiredProof:  r.Proof,
		},
		DescriptionHTML: r.DescriptionHTML,
		GroupName:       r.GroupName,
		Sold:            r.Sold,
		Held:            r.Held,
		OrderCount:      r.Ordered,
		CodeCount:       r.Codes,
		CodesGiven:      r.CodesGiven,
		Cancelled:       r.Cancelled,
		CancelReason:    r.CancelReason,
		SoldOutRequests: r.SoldOutRequests,
		Revision:        r.Revision,
		Version:         r.Version,
		CreatedAt:       r.CreatedAt,
		IdempotencyKey:  r.IdempotencyKey,
	}
}

// dropValues returns the columns that saving a drop writes. It leaves out the submit key, which never changes, and
// sold_out_requests, which is only ever added to.
func dropValues(drop sales.Drop) sqlstore.ColumnValues {
	return sqlstore.ColumnValues{
		"title":            drop.Title,
		"description":      drop.Description,
		"description_html": drop.DescriptionHTML,
		"picture":          drop.Picture,
		"instructions":     drop.Instructions,
		"goods":            drop.Goods,
		"choices":          drop.Choices,
		"stock":            drop.Stock,
		"starts_at":        drop.StartsAt,
		"ends_at":          drop.EndsAt,
		"payment":          drop.Payment,
		"amount":           drop.Amount,
		"currency":         drop.Currency,
		"list_price":       drop.ListPrice,
		"hold_minutes":     drop.HoldMinutes,
		"captcha":          drop.Captcha,
		"min_reputation":   drop.MinReputation,
		"min_days":         drop.MinAccountDays,
		"group_id":         drop.GroupID,
		"one_per_network":  drop.OnePerNetwork,
		"proof":            drop.RequiredProof,
		"sold":             drop.Sold,
		"held":             drop.Held,
		"ordered":          drop.OrderCount,
		"codes":            drop.CodeCount,
		"codes_given":      drop.CodesGiven,
		"cancelled":        drop.Cancelled,
		"cancel_reason":    drop.CancelReason,
		"revision":         drop.Revision,
		"version":          drop.Version,
		"created_at":       drop.CreatedAt,
	}
}
