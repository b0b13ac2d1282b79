package sqlstore

import (
	"cmp"
	"context"
	"regexp"

	"github.com/uptrace/bun"

	"github.com/wenji-forum/wenji/domain"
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

func (r uploads) Showing(ctx context.Context, key string) ([]domain.ID, error) {
	return get[[]domain.ID](ctx, r.session, "SELECT post_id FROM showings WHERE key = ? ORDER BY post_id DESC LIMIT 100", key)
}

var uploadLink = regexp.MustCompile(`/uploads/([\w.]+)"`)

// show records the uploads that the writer of a post's text owns and has put in it.
func (s *session) show(ctx context.Context, p content.Post) error {
	var keys []string
	for _, match := range uploadLink.FindAllStringSubmatch(p.BodyHTML, -1) {
		keys = append(keys, match[1])
	}
	if len(keys) == 0 {
		return nil
	}
	return s.exec(ctx, "INSERT INTO showings (key, post_id) SELECT key, ? FROM uploads WHERE key IN (?) AND owner_id = ? ON CONFLICT DO NOTHING",
		p.ID, bun.List(keys), cmp.Or(p.EditorID, p.AuthorID))
}
