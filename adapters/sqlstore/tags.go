package sqlstore

import (
	"context"

	"github.com/uptrace/bun"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

type tags struct{ *session }

func (r tags) Get(ctx context.Context, name string) (content.Tag, error) {
	return get[content.Tag](ctx, r.session, "SELECT * FROM tags WHERE name = ?", name)
}

func (r tags) Many(ctx context.Context, ids []domain.ID) (map[domain.ID]content.Tag, error) {
	rows, err := get[[]content.Tag](ctx, r.session, "SELECT id, name, post_count, excerpt FROM tags WHERE id IN (?)", bun.List(ids))
	return byID(rows, func(t content.Tag) domain.ID { return t.ID }), err
}

func (r tags) Put(ctx context.Context, t content.Tag) error {
	if err := r.makeTag(ctx, t.Name); err != nil {
		return err
	}
	return r.exec(ctx, "UPDATE tags SET description = ?, description_html = ?, excerpt = ?, source_id = ? WHERE name = ?",
		t.Description, t.DescriptionHTML, t.Excerpt, null(t.SourceID), t.Name)
}

func (s *session) makeTag(ctx context.Context, name string) error {
	made, err := s.changes(ctx, "INSERT INTO tags (name) VALUES (?) ON CONFLICT DO NOTHING", name)
	if made {
		s.tally.totals.Tags++
	}
	return err
}
