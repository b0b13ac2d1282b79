package throttling_test

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain/throttling"
)

// hanging is a store that can be made to ignore its callers, and their contexts, for a minute.
type hanging struct {
	hung  atomic.Bool
	calls atomic.Int64
}

type hangingCounter struct {
	throttling.Counter
	store *hanging
}

func (h *hanging) Counter(rule throttling.Rule) throttling.Counter {
	return hangingCounter{throttling.Memory{}.Counter(rule), h}
}

func (c hangingCounter) Take(ctx context.Context, key string, patience time.Duration) (throttling.Decision, error) {
	if c.store.calls.Add(1); c.store.hung.Load() {
		time.Sleep(time.Minute)
	}
	return c.Counter.Take(ctx, key, patience)
}

func TestFailoverMovesWithinOneTimeoutAndBackByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		shared := new(hanging)
		store := &throttling.Failover{Shared: shared, Pause: 10 * time.Second, Log: slog.New(slog.NewTextHandler(&log, nil))}
		l, err := throttling.New(store, []throttling.Rule{twoAnHour}, throttling.Options{})
		require.NoError(t, err)
		ann, bob, start := throttling.Caller{Member: "ann"}, throttling.Caller{Member: "bob"}, time.Now()
		require.Equal(t, 2, allowed(t, l, ann))

		shared.hung.Store(true)
		require.Equal(t, []int{0, 2}, []int{allowed(t, l, ann), allowed(t, l, bob)})
		require.Equal(t, 200*time.Millisecond, time.Since(start))
		time.Sleep(10 * time.Second)
		require.Zero(t, allowed(t, l, bob))
		require.Equal(t, int64(5+1+1), shared.calls.Load(), "one try after each pause")

		shared.hung.Store(false)
		time.Sleep(time.Minute)
		require.Zero(t, allowed(t, l, ann))
		require.Equal(t, int64(7+5), shared.calls.Load())
		away, back := store.Moves()
		require.Equal(t, []int64{1, 1}, []int64{away, back})
		require.Equal(t, 2, strings.Count(log.String(), "rate limits have moved"))
	})
}
