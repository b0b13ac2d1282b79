// Package insights counts how many members come and how much they write, for admins.
package insights

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/ports"
)

// crowdLife is short for a month, whose crowd is simply rebuilt.
const crowdLife = 48 * time.Hour

// Service holds the use cases.
type Service struct {
	store  ports.Store
	crowds ranking.Crowds
	site   ports.Site
	now    domain.Clock

	mu sync.Mutex
	// seen has the members whom this node has seen on each day, and whether that is stored yet.
	seen map[ranking.Day]map[domain.ID]bool
	news bool
}

// New returns the service.
func New(store ports.Store, crowds ranking.Crowds, site ports.Site, now domain.Clock) *Service {
	return &Service{store: store, crowds: crowds, site: site, now: now, seen: map[ranking.Day]map[domain.ID]bool{}}
}

// Saw notes, in memory, that a member has come today. Flush stores it.
func (s *Service) Saw(member domain.ID) {
	today := s.calendar().Day(s.now())
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.seen[today] == nil {
		s.seen[today] = map[domain.ID]bool{}
	}
	if _, known := s.seen[today][member]; !known {
		s.seen[today][member], s.news = false, true
	}
}

// Flush stores who has come, and the totals of the periods that they came in.
// Doing any of it twice changes nothing.
func (s *Service) Flush(ctx context.Context) error {
	fresh := s.unstored()
	for _, day := range slices.Sorted(maps.Keys(fresh)) {
		err := s.record(ctx, day, fresh[day])
		s.mu.Lock()
		for _, member := range fresh[day] {
			s.seen[day][member] = err == nil
		}
		s.news = s.news || err != nil
		s.mu.Unlock()
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) unstored() map[ranking.Day][]domain.ID {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.news {
		return nil
	}
	s.news = false
	fresh := map[ranking.Day][]domain.ID{}
	for day, members := range s.seen {
		for member, stored := range members {
			if !stored {
				fresh[day] = append(fresh[day], member)
			}
		}
		if len(fresh[day]) == 0 && day < s.calendar().Day(s.now()) {
			delete(s.seen, day)
		}
	}
	return fresh
}

func (s *Service) record(ctx context.Context, day ranking.Day, members []domain.ID) error {
	db := s.store.Read()
	if err := s.store.Update(ctx, func(tx ports.Tx) error { return tx.Attendance.Mark(ctx, day, members) }); err != nil {
		return err
	}
	generation, err := db.Census.Generation(ctx)
	if err != nil {
		return err
	}
	for _, period := range ranking.AttendancePeriods() {
		span := s.calendar().Span(period, day)
		size, err := s.crowds.Join(ctx, fmt.Sprintf("crowd:%s:%s:%d", period, span.First, generation), crowdLife, members,
			func() ([]domain.ID, error) { return db.Attendance.Within(ctx, span) })
		if err == nil {
			err = s.store.Update(ctx, func(tx ports.Tx) error { return tx.Attendance.Raise(ctx, span, size) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) calendar() ranking.Calendar { return s.site.Current().Calendar }
