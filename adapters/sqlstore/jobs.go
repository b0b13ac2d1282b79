package sqlstore

import (
	"context"
	"time"
)

type jobs struct{ *session }

func (r jobs) Claim(ctx context.Context, name string, now, until time.Time) (bool, error) {
	return r.changes(ctx, `INSERT INTO jobs AS j (name, due_at) VALUES (?, ?)
		ON CONFLICT (name) DO UPDATE SET due_at = excluded.due_at WHERE j.due_at <= ?`, name, until, now)
}

func (r jobs) Schedule(ctx context.Context, name string, next time.Time) error {
	return r.exec(ctx, "UPDATE jobs SET due_at = ? WHERE name = ?", next, name)
}
