package pages

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/application/rewards"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

func (p pages) hot(r request) error {
	period := cmp.Or(ranking.Period(r.QueryParam("period")), ranking.Rolling)
	return paged(r, ports.DefaultLimit,
		func(page ports.Page) (ports.List[reading.Summary], error) { return p.Trending.Hot(r.ctx, period, page) },
		func(topics ports.List[reading.Summary]) templ.Component { return views.Hot(period, topics) })
}

func (p pages) leaderboard(r request) error {
	period := cmp.Or(ranking.Period(r.QueryParam("period")), rewards.AllTime)
	return paged(r, 50,
		func(page ports.Page) (ports.List[rewards.Leader], error) {
			return p.Rewards.Leaders(r.ctx, period, page)
		},
		func(leaders ports.List[rewards.Leader]) templ.Component { return views.Leaderboard(period, leaders) })
}

func (p pages) ledger(r request) error {
	tariff, err := p.Rewards.Tariff(r.ctx)
	if err != nil {
		return err
	}
	return paged(r, ports.DefaultLimit,
		func(page ports.Page) (rewards.Statement, error) {
			return p.Rewards.Statement(r.ctx, r.by, r.Param("name"), page)
		},
		func(s rewards.Statement) templ.Component { return views.Ledger(r.Param("name"), s, tariff) })
}
