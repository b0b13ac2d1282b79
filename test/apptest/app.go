// Package apptest builds the use cases for tests. It uses the program's wire sets and real adapters, with a clock
// that the test advances.
package apptest

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/redisstore"
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/application"
	"github.com/wenji-forum/wenji/application/content/importer"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/application/platform/events"
	"github.com/wenji-forum/wenji/application/sales/purchase"
	"github.com/wenji-forum/wenji/application/site/settings"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/bootstrap/stores"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/domain/throttling"
	"github.com/wenji-forum/wenji/test/testenv"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/urls"
)

// startTime is 16:00 in Shanghai on Sunday, 1 March 2026.
var startTime = time.Date(2026, time.March, 1, 8, 0, 0, 0, time.UTC)

// App is one node of a test's site. It runs no background work: its events wait until the test calls [App.Deliver].
type App struct {
	*require.Assertions
	application.Services
	Setup

	T   *testing.T
	Ctx context.Context

	Importer  *importer.Service
	Committer *purchase.AttemptCommitter
	DropCache *purchase.DropCache
	// Stores lets a test build a service of its own over a wrapped store.
	Stores stores.Factory
	// Site has the node's settings and URLs. A test can pass it to a service's constructor for either parameter.
	Site reqctx.Site
	// Bus has the node's subscriptions. Only the first node's bus decides which subscribers an event is stored for.
	Bus           *events.Bus
	Boards        ranking.BoardCache
	PurchaseQueue sales.PurchaseQueue
	// RedisURL is the address of the node's Redis. For a node without Redis, it is empty and RedisClient is nil.
	RedisURL    string
	RedisClient *redisstore.Client
}

// Setup is what a node inherits from the node that it is made from. A test may change a field, and then call
// [App.Node] to get a node that is built with the change.
type Setup struct {
	Store         *sqlstore.Store
	Index         fulltext.Index
	Invalidations *cache.InvalidationTracker
	Mailbox       *testenv.Mailbox
	Base          urls.BaseURL
	Config        settings.OperatorConfig
	// Backlog makes writes wait while event handlers are behind. If it is nil, writes never wait.
	Backlog limits.BacklogWaiter

	files          content.FileStore
	payments       sales.PaymentProvider
	loginProviders identity.Providers
	throttleRules  []throttling.Rule
	// elapsedNanos is the number of nanoseconds by which the clock has been advanced.
	elapsedNanos *atomic.Int64
}

// New returns an empty site on SQLite, without Redis. It marks the test as parallel.
func New(t *testing.T) *App {
	t.Parallel()
	return Open(t, testenv.Deployment{})
}

// EachDeployment runs test on an empty site on SQLite, and again on a site with PostgreSQL and Redis. It marks the test
// as parallel.
func EachDeployment(t *testing.T, test func(*App)) {
	t.Parallel()
	testenv.EachDeployment(t, func(t *testing.T, deployment testenv.Deployment) { test(Open(t, deployment)) })
}

// EachEngine runs test on an empty site with each search engine. It marks the test as parallel.
func EachEngine(t *testing.T, test func(*App)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) { test(New(t)) })
	t.Run("elastic", func(t *testing.T) {
		a := New(t)
		a.Index = OpenElasticIndex(t, testenv.Search(t))
		test(a.Node(a.RedisURL))
	})
}

// Open returns an empty site on the deployment's services. Its time zone is Shanghai's, and its clock starts at
// 16:00 there on Sunday, 1 March 2026.
func Open(t *testing.T, deployment testenv.Deployment) *App {
	shanghai, err := time.LoadLocation("Asia/Shanghai")
	require.NoError(t, err)

	bus := events.NewBus()
	invalidations := new(cache.InvalidationTracker)
	setup := Setup{
		Store:         openStore(t, deployment.Database, bus, invalidations),
		Index:         OpenIndex(t),
		Invalidations: invalidations,
		Mailbox:       testenv.NewMailbox(t),
		Base:          urls.BaseURL{Origin: "https://example.com"},
		Config:        settings.OperatorConfig{Calendar: ranking.Calendar{Zone: shanghai, RollingDays: 2}},
		files:         openFiles(t),
		elapsedNanos:  new(atomic.Int64),
	}
	return setup.newNode(t, bus, deployment.Redis)
}

// Now returns the time on the site's clock, which all its nodes share.
func (s Setup) Now() time.Time {
	return startTime.Add(time.Duration(s.elapsedNanos.Load()))
}

// AdvanceClock moves the site's clock forward.
func (a *App) AdvanceClock(duration time.Duration) {
	a.elapsedNanos.Add(int64(duration))
}
