// Package accounts has the use cases of joining, logging in, and looking after
// one's own account or, for admins, those of others.
package accounts

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// Service holds the use cases.
type Service struct {
	store    ports.Store
	hasher   identity.Hasher
	renderer content.Renderer
	site     ports.Site
	now      domain.Clock
}

// New returns the service.
func New(store ports.Store, hasher identity.Hasher, renderer content.Renderer, site ports.Site, now domain.Clock) *Service {
	return &Service{store: store, hasher: hasher, renderer: renderer, site: site, now: now}
}

// ticket finds the live ticket of a secret, or else returns refusal.
func (s *Service) ticket(ctx context.Context, purpose identity.Purpose, secret string, refusal error) (identity.Ticket, error) {
	t, err := s.store.Read().Tickets.Find(ctx, identity.HashSecret(secret))
	if errors.Is(err, domain.ErrNotFound) || err == nil && !t.Good(purpose, s.now()) {
		return identity.Ticket{}, refusal
	}
	return t, err
}

// change saves what fn makes of a user, who is locked meanwhile.
func (s *Service) change(ctx context.Context, id domain.ID, fn func(ports.Tx, identity.User) (identity.User, error)) error {
	return s.store.Update(ctx, func(tx ports.Tx) error {
		user, err := tx.Users.Lock(ctx, id)
		if err != nil {
			return err
		}
		if user, err = fn(tx, user); err != nil {
			return err
		}
		return tx.Users.Save(ctx, user)
	})
}
