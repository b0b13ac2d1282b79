package pages

import (
	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/accounts"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

func (p pages) roster(r request) error {
	read := func(page ports.Page) (ports.List[reading.Profile], error) {
		return p.Reading.Roster(r.ctx, r.by, r.QueryParam("q"), page)
	}
	return paged(r, ports.DefaultLimit, read,
		func(members ports.List[reading.Profile]) templ.Component {
			return views.Roster(r.QueryParam("q"), members)
		})
}

// manage is the staff's page of forms about one member, each of which names itself in "form".
func (p pages) manage(r request) error {
	member, err := p.Accounts.Inspect(r.ctx, r.by, r.Param("name"))
	if err != nil {
		return err
	}
	r.private()
	var link accounts.Link
	page := func(f views.Form) templ.Component { return views.Manage(member, link, f) }
	switch form := r.FormValue("form"); {
	case !r.posted():
	case form == "role":
		err = p.Accounts.SetRole(r.ctx, r.by, member.Name, domain.Role(r.FormValue("role")))
	case form == "link":
		link, err = p.Accounts.IssuePasswordLink(r.ctx, r.by, member.Name)
	case form == "reinstate":
		err = p.Accounts.Reinstate(r.ctx, r.by, member.Name)
	case form == "purge":
		if err = p.Parting.Purge(r.ctx, r.by, member.Name, r.FormValue("reason")); err == nil {
			return r.done(r.Site.Path("/admin/review"), "purged")
		}
	default:
		var days int
		if days, err = r.number("days"); err == nil {
			err = p.Accounts.Suspend(r.ctx, r.by, member.Name, days, r.FormValue("reason"))
		}
	}
	if err != nil {
		return r.refused(err, page)
	} else if !r.posted() || link.URL != "" {
		return r.show(page(views.Form{}))
	}
	return r.done(r.Site.Path(r.Request().URL.EscapedPath()), "saved")
}

func (p pages) invitations(r request) error {
	r.private()
	if r.posted() && r.FormValue("revoke") != "" {
		return r.back(p.Accounts.Uninvite(r.ctx, r.by, parseID(r.FormValue("revoke"))), "revoked")
	}
	var fresh accounts.Invitation
	var refusal error
	if r.posted() {
		fresh, refusal = p.Accounts.Invite(r.ctx, r.by, r.FormValue("email"), r.FormValue("note"))
	}
	live, err := p.Accounts.Invitations(r.ctx, r.by)
	page := func(f views.Form) templ.Component { return views.Invitations(live, fresh.URL, f) }
	switch {
	case err != nil:
		return err
	case refusal != nil:
		return r.refused(refusal, page)
	case fresh.Email != "":
		return r.done(r.Site.Path("/admin/invitations"), "invited")
	}
	return r.show(page(views.Form{}))
}
