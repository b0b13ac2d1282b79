package sales

import (
	"errors"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Errors of an organiser's changes to a drop.
var (
	ErrTermsFrozen            = domain.NewError(domain.Conflict, "terms_fixed")
	ErrEditConflict           = domain.NewError(domain.Conflict, "edit_conflict")
	ErrStockEditConflict      = domain.NewError(domain.Conflict, "stock_changed").WithField("stock")
	ErrRedeemCodesMissing     = domain.NewError(domain.Invalid, "codes_missing").WithField("codes")
	ErrStockBelowOrders       = domain.NewError(domain.Conflict, "stock_taken").WithField("stock")
	ErrTooFewRedeemCodes      = domain.NewError(domain.Conflict, "too_few_codes").WithField("stock")
	ErrGoodsTakeNoRedeemCodes = domain.NewError(domain.Invalid, "takes_no_codes").WithField("codes")
	ErrTooManyRedeemCodes     = domain.NewError(domain.Invalid, "too_many_codes").WithField("codes").WithArgs(MaxStock)
	ErrDuplicateRedeemCode    = domain.NewError(domain.Invalid, "code_repeated").WithField("codes")
)

// DropEdit is what an organiser submits to create or edit a drop.
type DropEdit struct {
	// Terms have passed [Terms.Validate]. If their Stock is zero, the drop keeps its current stock, and gains one unit
	// for each new code.
	Terms
	DescriptionHTML string
	GroupName       string
	// NewCodes are the redeem codes to add.
	NewCodes []string
	// CodesLater confirms that a drop of redeem codes is meant to have none yet.
	CodesLater bool
	// BaseRevision is the [Drop.Revision] that the organiser was shown. Zero skips the check for a conflict.
	BaseRevision int
}

// ValidateForNewDrop returns an error for each term that would keep everybody from buying from a new drop. It does not
// repeat the errors of [Terms.Validate], so that a form can show the errors of both.
func (e DropEdit) ValidateForNewDrop(now time.Time) error {
	var errs []error
	hasValidPeriod := e.EndsAt.After(e.StartsAt)
	if hasValidPeriod && !e.EndsAt.After(now) {
		errs = append(errs, ErrEndsInPast)
	}
	if e.lacksCodes() {
		errs = append(errs, ErrRedeemCodesMissing)
	}
	needsStock := e.Goods != "" && e.Goods != DeliveryByRedeemCode
	if needsStock && e.Stock == 0 {
		errs = append(errs, domain.CheckRange("stock", e.Stock, 1, MaxStock))
	}
	return errors.Join(errs...)
}

func (e DropEdit) lacksCodes() bool {
	return e.Goods == DeliveryByRedeemCode && len(e.NewCodes) == 0 && !e.CodesLater
}

// ApplyEdit replaces the drop's terms and counts the new codes, which the caller must store. It returns
// [ErrEditConflict] if the edit would overwrite a later one. After any error, the caller must discard the drop.
func (d *Drop) ApplyEdit(edit DropEdit) error {
	changesTerms := d.termsDiffer(edit.Terms)
	isStale := edit.BaseRevision != 0 && edit.BaseRevision != d.Revision
	if changesTerms && isStale {
		return ErrEditConflict
	}

	if err := d.switchToCodesIfAsked(edit); err != nil {
		return err
	}
	if len(edit.NewCodes) > 0 {
		if err := d.AddRedeemCodeStock(len(edit.NewCodes)); err != nil {
			return err
		}
	}

	if edit.Stock == 0 {
		edit.Stock = d.Stock
	}
	if err := d.updateTerms(edit.Terms); err != nil {
		return err
	}
	d.DescriptionHTML = edit.DescriptionHTML
	d.GroupName = edit.GroupName
	if changesTerms {
		d.Revision++
	}
	return nil
}

// switchToCodesIfAsked turns a drop without orders into a drop of redeem codes, with a unit for each code that it has.
func (d *Drop) switchToCodesIfAsked(edit DropEdit) error {
	isSwitch := edit.Goods == DeliveryByRedeemCode && d.Goods != DeliveryByRedeemCode
	if !isSwitch || d.OrderCount > 0 {
		return nil
	}
	if d.CodeCount == 0 && edit.lacksCodes() {
		return ErrRedeemCodesMissing
	}
	d.Goods = DeliveryByRedeemCode
	d.Stock = d.CodeCount
	return nil
}

// SetStock changes the total number of units, even while the drop is open. shownStock is the total that the organiser
// was shown, or nil to skip the check for a conflict. If the total has changed since then, SetStock returns
// [ErrStockEditConflict], unless the total is already the requested one.
func (d *Drop) SetStock(stock int, shownStock *int) error {
	isStale := shownStock != nil && *shownStock != d.Stock
	if isStale && stock != d.Stock {
		return ErrStockEditConflict.WithArgs(d.Stock)
	}
	terms := d.Terms
	terms.Stock = stock
	return d.updateTerms(terms)
}

func (d *Drop) updateTerms(terms Terms) error {
	taken := d.Sold + d.Held
	maxCodeStock := d.Sold + d.RedeemCodesLeft() // The code of a refunded order is never sold again.
	switch {
	case d.Cancelled:
		return ErrDropCancelled
	case d.OrderCount > 0 && d.frozenTermsDiffer(terms):
		return ErrTermsFrozen
	case terms.Stock < taken:
		return ErrStockBelowOrders.WithArgs(taken)
	case terms.Goods == DeliveryByRedeemCode && terms.Stock > maxCodeStock:
		return ErrTooFewRedeemCodes.WithArgs(maxCodeStock)
	}
	d.Terms = terms
	return nil
}

// frozenTermsDiffer compares the terms that cannot change after the first order.
func (d Drop) frozenTermsDiffer(terms Terms) bool {
	return terms.Goods != d.Goods ||
		terms.Price != d.Price ||
		terms.OnePerNetwork != d.OnePerNetwork ||
		terms.RequiredProof != d.RequiredProof
}

// termsDiffer compares all the terms except the stock.
func (d Drop) termsDiffer(terms Terms) bool {
	if !terms.StartsAt.Equal(d.StartsAt) || !terms.EndsAt.Equal(d.EndsAt) {
		return true
	}
	// The times are copied because != would also compare their time zones.
	terms.StartsAt = d.StartsAt
	terms.EndsAt = d.EndsAt
	terms.Stock = d.Stock
	return terms != d.Terms
}

// AddRedeemCodeStock counts new redeem codes, and puts a unit on sale for each.
func (d *Drop) AddRedeemCodeStock(count int) error {
	if d.Cancelled {
		return ErrDropCancelled
	}
	if err := d.Goods.CheckAcceptsRedeemCodes(); err != nil {
		return err
	}
	if d.CodeCount+count > MaxStock {
		return ErrTooManyRedeemCodes
	}
	d.CodeCount += count
	d.Stock += count
	return nil
}
