package throttling_test

import (
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain/throttling"
	"github.com/wenji-forum/wenji/ports/porttest"
)

func TestMemory(t *testing.T) {
	porttest.Throttling(t, func(_ *testing.T, now func() time.Time) throttling.Store { return throttling.Memory{Now: now} })
}

var twoAnHour = throttling.Rule{Name: "a", Windows: []throttling.Window{{Limit: 2, Per: time.Hour}}}

func heap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAFloodOfKeysIsBoundedAndFreesNobody(t *testing.T) {
	now := time.Now()
	counter := throttling.Memory{Now: func() time.Time { return now }}.Counter(twoAnHour)
	take := func(key string) bool {
		d, err := counter.Take(t.Context(), key, 0)
		return err == nil && d.Allowed
	}
	require.Equal(t, []bool{true, true, false}, []bool{take("blocked"), take("blocked"), take("blocked")})
	before, admitted := heap(), 0
	for i := range 1_000_000 {
		if take(strconv.Itoa(i)) {
			admitted++
		}
	}
	require.Less(t, heap()-before, int64(16<<20))
	require.Equal(t, 49_999+2, admitted, "those with room, and one limit for all the rest")
	require.False(t, take("blocked"))
	require.True(t, take("0"))

	now = now.Add(2 * time.Hour)
	for i := range 1000 {
		require.True(t, take("later"+strconv.Itoa(i)), "idle keys make room")
	}
}

func TestANewcomerWhoGetsRoomIsNotFreed(t *testing.T) {
	now := time.Now()
	counter := throttling.Memory{MaxKeys: 1, Now: func() time.Time { return now }}.Counter(twoAnHour)
	take := func(key string) bool {
		d, err := counter.Take(t.Context(), key, 0)
		return err == nil && d.Allowed
	}
	take("resident")
	now = now.Add(50 * time.Minute)
	require.Equal(t, []bool{true, true, false}, []bool{take("newcomer"), take("newcomer"), take("newcomer")})
	now = now.Add(20 * time.Minute)
	require.False(t, take("newcomer"))
}
