package events

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

// Service lets admins look after the deliveries that have kept failing.
type Service struct{ store ports.Store }

// New returns the service.
func New(store ports.Store) *Service { return &Service{store} }

// Parked is a delivery that is no longer tried.
type Parked struct {
	ID         domain.ID `json:"id"`
	Subscriber string    `json:"subscriber"`
	Event      string    `json:"event"`
	Error      string    `json:"error" doc:"Of the last attempt."`
}

// Parked lists them, newest first.
func (s *Service) Parked(ctx context.Context, by domain.Actor, page ports.Page) (ports.List[Parked], error) {
	if err := by.RequireAdmin(); err != nil {
		return ports.List[Parked]{}, err
	}
	list, err := s.store.Read().Outbox.Parked(ctx, page)
	return ports.Map(list, func(d ports.Delivery) Parked { return Parked{d.ID, d.Subscriber, d.Event, d.LastError} }), err
}

// Retry gives a parked delivery or, for no id, all of them a fresh set of attempts.
func (s *Service) Retry(ctx context.Context, by domain.Actor, id domain.ID) error {
	if err := by.RequireAdmin(); err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error { return tx.Outbox.Unpark(ctx, id) })
}
