package sqlstore

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/uptrace/bun"
)

// maxConvoy bounds how long the first of a convoy waits for the last.
const maxConvoy = 32

// convoy lets SQLite's writers share a commit, whose sync costs more than most of them do. One that finds others
// waiting leaves its transaction open for them, and each is undone alone if it fails. Nobody returns before the commit.
type convoy struct {
	db      *bun.DB
	waiting atomic.Int32
	turn    sync.Mutex
	open    *trip
}

type trip struct {
	tx    bun.Tx
	size  int
	ended chan struct{}
	err   error
}

var errAbandoned = errors.New("the work has panicked")

func (c *convoy) run(ctx context.Context, work func(bun.Tx) error) error {
	t, err := c.ride(ctx, work)
	if t == nil {
		return err
	}
	// Even a refusal waits, as it may rest on what the others have written.
	<-t.ended
	return cmp.Or(t.err, err)
}

func (c *convoy) ride(ctx context.Context, work func(bun.Tx) error) (t *trip, err error) {
	c.waiting.Add(1)
	c.turn.Lock()
	defer c.turn.Unlock()
	c.waiting.Add(-1)
	steady := context.WithoutCancel(ctx)
	if c.open == nil {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		tx, err := c.db.BeginTx(steady, nil)
		if err != nil {
			return nil, err
		}
		c.open = &trip{tx: tx, ended: make(chan struct{})}
	} else {
		_, c.open.err = c.open.tx.ExecContext(steady, "SAVEPOINT work")
	}
	t, err = c.open, errAbandoned
	t.size++
	defer func() { c.leave(steady, err == nil) }()
	if t.err != nil {
		return t, t.err
	}
	return t, work(t.tx)
}

// leave keeps or undoes the last one's work, and ends the transaction unless another will.
func (c *convoy) leave(ctx context.Context, keep bool) {
	t := c.open
	if t.size > 1 && t.err == nil {
		_, t.err = t.tx.ExecContext(ctx, map[bool]string{false: "ROLLBACK TO work; "}[keep]+"RELEASE work")
	}
	switch {
	case t.err != nil || t.size == 1 && !keep:
		_ = t.tx.Rollback() // SQLite may have done so already
	case c.waiting.Load() > 0 && t.size < maxConvoy:
		return
	default:
		t.err = t.tx.Commit()
	}
	c.open = nil
	close(t.ended)
}
