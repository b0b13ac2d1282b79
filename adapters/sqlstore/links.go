package sqlstore

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

type links struct{ *session }

func (r links) Add(ctx context.Context, l identity.Link) error {
	added, err := r.changes(ctx, "INSERT INTO links (provider, subject, user_id, name) VALUES (?provider, ?subject, ?user_id, ?name) ON CONFLICT DO NOTHING", &l)
	if err == nil && !added {
		return identity.ErrLinkTaken
	}
	return err
}

func (r links) Find(ctx context.Context, provider, subject string) (domain.ID, error) {
	return get[domain.ID](ctx, r.session, "SELECT user_id FROM links WHERE provider = ? AND subject = ?", provider, subject)
}

func (r links) Of(ctx context.Context, member domain.ID) ([]identity.Link, error) {
	return get[[]identity.Link](ctx, r.session, "SELECT * FROM links WHERE user_id = ?", member)
}

func (r links) Remove(ctx context.Context, member domain.ID, provider string) error {
	return r.exec(ctx, "DELETE FROM links WHERE user_id = ? AND ? IN (provider, '')", member, provider)
}

type haunts struct{ *session }

func (r haunts) Add(ctx context.Context, member domain.ID, address string, now time.Time) error {
	err := r.exec(ctx, `INSERT INTO haunts (user_id, address, seen_at) VALUES (?, ?, ?)
		ON CONFLICT (user_id, address) DO UPDATE SET seen_at = excluded.seen_at`, member, address, now)
	if err != nil {
		return err
	}
	return r.exec(ctx, `DELETE FROM haunts WHERE user_id = ?0
		AND address NOT IN (SELECT address FROM haunts WHERE user_id = ?0 ORDER BY seen_at DESC LIMIT ?1)`, member, identity.MaxHaunts)
}

func (r haunts) Of(ctx context.Context, member domain.ID) ([]string, error) {
	return get[[]string](ctx, r.session, "SELECT address FROM haunts WHERE user_id = ?", member)
}

func (r haunts) Clear(ctx context.Context, member domain.ID) error {
	return r.exec(ctx, "DELETE FROM haunts WHERE user_id = ?", member)
}
