package auth

import (
	"context"
	"fmt"
	"sync"
	"time"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
)

// tokenUsageWindow is how long a node waits before it records another use of the same token.
const tokenUsageWindow = 5 * time.Minute

// tokenUsage collects the API tokens that are used, so that no request has to write. Its zero value is ready for use.
type tokenUsage struct {
	mu sync.Mutex
	// seen has the tokens that have been used since windowStart.
	seen        map[domain.ID]bool
	windowStart time.Time
	// unsaved has those of them that have yet to be stored.
	unsaved []domain.ID
}

func (u *tokenUsage) add(token domain.ID, now time.Time) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if now.Sub(u.windowStart) >= tokenUsageWindow {
		u.seen = map[domain.ID]bool{}
		u.windowStart = now
	}
	if !u.seen[token] {
		u.seen[token] = true
		u.unsaved = append(u.unsaved, token)
	}
}

func (u *tokenUsage) takeUnsaved() []domain.ID {
	u.mu.Lock()
	defer u.mu.Unlock()
	unsaved := u.unsaved
	u.unsaved = nil
	return unsaved
}

// FlushTokenUsageAsSystem stores when the API tokens that this node has seen were last used. After a failure, a token's
// next use in a later window makes up for it.
// System operation: no permission check; for the periodic flush.
func (s *Sessions) FlushTokenUsageAsSystem(ctx context.Context) error {
	ids := s.usage.takeUnsaved()
	if len(ids) == 0 {
		return nil
	}
	err := s.store.Update(ctx, func(repos identityapp.Repos) error {
		return repos.TokenUse.RecordUse(ctx, ids, s.now())
	})
	if err != nil {
		return fmt.Errorf("record the use of API tokens: %w", err)
	}
	return nil
}
