package insights_test

import (
	"testing"
	"time"

	"github.com/wenji-forum/wenji/application/insights"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

func TestDistinctMembersAreCountedThroughRestarts(t *testing.T) {
	Each(t, func(a *App) {
		admin, ann, bob := a.Member("root", domain.Admin), a.Member("ann", domain.Member), a.Member("bob", domain.Member)
		come := func(members ...domain.Actor) {
			for _, m := range members {
				a.Insights.Saw(m.ID)
			}
			a.NoError(a.Insights.Flush(a.Ctx))
		}
		come(ann, ann, admin)
		a.Answer(bob, a.Ask(ann, "Answered"), "text")
		a.Ask(ann, "Waiting")
		a.NoError(a.Writing.Remove(a.Ctx, ann, a.Ask(ann, "Deleted")))
		a.Wait(8 * time.Hour) // to Monday in Shanghai
		come(ann)
		a.Ask(ann, "The next day")
		a = a.Forgetful()
		come(bob)
		come(ann, bob)

		r := Must(a.Insights.Report(a.Ctx, admin))
		a.Equal([]insights.Turnout{{Day: "2026-02-28"}, {Day: "2026-03-01", Members: 2}, {Day: "2026-03-02", Members: 2}}, r.Daily[27:])
		a.Equal([]insights.Turnout{{Day: "2026-02-23", Members: 2}, {Day: "2026-03-02", Members: 2}}, r.Weekly[10:])
		a.Equal([]insights.Turnout{{Day: "2025-12-01"}, {Day: "2026-01-01"}, {Day: "2026-02-01"}, {Day: "2026-03-01", Members: 3}}, r.Monthly[8:])
		a.Equal([]insights.Written{
			{Day: "2026-03-01", Output: ports.Output{Questions: 2, Answers: 1, Answered: 1}}, {Day: "2026-03-02", Output: ports.Output{Questions: 1}},
		}, r.Posts[28:])
		a.ErrorIs(Err(a.Insights.Report(a.Ctx, ann)), domain.ErrForbidden)
	})
}
