package ranking

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// AttendancePeriods lists the periods in which distinct members are counted.
func AttendancePeriods() []Period { return []Period{Daily, Weekly, Monthly} }

// Crowds estimates how many distinct members there are, by HyperLogLog: to
// about one in a hundred, in a few kilobytes however many they are.
type Crowds interface {
	// Join adds members to a crowd, and returns its size. A crowd that is not
	// there starts with those that load returns, and is then kept for life.
	Join(ctx context.Context, name string, life time.Duration, members []domain.ID, load func() ([]domain.ID, error)) (int, error)
}

// Attendance stores the last day on which each member came, from which the
// crowds of current periods can be rebuilt, and every period's total.
type Attendance interface {
	// Mark records that members came on a day, unless they have on a later one.
	Mark(ctx context.Context, day Day, members []domain.ID) error
	// Within lists the members who last came in a span.
	Within(ctx context.Context, span Span) ([]domain.ID, error)
	// Raise sets a period's total, unless it is higher already.
	Raise(ctx context.Context, span Span, members int) error
	// Totals returns the totals of the periods that start on this day or later, by their first days.
	Totals(ctx context.Context, period Period, since Day) (map[Day]int, error)
}
