// Package memory holds the in-process adapters, which serve a site that runs
// on one node with no other services.
package memory

import (
	"context"
	"slices"
	"sync"

	"github.com/wenji-forum/wenji/ports"
)

// Queue implements [ports.Queue].
type Queue struct {
	mu     sync.Mutex
	lines  map[string][]ports.Delivery
	pushed chan struct{} // closed, and replaced, by every push
}

// NewQueue returns an empty queue.
func NewQueue() *Queue {
	return &Queue{lines: map[string][]ports.Delivery{}, pushed: make(chan struct{})}
}

// Push implements [ports.Queue].
func (q *Queue) Push(_ context.Context, subscriber string, deliveries []ports.Delivery) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.lines[subscriber] = append(q.lines[subscriber], deliveries...)
	close(q.pushed)
	q.pushed = make(chan struct{})
	return nil
}

// Take implements [ports.Queue].
func (q *Queue) Take(ctx context.Context, subscriber string, limit int) ([]ports.Delivery, error) {
	for {
		q.mu.Lock()
		line, pushed := q.lines[subscriber], q.pushed
		n := min(limit, len(line))
		q.lines[subscriber] = line[n:]
		q.mu.Unlock()
		if n > 0 {
			return slices.Clip(line[:n]), nil
		}
		select {
		case <-pushed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Len implements [ports.Queue].
func (q *Queue) Len(_ context.Context, subscriber string) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.lines[subscriber]), nil
}
