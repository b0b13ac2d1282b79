package sqlstore

import (
	"context"
	"encoding/json"
	"time"

	"github.com/uptrace/bun"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

// atOnce is a due time that has passed by any clock.
var atOnce = time.Unix(0, 0)

type outbox struct {
	*session
	events ports.Dispatcher
}

func (r outbox) Add(ctx context.Context, event domain.Event) error {
	payload, err := json.Marshal(event)
	if err != nil {
		return err
	}
	for _, subscriber := range r.events.Subscribers(event.EventName()) {
		r.announced = true
		err := r.exec(ctx, "INSERT INTO outbox (subscriber, event, payload, due_at) VALUES (?, ?, ?, ?)",
			subscriber, event.EventName(), string(payload), atOnce)
		if err != nil {
			return err
		}
	}
	return nil
}

func (r outbox) Due(ctx context.Context, subscriber string, now time.Time) (bool, error) {
	return get[bool](ctx, r.session, "SELECT EXISTS (SELECT 1 FROM outbox WHERE subscriber = ? AND due_at <= ?)", subscriber, now)
}

func (r outbox) Lease(ctx context.Context, subscriber string, now, until time.Time, limit int) ([]ports.Delivery, error) {
	due, err := get[[]ports.Delivery](ctx, r.session, `
		SELECT id, subscriber, event, payload, attempts, last_error FROM outbox
		WHERE subscriber = ? AND due_at <= ? ORDER BY due_at, id LIMIT ?`+r.dialect.skipLocked(), subscriber, now, limit)
	if err != nil {
		return nil, err
	}
	ids := make([]domain.ID, len(due))
	for i, d := range due {
		ids[i], due[i].LeasedUntil = d.ID, until
	}
	return due, r.exec(ctx, "UPDATE outbox SET due_at = ? WHERE id IN (?)", until, bun.List(ids))
}

func (r outbox) Done(ctx context.Context, ids []domain.ID) error {
	return r.exec(ctx, "DELETE FROM outbox WHERE id IN (?)", bun.List(ids))
}

func (r outbox) Retry(ctx context.Context, d ports.Delivery, at time.Time) error {
	return r.exec(ctx, "UPDATE outbox SET attempts = ?, last_error = ?, due_at = ? WHERE id = ? AND due_at = ?",
		d.Attempts, d.LastError, null(at), d.ID, d.LeasedUntil)
}

func (r outbox) Parked(ctx context.Context, page ports.Page) (ports.List[ports.Delivery], error) {
	q := r.db.NewSelect().ColumnExpr("id, subscriber, event, payload, attempts, last_error").TableExpr("outbox").Where("due_at IS NULL")
	return newest("id", func(d ports.Delivery) domain.ID { return d.ID }).list(ctx, q, page)
}

func (r outbox) Unpark(ctx context.Context, id domain.ID) error {
	r.announced = true
	return r.exec(ctx, "UPDATE outbox SET attempts = 0, due_at = ? WHERE due_at IS NULL AND ? IN (0, id)", atOnce, id)
}

func (r outbox) Backlogs(ctx context.Context) ([]ports.Backlog, error) {
	return get[[]ports.Backlog](ctx, r.session, `SELECT subscriber, COUNT(due_at) AS waiting, COUNT(*) - COUNT(due_at) AS parked,
		MIN(created_at) FILTER (WHERE due_at IS NOT NULL) AS oldest FROM outbox GROUP BY subscriber`)
}
