package redisstore

import (
	"context"
	"encoding/json"
	"time"

	"github.com/wenji-forum/wenji/adapters/memory"
	"github.com/wenji-forum/wenji/ports"
)

// blocking is how long a taker waits in one call, and so how soon it notices that it should stop.
const blocking = 250 * time.Millisecond

// Queue implements [ports.Queue] with a list for each subscriber, and in process while Redis is away.
type Queue struct {
	link  *Link
	local *memory.Queue
}

// NewQueue returns the queue.
func NewQueue(link *Link) *Queue { return &Queue{link, memory.NewQueue()} }

func (q *Queue) key(subscriber string) string { return q.link.prefix + "queue:" + subscriber }

// Push implements [ports.Queue].
func (q *Queue) Push(ctx context.Context, subscriber string, deliveries []ports.Delivery) (err error) {
	texts := make([]any, len(deliveries))
	for i, d := range deliveries {
		if texts[i], err = json.Marshal(d); err != nil {
			return err
		}
	}
	if len(texts) == 0 || q.link.do(ctx, func(ctx context.Context) error {
		batch := q.link.client.TxPipeline()
		batch.RPush(ctx, q.key(subscriber), texts...)
		batch.Expire(ctx, q.key(subscriber), time.Hour)
		_, err := batch.Exec(ctx)
		return err
	}) {
		return nil
	}
	return q.local.Push(ctx, subscriber, deliveries)
}

// Take implements [ports.Queue].
func (q *Queue) Take(ctx context.Context, subscriber string, limit int) ([]ports.Delivery, error) {
	for {
		stopping, wait := ctx.Err(), time.Duration(0)
		if !q.link.up.Load() {
			wait = blocking
		}
		briefly, cancel := context.WithTimeout(ctx, wait)
		deliveries, _ := q.local.Take(briefly, subscriber, limit) // its only error is that the wait is over
		cancel()
		if len(deliveries) == 0 {
			deliveries = q.pop(ctx, subscriber, limit)
		}
		if len(deliveries) > 0 {
			return deliveries, nil
		} else if stopping != nil {
			return nil, stopping
		}
	}
}

// pop keeps what it has taken even if Redis then fails.
func (q *Queue) pop(ctx context.Context, subscriber string, limit int) (deliveries []ports.Delivery) {
	var texts []string
	wait, key := ctx.Err() == nil, q.key(subscriber)
	q.link.do(ctx, func(ctx context.Context) error {
		if wait {
			// The library's own method cannot wait for less than a second.
			first, err := q.link.client.Do(ctx, "blpop", key, blocking.Seconds()).StringSlice()
			if err != nil {
				return err
			}
			texts = first[1:]
		}
		rest, err := q.link.client.LPopCount(ctx, key, limit-len(texts)).Result()
		texts = append(texts, rest...)
		return err
	})
	for _, text := range texts {
		var d ports.Delivery
		if json.Unmarshal([]byte(text), &d) == nil { // one that cannot be read is leased again
			deliveries = append(deliveries, d)
		}
	}
	return deliveries
}

// Len implements [ports.Queue].
func (q *Queue) Len(ctx context.Context, subscriber string) (int, error) {
	var shared int64
	q.link.do(ctx, func(ctx context.Context) (err error) {
		shared, err = q.link.client.LLen(ctx, q.key(subscriber)).Result()
		return err
	})
	local, err := q.local.Len(ctx, subscriber)
	return local + int(shared), err
}
