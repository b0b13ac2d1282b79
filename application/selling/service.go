// Package selling takes buyers from a drop's page to an order:
//
//	pass → sold-out flag → admission → gate → queue → Committer → SQL
//
// Each node keeps the current drops in memory, so nothing before the committer costs a query each.
package selling

import (
	"context"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/ports/carpool"
)

// afterglow is how long after its end a drop is still kept in memory.
const afterglow = 10 * time.Minute

// Service holds the use cases.
type Service struct {
	store ports.Store
	guard *guarding.Service
	gate  sales.Gate
	site  ports.Site
	now   domain.Clock

	mu     sync.RWMutex
	stalls map[domain.ID]*stall
}

// stall is what this node knows of one drop.
type stall struct {
	latest atomic.Pointer[sales.Drop]
	signer sales.Signer
	// emptied is set while the gate has no units, though SQL may have some until the queue is committed.
	emptied    atomic.Bool
	turnedAway atomic.Int64
	loading    sync.Mutex
	screening  carpool.Pool[sales.Ticket, screened]
}

// New returns the service.
func New(store ports.Store, guard *guarding.Service, gate sales.Gate, site ports.Site, now domain.Clock) *Service {
	return &Service{store: store, guard: guard, gate: gate, site: site, now: now, stalls: map[domain.ID]*stall{}}
}

func (s *Service) current(d *sales.Drop) bool { return d.EndsAt.After(s.now().Add(-afterglow)) }

func (s *Service) known(id domain.ID) *stall {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.stalls[id]
}

func (s *Service) find(ctx context.Context, id domain.ID) (*stall, error) {
	if st := s.known(id); st != nil {
		return st, nil
	}
	d, err := s.store.Read().Drops.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.learn(ctx, d)
}

// learn takes a copy of a drop unless this node has a later one.
func (s *Service) learn(ctx context.Context, d sales.Drop) (*stall, error) {
	fresh := s.known(d.ID)
	if fresh == nil {
		keys, err := s.store.Read().Census.Keys(ctx)
		if err != nil {
			return nil, err
		}
		fresh = &stall{signer: sales.Signer(keys.Secret)}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stalls[d.ID] == nil {
		s.stalls[d.ID] = fresh
	}
	st := s.stalls[d.ID]
	if old := st.latest.Load(); old == nil || d.Version >= old.Version {
		st.latest.Store(&d)
	}
	return st, nil
}

// Watch brings this node and the gate up to date with SQL. It is called at the start and each second.
func (s *Service) Watch(ctx context.Context) error {
	s.mu.RLock()
	gone := maps.Clone(s.stalls)
	s.mu.RUnlock()
	drops, err := s.store.Read().Till.EndingAfter(ctx, s.now().Add(-afterglow))
	if err != nil {
		return err
	}
	var errs []error
	for _, d := range drops {
		delete(gone, d.ID)
		errs = append(errs, s.Stock(ctx, d))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.stalls, func(id domain.ID, _ *stall) bool { return gone[id] != nil })
	return errors.Join(errs...)
}

// Flush stores how many have been turned away.
func (s *Service) Flush(ctx context.Context) (err error) {
	s.mu.RLock()
	stalls := maps.Clone(s.stalls)
	s.mu.RUnlock()
	for id, st := range stalls {
		if n := st.turnedAway.Load(); n > 0 && err == nil {
			if err = s.store.Update(ctx, func(tx ports.Tx) error { return tx.Drops.TurnAway(ctx, id, int(n)) }); err == nil {
				st.turnedAway.Add(-n)
			}
		}
	}
	return err
}

// Stock has this node and the gate take a drop that has just been read or published.
func (s *Service) Stock(ctx context.Context, d sales.Drop) error {
	st, err := s.learn(ctx, d)
	if err != nil {
		return err
	}
	free, err := s.gate.Check(ctx, d, func() (map[domain.ID]domain.ID, error) { return s.store.Read().Orders.Winners(ctx, d.ID) })
	if err == nil {
		st.emptied.Store(free <= 0)
	}
	return err
}

// atGate makes a call to the gate, which it loads first if the gate has lost the drop.
func (s *Service) atGate(ctx context.Context, st *stall, call func() (sales.Place, error)) (sales.Place, error) {
	place, err := call()
	for tries := 0; errors.Is(err, sales.ErrUnloaded); tries++ {
		if tries == 3 {
			return sales.Place{}, domain.ErrBusy
		}
		if err = s.reload(ctx, st); err == nil {
			place, err = call()
		}
	}
	return place, err
}

// reload lets one of those who find the gate empty load it, while the rest wait.
func (s *Service) reload(ctx context.Context, st *stall) error {
	st.loading.Lock()
	defer st.loading.Unlock()
	id := st.latest.Load().ID
	if _, err := s.gate.Place(ctx, id, 0); err == nil {
		return nil
	}
	d, err := s.store.Read().Drops.Get(ctx, id)
	if err != nil {
		return err
	}
	return s.Stock(ctx, d)
}
