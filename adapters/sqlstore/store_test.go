package sqlstore_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/application/events"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/ports/porttest"
	"github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/testenv"
)

func TestSQLite(t *testing.T) {
	porttest.Store(t, func(t *testing.T, d ports.Dispatcher) ports.Store { return apptest.Store(t, "", d) })
}

func TestPostgres(t *testing.T) {
	porttest.Store(t, func(t *testing.T, d ports.Dispatcher) ports.Store { return apptest.Store(t, testenv.Postgres(t), d) })
}

func TestProcessesThatStartTogetherMigrateOnceAndOneServes(t *testing.T) {
	testenv.Databases(t, func(t *testing.T, address string) {
		path := filepath.Join(t.TempDir(), "a folder's #1?.db")
		stores := make([]*sqlstore.Store, 3)
		errs := apptest.Together(len(stores), func(i int) (err error) {
			if address == "" {
				stores[i], err = sqlstore.OpenSQLite(t.Context(), path, events.NewBus())
			} else {
				stores[i], err = sqlstore.OpenPostgres(t.Context(), address, events.NewBus())
			}
			return err
		})
		for i, err := range errs {
			require.NoError(t, err)
			defer stores[i].Close()
		}
		release := apptest.Must(stores[0].Occupy(t.Context()))
		require.ErrorIs(t, apptest.Err(stores[1].Occupy(t.Context())), sqlstore.ErrSecondServer)
		release()
		apptest.Must(stores[1].Occupy(t.Context()))()
	})
}
