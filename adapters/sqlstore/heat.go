package sqlstore

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/ranking"
)

type heat struct{ *session }

func (r heat) Add(ctx context.Context, topic domain.ID, day ranking.Day, change int) error {
	return r.exec(ctx, `INSERT INTO heat AS h (day, topic_id, heat) VALUES (?, ?, ?)
		ON CONFLICT (day, topic_id) DO UPDATE SET heat = h.heat + excluded.heat`, day, topic, change)
}

func (r heat) AddViews(ctx context.Context, topic domain.ID, views int) (bool, error) {
	return r.changes(ctx, "UPDATE posts SET views = views + ? WHERE id = (SELECT id FROM posts WHERE id = ?"+r.dialect.skipLocked()+")", views, topic)
}

func (r heat) Of(ctx context.Context, topic domain.ID, span ranking.Span) (int, error) {
	return get[int](ctx, r.session, "SELECT COALESCE(SUM(heat), 0) FROM heat WHERE topic_id = ? AND day BETWEEN ? AND ?", topic, span.First, span.Last)
}

func (r heat) Hottest(ctx context.Context, span ranking.Span, limit int) ([]ranking.Rank, error) {
	return get[[]ranking.Rank](ctx, r.session, `SELECT SUM(heat) AS score, topic_id AS id FROM heat WHERE day BETWEEN ? AND ?
		GROUP BY topic_id ORDER BY 1 DESC, 2 DESC LIMIT ?`, span.First, span.Last, limit)
}

func (r heat) Clear(ctx context.Context, before ranking.Day) error {
	return r.exec(ctx, "DELETE FROM heat WHERE day < ?", before)
}
