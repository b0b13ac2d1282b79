// Package slots bounds how many costly jobs run at once, so that a crowd of
// them cannot take all of the machine's memory or processors.
package slots

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Slots lets a fixed number of jobs run, and makes the rest wait for a while.
type Slots struct {
	taken    chan struct{}
	patience time.Duration
}

// New allows n jobs at once. A job waits up to patience for its turn.
func New(n int, patience time.Duration) Slots {
	return Slots{taken: make(chan struct{}, n), patience: patience}
}

// Do runs job when a slot is free, or returns [domain.ErrBusy].
func (s Slots) Do(ctx context.Context, job func() error) error {
	select {
	case s.taken <- struct{}{}:
		defer func() { <-s.taken }()
		return job()
	case <-time.After(s.patience):
		return domain.ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}
