package sqlstore

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

type census struct{ *session }

func (r census) Totals(ctx context.Context) (ports.Totals, error) {
	return get[ports.Totals](ctx, r.session, "SELECT questions, articles, answers, comments, users, tags FROM site")
}

func (r census) HasAdmin(ctx context.Context) (bool, error) {
	return get[bool](ctx, r.session, "SELECT EXISTS (SELECT 1 FROM users WHERE role = 'admin')")
}

func (r census) Keys(ctx context.Context) (ports.Keys, error) {
	return get[ports.Keys](ctx, r.session, "SELECT key, secret FROM site")
}

func (r census) Generation(ctx context.Context) (int64, error) {
	return get[int64](ctx, r.session, "SELECT generation FROM site")
}

// Renew leaps at random, so that a database restored from a backup does not
// count up through generations whose copies are still about.
func (r census) Renew(ctx context.Context) (int64, error) {
	return get[int64](ctx, r.session, "UPDATE site SET generation = generation + ? RETURNING generation", 1+rand.Int32()) //nolint:gosec // No secret.
}

func (r census) Output(ctx context.Context, from, until time.Time) (ports.Output, error) {
	return get[ports.Output](ctx, r.session, `SELECT
		COUNT(*) FILTER (WHERE kind = 'question') AS questions, COUNT(*) FILTER (WHERE kind = 'answer') AS answers,
		COUNT(*) FILTER (WHERE answer_count > 0) AS answered
		FROM posts p WHERE created_at >= ? AND created_at < ? AND `+onShow, from, until)
}

func (r census) Posts(ctx context.Context, after domain.ID, limit int) ([]content.Post, error) {
	return get[[]content.Post](ctx, r.session, selectPost+"WHERE id > ? ORDER BY id LIMIT ?", after, limit)
}

func (r census) Landmarks(ctx context.Context, first, last domain.ID, limit int) ([]ports.Landmark, error) {
	return get[[]ports.Landmark](ctx, r.session, `
		SELECT id, kind, active_at FROM posts
		WHERE id BETWEEN ? AND ? AND state = 'published' AND kind <> 'answer' ORDER BY id LIMIT ?`, first, last, limit)
}
