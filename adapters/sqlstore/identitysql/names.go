package identitysql

import (
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain/identity"
)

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
