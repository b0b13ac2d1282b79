package sqlstore

import (
	"context"

	"github.com/uptrace/bun"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

type imports struct{ *session }

func (r imports) Sources(ctx context.Context) ([]ports.Source, error) {
	return get[[]ports.Source](ctx, r.session, "SELECT * FROM sources ORDER BY id")
}

func (r imports) Reserve(ctx context.Context, s *ports.Source) error {
	if err := r.dialect.freezePosts(ctx, r.db); err != nil {
		return err
	}
	err := r.scan(ctx, &s.Shift, `SELECT COALESCE(MAX(id), 0) FROM (
		SELECT MAX(id) AS id FROM posts UNION ALL SELECT MAX(shift + last_key) FROM sources) AS taken`)
	if err != nil {
		return err
	}
	if err := r.dialect.skipPostIDs(ctx, r.db, s.Shift+s.LastKey); err != nil {
		return err
	}
	return r.scan(ctx, &s.ID, `INSERT INTO sources (birth, first_title, url, shift, last_key)
		VALUES (?birth, ?first_title, ?url, ?shift, ?last_key) RETURNING id`, s)
}

func (r imports) SetURL(ctx context.Context, source domain.ID, url string) error {
	return r.update(ctx, "sources", source, row{"url": url})
}

func (r imports) Locate(ctx context.Context, source domain.ID, thing ports.Thing, keys []int64) (map[int64]domain.ID, error) {
	table := "posts"
	switch thing {
	case ports.Members:
		table = "users"
	case ports.Comments:
		table = "comments"
	}
	var rows []struct {
		ID        domain.ID
		SourceKey int64
	}
	err := r.scan(ctx, &rows, "SELECT id, source_key FROM "+table+" WHERE source_id = ? AND source_key IN (?)", source, bun.List(keys))
	ids := make(map[int64]domain.ID, len(rows))
	for _, row := range rows {
		ids[row.SourceKey] = row.ID
	}
	return ids, err
}
