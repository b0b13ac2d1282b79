package ports

import (
	"sync/atomic"

	"github.com/wenji-forum/wenji/domain"
)

// Scope is how far a change reaches: one topic's page and the lists, which is the topic's id, or one of these.
type Scope domain.ID

// The other scopes.
const (
	OnlyLists  Scope = 0
	Everything Scope = -1
)

// Changes tells caches whether what they have loaded still stands. Its zero value is ready to use.
type Changes struct {
	// count goes up with each change, and the others have it as of the last in their scope. Topics share places, which costs only a load.
	count, everything atomic.Int64
	topics            [4096]atomic.Int64
	// Tell, if it is set before any change, hears of those that this process makes.
	Tell func(Scope)
}

// Made notes a change that this process has committed.
func (c *Changes) Made(scope Scope) {
	if c.Heard(scope); c.Tell != nil {
		c.Tell(scope)
	}
}

// Heard notes a change that another has.
func (c *Changes) Heard(scope Scope) {
	now := c.count.Add(1)
	if scope == OnlyLists {
		return
	}
	last := c.last(scope)
	for was := last.Load(); was < now && !last.CompareAndSwap(was, now); {
		was = last.Load()
	}
}

func (c *Changes) last(scope Scope) *atomic.Int64 {
	if scope < 0 {
		return &c.everything
	}
	return &c.topics[int(scope%Scope(len(c.topics)))]
}

// Now is to be asked before a load.
func (c *Changes) Now() int64 { return c.count.Load() }

// Last is when something of a topic's page last changed or, for no topic, anything.
func (c *Changes) Last(topic domain.ID) int64 {
	if topic <= 0 {
		return c.Now()
	}
	return max(c.everything.Load(), c.last(Scope(topic)).Load())
}
