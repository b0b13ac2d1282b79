package identitysql

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// FormerNameRepository stores the usernames that members have had.
type FormerNameRepository struct {
	DB *sqlstore.Session
}

var _ identity.FormerNameRepository = FormerNameRepository{}

// List implements [identity.FormerNameReader].
func (r FormerNameRepository) List(ctx context.Context, member domain.ID) ([]string, error) {
	return sqlstore.Select[string](ctx, r.DB, "SELECT name FROM former_names WHERE user_id = ?", member)
}

// Add implements [identity.FormerNameRepository].
func (r FormerNameRepository) Add(ctx context.Context, member domain.ID, name string) error {
	const upsert = `INSERT INTO former_names (name_key, name, user_id) VALUES (?, ?, ?)
		ON CONFLICT (name_key) DO UPDATE SET name = excluded.name, user_id = excluded.user_id`
	return r.DB.Exec(ctx, upsert, identity.NameUniquenessKey(name), name, member)
}

// Remove implements [identity.FormerNameRepository].
func (r FormerNameRepository) Remove(ctx context.Context, name string) error {
	return r.DB.Exec(ctx, "DELETE FROM former_names WHERE name_key = ?", identity.NameUniquenessKey(name))
}

// findByNames looks up members or groups by names in any case or width, and returns them by the names as given.
// findByKeys does the same for the names' [identity.NameUniquenessKey].
func findByNames[T any](names []string, findByKeys func(keys []string) (map[string]T, error)) (map[string]T, error) {
	keys := sqlstore.MapSlice(names, func(name string) string { return identity.LoginIdentifierFromName(name).NameKey })
	byKey, err := findByKeys(keys)
	if err != nil {
		return nil, fmt.Errorf("look up names: %w", err)
	}

	byName := make(map[string]T, len(byKey))
	for i, name := range names {
		if found, ok := byKey[keys[i]]; ok {
			byName[name] = found
		}
	}
	return byName, nil
}
