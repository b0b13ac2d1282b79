package redisthrottle_test

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/wenji-forum/wenji/adapters/redisthrottle"
	"github.com/wenji-forum/wenji/domain/throttling"
)

// This Redis is not there, and the limit holds all the same.
func Example() {
	client := redis.NewClient(&redis.Options{Network: "unix", Addr: "no-such-redis.sock"})
	defer client.Close()
	store := &throttling.Failover{Shared: redisthrottle.Store{Client: client, Prefix: "limits:"}, Log: slog.New(slog.DiscardHandler)}
	limiter, err := throttling.New(store, []throttling.Rule{
		{Name: "post", Windows: []throttling.Window{{Limit: 1, Per: time.Minute}}},
	}, throttling.Options{})
	if err != nil {
		panic(err)
	}
	for range 2 {
		decision, _ := limiter.Take(context.Background(), "post", throttling.Caller{Member: "ann"})
		fmt.Println(decision.Allowed)
	}
	fmt.Println(store.Moves())
	// Output:
	// true
	// false
	// 1 0
}
