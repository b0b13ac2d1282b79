package pages

import (
	"errors"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

func (p pages) orders(r request) error {
	return paged(r, ports.DefaultLimit, mine(r, p.Ordering.Mine), views.Orders)
}

// order is a page of several forms, for its member and for admins. Each names itself in "form".
func (p pages) order(r request) error {
	r.private()
	if !r.posted() && r.QueryParam("back") != "" {
		// While Stripe is out of reach, its webhook will still come.
		if err := p.Ordering.Return(r.ctx, r.by, r.id()); err != nil && !errors.Is(err, sales.ErrProviderDown) {
			return err
		}
		return r.done(r.Site.OrderPath(r.id()), "")
	}
	order, err := p.Ordering.Order(r.ctx, r.by, r.id())
	if err != nil {
		return err
	}
	page := func(f views.Form) templ.Component { return views.Order(order, f) }
	switch form := r.FormValue("form"); {
	case !r.posted():
		return r.show(page(views.Form{}))
	case form == "pay":
		var url string
		if url, err = p.Ordering.Checkout(r.ctx, r.by, order.ID); err == nil {
			return r.leave(url)
		}
	case form == "parcel":
		err = p.Ordering.Direct(r.ctx, r.by, order.ID, sales.Parcel{
			Recipient: r.FormValue("recipient"), Phone: r.FormValue("phone"), Address: r.FormValue("address"), Choice: r.FormValue("choice"),
		})
	case form == "cancel":
		err = p.Ordering.Cancel(r.ctx, r.by, order.ID)
	case form == "confirm":
		err = p.Ordering.Confirm(r.ctx, r.by, order.ID)
	case form == "ship":
		err = p.Ordering.Ship(r.ctx, r.by, order.ID, r.FormValue("tracking"))
	case form == "refund":
		err = p.Ordering.Refund(r.ctx, r.by, order.ID)
	}
	if err != nil {
		return r.refused(err, page)
	}
	return r.done(r.Site.OrderPath(order.ID), "saved")
}
