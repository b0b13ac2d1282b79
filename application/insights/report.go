package insights

import (
	"context"
	"errors"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/ports"
)

// How far back the report goes.
const days, weeks, months = 30, 12, 12

// Turnout is how many distinct members came in one period.
type Turnout struct {
	Day     ranking.Day `json:"day" doc:"The period's first."`
	Members int         `json:"members" doc:"An estimate, good to about 1%."`
}

// Written is one day's posts.
type Written struct {
	Day ranking.Day `json:"day"`
	ports.Output
}

// Report is the site's recent past. Each list is oldest first, and ends with the period under way.
type Report struct {
	Daily   []Turnout `json:"daily"`
	Weekly  []Turnout `json:"weekly"`
	Monthly []Turnout `json:"monthly"`
	Posts   []Written `json:"posts"`
}

// Report is for admins.
func (s *Service) Report(ctx context.Context, by domain.Actor) (r Report, err error) {
	if err := by.RequireAdmin(); err != nil {
		return Report{}, err
	}
	var errs [3]error
	r.Daily, errs[0] = s.turnouts(ctx, ranking.Daily, days)
	r.Weekly, errs[1] = s.turnouts(ctx, ranking.Weekly, weeks)
	r.Monthly, errs[2] = s.turnouts(ctx, ranking.Monthly, months)
	for _, t := range r.Daily {
		output, err := s.store.Read().Census.Output(ctx, s.calendar().At(t.Day, 0), s.calendar().At(t.Day.Plus(1), 0))
		if err != nil {
			return Report{}, err
		}
		r.Posts = append(r.Posts, Written{t.Day, output})
	}
	return r, errors.Join(errs[:]...)
}

func (s *Service) turnouts(ctx context.Context, period ranking.Period, n int) ([]Turnout, error) {
	list, last := make([]Turnout, n), s.calendar().Day(s.now())
	for i := range slices.Backward(list) {
		list[i].Day = s.calendar().Span(period, last).First
		last = list[i].Day.Plus(-1)
	}
	totals, err := s.store.Read().Attendance.Totals(ctx, period, list[0].Day)
	for i := range list {
		list[i].Members = totals[list[i].Day]
	}
	return list, err
}
