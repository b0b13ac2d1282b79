package sqlstore

import (
	"context"

	"github.com/wenji-forum/wenji/domain/content"
)

type uploads struct{ *session }

func (r uploads) Add(ctx context.Context, u content.Upload) error {
	return r.exec(ctx, `INSERT INTO uploads (key, owner_id, name, format, size, created_at)
		VALUES (?key, ?owner_id, ?name, ?format, ?size, ?created_at)`, &u)
}

func (r uploads) Get(ctx context.Context, key string) (content.Upload, error) {
	return get[content.Upload](ctx, r.session, "SELECT * FROM uploads WHERE key = ?", key)
}
