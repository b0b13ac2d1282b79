// Package userdata has the use cases that cover all of one member's data: export, erasure, the purge of a
// spammer, and the merge of one account into another. Other modules register their own steps of the last three. Those
// steps work in small transactions, so one that is interrupted can be requested again.
package userdata

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
)

// Service exports, erases, purges and merges a member's data.
type Service struct {
	store     identityapp.Store
	limits    *limits.Service
	accounts  *accounts.Service
	passwords *auth.Passwords
	steps     *StepRegistry
	settings  identityapp.Settings
}

// New returns the service.
func New(
	store identityapp.Store,
	limits *limits.Service,
	accounts *accounts.Service,
	passwords *auth.Passwords,
	steps *StepRegistry,
	settings identityapp.Settings,
) *Service {
	return &Service{
		store: store, limits: limits, accounts: accounts, passwords: passwords, steps: steps, settings: settings,
	}
}

// awaitWrites returns once the writes that a member had in progress have ended.
// After a suspension or an erasure has been stored, the member can start no new writes.
func (s *Service) awaitWrites(ctx context.Context, member domain.ID) error {
	err := s.store.Update(ctx, func(repos identityapp.Repos) error {
		return repos.MemberLocks.LockExclusive(ctx, member)
	})
	if err != nil {
		return fmt.Errorf("wait for writes in progress: %w", err)
	}
	return nil
}
