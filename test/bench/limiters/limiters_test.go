// Package limiters_test sets our rate limiter beside others. It is a module of
// its own, so that they stay out of the project's go.mod:
//
//	test/run.sh -C test/bench/limiters -bench .
package limiters_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-redis/redis_rate/v10"
	"github.com/redis/go-redis/v9"
	ulule "github.com/ulule/limiter/v3"
	ululememory "github.com/ulule/limiter/v3/drivers/store/memory"
	ululeredis "github.com/ulule/limiter/v3/drivers/store/redis"
	"golang.org/x/time/rate"

	"github.com/wenji-forum/wenji/adapters/redisthrottle"
	"github.com/wenji-forum/wenji/domain/throttling"
)

// Every limit is so high that every call is allowed, which is the dearer path.
const plenty = 1_000_000

var (
	ctx     = context.Background()
	periods = []time.Duration{6 * time.Second, 3 * time.Minute, 5 * time.Minute}
)

type contender struct {
	name  string
	allow func(key string) bool
}

func ours(b *testing.B, store throttling.Store, windows int) func(string) bool {
	rule := throttling.Rule{Name: "bench"}
	for _, per := range periods[:windows] {
		rule.Windows = append(rule.Windows, throttling.Window{Limit: plenty, Per: per})
	}
	if windows == 0 {
		rule.Bucket = &throttling.Bucket{Rate: 1000, Burst: plenty}
	}
	limiter, err := throttling.New(store, []throttling.Rule{rule}, throttling.Options{})
	if err != nil {
		b.Fatal(err)
	}
	return func(key string) bool {
		_, err := limiter.Take(ctx, "bench", throttling.Caller{Address: key})
		return err == nil
	}
}

func lockedMap() func(string) bool {
	var mu sync.Mutex
	limiters := map[string]*rate.Limiter{}
	return func(key string) bool {
		mu.Lock()
		limiter := limiters[key]
		if limiter == nil {
			limiter = rate.NewLimiter(1000, plenty)
			limiters[key] = limiter
		}
		mu.Unlock()
		return limiter.Allow()
	}
}

func ulules(store ulule.Store, windows int) func(string) bool {
	return each(windows, func(key string, per time.Duration) bool {
		state, err := store.Get(ctx, key, ulule.Rate{Limit: plenty, Period: per})
		return err == nil && !state.Reached
	})
}

// each makes one call for each window, as a limiter that has only one must.
func each(windows int, allow func(key string, per time.Duration) bool) func(string) bool {
	return func(key string) bool {
		allowed := allow(key, periods[0])
		for i := 1; i < windows; i++ {
			allowed = allowed && allow(key+"abc"[:i], periods[i])
		}
		return allowed
	}
}

// race runs each contender over 1,000 addresses: from one goroutine, and from eight a core.
func race(b *testing.B, contenders []contender) {
	keys := make([]string, 1000)
	for i := range keys {
		keys[i] = fmt.Sprintf("10.0.%d.%d", i/250, i%250)
	}
	for _, c := range contenders {
		call := func(b *testing.B, i int) {
			if !c.allow(keys[i%len(keys)]) {
				b.Error("a call was refused")
			}
		}
		b.Run("serial/"+c.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				call(b, i)
			}
		})
		b.Run("parallel/"+c.name, func(b *testing.B) {
			var starts atomic.Int64
			b.ReportAllocs()
			b.SetParallelism(8)
			b.RunParallel(func(pb *testing.PB) {
				for i := int(starts.Add(61)); pb.Next(); i++ {
					call(b, i)
				}
			})
		})
	}
}

func BenchmarkInProcess(b *testing.B) {
	race(b, []contender{
		{"x-time-rate", lockedMap()},
		{"wenji-bucket", ours(b, throttling.Memory{}, 0)},
		{"wenji-1-window", ours(b, throttling.Memory{}, 1)},
		{"wenji-3-windows", ours(b, throttling.Memory{}, 3)},
		{"ulule-1-window", ulules(ululememory.NewStore(), 1)},
	})
}

func BenchmarkRedis(b *testing.B) {
	options, err := redis.ParseURL(os.Getenv("WENJI_TEST_REDIS"))
	if err != nil {
		b.Skip("WENJI_TEST_REDIS is not set; test/run.sh sets it")
	}
	client := redis.NewClient(options)
	defer client.Close()
	store, err := ululeredis.NewStore(client)
	if err != nil {
		b.Fatal(err)
	}
	gcra := func(key string, per time.Duration) bool {
		result, err := redis_rate.NewLimiter(client).Allow(ctx, key, redis_rate.Limit{Rate: 1000, Burst: plenty, Period: per})
		return err == nil && result.Allowed == 1
	}
	shared := func() throttling.Store { return redisthrottle.Store{Client: client, Prefix: rand.Text()[:5]} }
	race(b, []contender{
		{"redis_rate-1-call", each(1, gcra)},
		{"redis_rate-3-calls", each(3, gcra)},
		{"ulule-3-calls", ulules(store, 3)},
		{"wenji-bucket", ours(b, shared(), 0)},
		{"wenji-3-windows", ours(b, shared(), 3)},
		{"wenji-3-windows-failover", ours(b, &throttling.Failover{Shared: shared(), Timeout: time.Minute}, 3)},
	})
}
