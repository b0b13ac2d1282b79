package identitysql

import (
	"context"
	"fmt"
	"slices"
	"unicode"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

var _ identity.SearchKeyBackfiller = UserRepository{}

// whereNameStartsWith keeps the users whose name key starts with a prefix, or one of whose search keys does. Each is
// one range of an index.
func whereNameStartsWith(users sqlstore.QueryBuilder, prefix string) sqlstore.QueryBuilder {
	searchKey := identity.NameSearchKey(prefix)
	if searchKey == "" {
		return users.WherePrefix("name_key", prefix)
	}
	const condition = `id IN (SELECT n.id FROM users n WHERE n.name_key BETWEEN ? AND ?
		UNION ALL SELECT user_id FROM member_search_keys WHERE search_key BETWEEN ? AND ?)`
	const last = string(unicode.MaxRune)
	return users.Where(condition, prefix, prefix+last, searchKey, searchKey+last)
}

func (r UserRepository) addSearchKeys(ctx context.Context, member domain.ID, keys []string) error {
	const insert = "INSERT INTO member_search_keys (search_key, user_id) VALUES (?, ?)"
	for _, key := range keys {
		if err := r.DB.Exec(ctx, insert, key, member); err != nil {
			return fmt.Errorf("add search key: %w", err)
		}
	}
	return nil
}

// replaceSearchKeys stores a locked member's search keys, if they have changed.
func (r UserRepository) replaceSearchKeys(ctx context.Context, user identity.User) error {
	const rows = " FROM member_search_keys WHERE user_id = ?"
	stored, err := sqlstore.Select[string](ctx, r.DB, "SELECT search_key"+rows+" ORDER BY search_key", user.ID)
	if err != nil {
		return fmt.Errorf("load search keys: %w", err)
	}
	keys := user.SearchKeys()
	if slices.Equal(keys, stored) {
		return nil
	}
	if err := r.DB.Exec(ctx, "DELETE"+rows, user.ID); err != nil {
		return fmt.Errorf("delete search keys: %w", err)
	}
	return r.addSearchKeys(ctx, user.ID, keys)
}

// BackfillSearchKeys implements [identity.SearchKeyBackfiller]. A migration has marked the members with an empty key.
func (r UserRepository) BackfillSearchKeys(ctx context.Context, limit int) (int, error) {
	marked := "SELECT user_id FROM member_search_keys WHERE search_key = '' ORDER BY user_id" +
		sqlstore.LimitClause(limit)
	query := selectSummaries + "WHERE id IN (" + marked + ") ORDER BY id FOR NO KEY UPDATE"
	users, err := sqlstore.SelectAs(ctx, r.DB, userRow.toUser, query)
	if err != nil {
		return 0, fmt.Errorf("lock members: %w", err)
	}
	for _, user := range users {
		if err := r.replaceSearchKeys(ctx, user); err != nil {
			return 0, err
		}
	}
	return len(users), nil
}
