// Package stampede has many members rush a drop over HTTP, each as the drop's page would.
package stampede

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"github.com/wenji-forum/wenji/test/harness"
)

// pause is how long the page waits before it polls or tries again.
const pause = 200 * time.Millisecond

// Members makes accounts named m0, m1 and so on, and returns their tokens.
func Members(s *harness.Site, n int) (tokens []string) {
	args := []string{"user", "add", "--token"}
	for i := range n {
		args = append(args, fmt.Sprint("m", i))
	}
	for line := range strings.Lines(s.Run(args...)) {
		tokens = append(tokens, strings.Fields(line)[1])
	}
	return tokens
}

// Buyer is one member's try.
type Buyer struct {
	Token string
	// Outcome is "won", or the code of why not.
	Outcome string
	OrderID int64
	// Told is when they learnt it.
	Told time.Time
	// Setbacks counts calls that failed, and tickets that were lost.
	Setbacks int

	buyURL string
	queued bool
}

// Step makes a buyer's next calls, and reports whether they now know their outcome.
type Step func(context.Context, *Conn, *Buyer) bool

// Rush takes every buyer to an outcome over so many connections, unless ctx ends first.
// Those who must wait give up their connections meanwhile, and go first when their time has come.
func Rush(ctx context.Context, host string, tokens []string, connections int, step Step) []Buyer {
	buyers, due := make([]Buyer, len(tokens)), make(chan *Buyer, len(tokens))
	ctx, finish := context.WithCancel(ctx)
	defer finish()
	var started, told atomic.Int64
	next := func() *Buyer {
		select {
		case b := <-due:
			return b
		default:
		}
		if i := int(started.Add(1)) - 1; i < len(buyers) {
			buyers[i].Token = tokens[i]
			return &buyers[i]
		}
		select {
		case b := <-due:
			return b
		case <-ctx.Done():
			return nil
		}
	}
	var all sync.WaitGroup
	for range connections {
		all.Go(func() {
			conn := &Conn{Host: host}
			defer conn.Close()
			for b := next(); b != nil && ctx.Err() == nil; b = next() {
				if !step(ctx, conn, b) {
					time.AfterFunc(pause, func() { due <- b })
				} else if b.Told = time.Now(); told.Add(1) == int64(len(buyers)) {
					finish()
				}
			}
		})
	}
	all.Wait()
	return buyers
}

// Buying gets a pass, buys and polls. It tries again after a failure, and buys again if its ticket is lost.
func Buying(drop int64) Step {
	pass, result := fmt.Sprintf("/api/v1/drops/%d/pass", drop), fmt.Sprintf("/api/v1/drops/%d/result", drop)
	return func(ctx context.Context, c *Conn, b *Buyer) bool {
		if b.queued {
			return b.Hear(c.Call(ctx, http.MethodGet, result, b.Token))
		}
		if b.buyURL == "" {
			status, body := c.Call(ctx, http.MethodPost, pass, b.Token)
			if status != http.StatusOK {
				return b.Hear(status, body)
			}
			b.buyURL = gjson.Get(body, "buy_url").Str
		}
		return b.Hear(c.Call(ctx, http.MethodPost, b.buyURL, b.Token))
	}
}

// Hear takes a result or a refusal, and reports whether it is the last.
func (b *Buyer) Hear(status int, body string) bool {
	switch said := gjson.Get(body, "status").Str; {
	case status == http.StatusTooManyRequests:
	case status == 0 || status >= http.StatusInternalServerError:
		b.Setbacks++
	case status >= http.StatusBadRequest:
		b.Outcome = gjson.Get(body, "code").Str
	case said == "won":
		b.Outcome, b.OrderID = said, gjson.Get(body, "order_id").Int()
	case said == "lost":
		b.Outcome = gjson.Get(body, "reason").Str
	case said == "none":
		b.queued, b.Setbacks = false, b.Setbacks+1
	default:
		b.queued = true
	}
	return b.Outcome != ""
}

// Outcomes counts them.
func Outcomes(buyers []Buyer) map[string]int {
	counts := map[string]int{}
	for _, b := range buyers {
		counts[b.Outcome]++
	}
	return counts
}
