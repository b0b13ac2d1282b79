package selling

import (
	"context"
	"sync"

	"github.com/wenji-forum/wenji/domain/sales"
)

// screening looks up those who ask for passes. All who come while one query is under way share the next.
type screening struct {
	mu        sync.Mutex
	gathering *party
	turn      sync.Mutex
}

type party struct {
	tickets []sales.Ticket
	done    chan struct{}
	crowd   sales.Crowd
	err     error
}

func (s *screening) crowd(ctx context.Context, orders sales.Orders, d sales.Drop, t sales.Ticket) (sales.Crowd, error) {
	s.mu.Lock()
	first := s.gathering == nil || len(s.gathering.tickets) == Batch
	if first {
		s.gathering = &party{done: make(chan struct{})}
	}
	p := s.gathering
	p.tickets = append(p.tickets, t)
	s.mu.Unlock()

	if first {
		defer close(p.done)
		s.turn.Lock()
		defer s.turn.Unlock()
		s.mu.Lock()
		if s.gathering == p {
			s.gathering = nil
		}
		s.mu.Unlock()
		// The others must not fail because the first has left.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
		defer cancel()
		p.crowd, p.err = orders.Crowd(ctx, d, p.tickets)
	} else {
		<-p.done
	}
	return p.crowd, p.err
}
