package apptest

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/fts"
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/ports"
)

// Store opens the PostgreSQL database at address or, given none, a new SQLite one.
func Store(t *testing.T, address string, events ports.Dispatcher) (store *sqlstore.Store) {
	t.Helper()
	var err error
	if address == "" {
		store, err = sqlstore.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "wenji.db"), events)
	} else {
		store, err = sqlstore.OpenPostgres(t.Context(), address, events)
	}
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, store.Close()) })
	return store
}

// Index opens a new embedded index.
func Index(t *testing.T) *fts.Index {
	t.Helper()
	index, err := fts.Open(t.Context(), filepath.Join(t.TempDir(), "search.db"))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, index.Close()) })
	return index
}
