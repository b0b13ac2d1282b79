package apptest

import (
	"crypto/rand"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/elastic"
	"github.com/wenji-forum/wenji/adapters/fts"
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/test/testenv"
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
func Index(t testing.TB) *fts.Index {
	t.Helper()
	index, err := fts.Open(t.Context(), filepath.Join(t.TempDir(), "search.db"))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, index.Close()) })
	return index
}

// Elastic opens a new index on the engine at address, which ends with the test.
func Elastic(t testing.TB, address string) *elastic.Index {
	name := "test-" + strings.ToLower(rand.Text())
	t.Cleanup(func() { testenv.AskEngine(t, http.MethodDelete, "/"+name+"-*") })
	return Must(elastic.Open(elastic.Engine{URL: Must(elastic.ParseURL(address))}, name))
}

// Engines runs test on an empty site with each search engine.
func Engines(t *testing.T, test func(*App)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) { test(New(t)) })
	t.Run("elastic", func(t *testing.T) {
		a := New(t)
		a.Index = Elastic(t, testenv.Search(t))
		test(a.Node(""))
	})
}
