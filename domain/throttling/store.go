package throttling

import (
	"context"
	"time"
)

// Store keeps counts.
type Store interface {
	// Counter returns the counts of a rule that has passed [Rule.Check]. Call it once for each rule.
	Counter(rule Rule) Counter
}

// Counter keeps one rule's counts, by key. It is safe for concurrent use.
type Counter interface {
	// Take spends one call in one atomic step or, if it refuses, spends nothing.
	// It never waits, and gives no call a Wait above patience.
	Take(ctx context.Context, key string, patience time.Duration) (Decision, error)
	// Reset forgets a key.
	Reset(ctx context.Context, key string) error
}

// Decision is the answer to one call.
type Decision struct {
	Allowed bool
	// Wait is how long an allowed call must wait for its turn.
	Wait time.Duration
	// Window is the one that is tightest now or, for a bucket, its burst and the time that takes to come back.
	Window
	// Remaining is how many more calls would be allowed at once.
	Remaining int
	// Reset is how long until Remaining grows. After a refusal, it is when to try again.
	Reset time.Duration
}
