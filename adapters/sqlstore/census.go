package sqlstore

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

type census struct{ *session }

func (r census) Totals(ctx context.Context) (ports.Totals, error) {
	return get[ports.Totals](ctx, r.session, "SELECT questions, articles, answers, comments, users, tags FROM site")
}

func (r census) Key(ctx context.Context) (string, error) {
	return get[string](ctx, r.session, "SELECT key FROM site")
}

func (r census) Posts(ctx context.Context, after domain.ID, limit int) ([]content.Post, error) {
	return get[[]content.Post](ctx, r.session, selectPost+"WHERE id > ? ORDER BY id LIMIT ?", after, limit)
}

func (r census) Landmarks(ctx context.Context, first, last domain.ID, limit int) ([]ports.Landmark, error) {
	return get[[]ports.Landmark](ctx, r.session, `
		SELECT id, kind, active_at FROM posts
		WHERE id BETWEEN ? AND ? AND state = 'published' AND kind <> 'answer' ORDER BY id LIMIT ?`, first, last, limit)
}
