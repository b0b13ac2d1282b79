package pages

import (
	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/accounts"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

func (p pages) dashboard(r request) error {
	if r.by.Role == domain.Moderator {
		return r.done(r.Site.Path("/admin/deleted"), "")
	}
	report, err := p.Insights.Report(r.ctx, r.by)
	if err != nil {
		return err
	}
	totals, err := p.Reading.Totals(r.ctx)
	if err != nil {
		return err
	}
	return r.show(views.Dashboard(totals, report))
}

func (p pages) roster(r request) (err error) {
	if err := r.by.RequireAdmin(); err != nil {
		return err
	}
	r.private()
	var link accounts.Link
	switch name := r.FormValue("name"); {
	case r.posted() && r.FormValue("role") != "":
		if err := p.Accounts.SetRole(r.ctx, r.by, name, domain.Role(r.FormValue("role"))); err != nil {
			return err
		}
		return r.done(r.Site.Path(r.Request().URL.RequestURI()), "saved")
	case r.posted():
		if link, err = p.Accounts.IssuePasswordLink(r.ctx, r.by, name); err != nil {
			return err
		}
	}
	return paged(r, ports.DefaultLimit, named(r, p.Reading.Members),
		func(members ports.List[reading.Profile]) templ.Component {
			return views.Roster(r.QueryParam("q"), members, link)
		})
}

func (p pages) deleted(r request) error {
	return paged(r, ports.DefaultLimit, mine(r, p.Reading.Removed), views.Deleted)
}

func (p pages) parked(r request) error {
	if r.posted() {
		return r.back(p.Events.Retry(r.ctx, r.by, parseID(r.FormValue("id"))), "retrying")
	}
	return paged(r, ports.DefaultLimit, mine(r, p.Events.Parked), views.Parked)
}
