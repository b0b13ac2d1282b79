package pages

import (
	"errors"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

func (p pages) admin(r request) (err error) {
	if r.by.Role == domain.Moderator && !r.posted() {
		return r.done(r.Site.Path("/admin/deleted"), "")
	}
	if err := r.by.RequireAdmin(); err != nil {
		return err
	}
	r.private()
	board := views.Dashboard{Filter: r.QueryParam("q")}
	switch name := r.FormValue("name"); {
	case r.posted() && r.FormValue("role") != "":
		if err := p.Accounts.SetRole(r.ctx, r.by, name, domain.Role(r.FormValue("role"))); err != nil {
			return err
		}
		return r.done(r.Site.Path(r.Request().URL.RequestURI()), "saved")
	case r.posted():
		if board.Link, err = p.Accounts.IssuePasswordLink(r.ctx, r.by, name); err != nil {
			return err
		}
	}
	page, err := r.page(ports.DefaultLimit)
	if err != nil {
		return err
	}
	var totalsErr error
	board.Totals, totalsErr = p.Reading.Totals(r.ctx)
	board.Members, err = p.Reading.Members(r.ctx, board.Filter, page)
	if err := errors.Join(totalsErr, err); err != nil {
		return err
	}
	return r.show(views.Admin(board))
}

func (p pages) deleted(r request) error {
	page, err := r.page(ports.DefaultLimit)
	if err != nil {
		return err
	}
	posts, err := p.Reading.Removed(r.ctx, r.by, page)
	if err != nil {
		return err
	}
	return r.show(views.Deleted(posts))
}
