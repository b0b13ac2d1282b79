package pages

import (
	"errors"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/rewards"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/web/views"
)

// points is the admins' page of three forms, each of which names itself in "form".
func (p pages) points(r request) error {
	tariff, err := p.Rewards.Tariff(r.ctx)
	if err := errors.Join(r.by.RequireAdmin(), err); err != nil {
		return err
	}
	page := func(f views.Form) templ.Component { return views.Points(tariff, f) }
	flash := "granted"
	switch form := r.FormValue("form"); {
	case !r.posted():
		return r.show(page(views.Form{}))
	case form == "grant":
		err = p.grant(r)
	case form == "file":
		err = p.grantByFile(r)
	default:
		flash, err = "saved", p.setTariff(r)
	}
	if err != nil {
		return r.refused(err, page)
	}
	return r.done(r.Site.Path("/admin/points"), flash)
}

func (r request) number(field string) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(r.FormValue(field)))
	if err != nil {
		return 0, rewards.ErrNotWhole.In(field).With(domain.Clip(r.FormValue(field), 20))
	}
	return n, nil
}

func (p pages) grant(r request) error {
	points, err := r.number("points")
	if err == nil {
		_, err = p.Rewards.Grant(r.ctx, r.by, rewards.Grant{Name: r.FormValue("name"), Points: points, Reason: r.FormValue("reason")}, r.FormValue("key"))
	}
	return err
}

func (p pages) grantByFile(r request) error {
	if r.file == nil {
		return domain.ErrRequired.In("file")
	}
	_, err := p.Rewards.GrantByFile(r.ctx, r.by, r.file, r.FormValue("reason"), r.FormValue("key"))
	return err
}

func (p pages) setTariff(r request) (err error) {
	var tariff ranking.Tariff
	for _, line := range tariff.Lines() {
		var reputationErr, pointsErr error
		line.Reputation, reputationErr = r.number(line.Name + ".reputation")
		line.Points, pointsErr = r.number(line.Name + ".points")
		err = errors.Join(err, reputationErr, pointsErr)
	}
	if err != nil {
		return err
	}
	return p.Rewards.SetTariff(r.ctx, r.by, tariff)
}
