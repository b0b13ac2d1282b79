package apptest

import (
	"context"
	"net/mail"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"github.com/wenji-forum/wenji/adapters/markdown"
	"github.com/wenji-forum/wenji/adapters/redisstore"
	"github.com/wenji-forum/wenji/adapters/smtp"
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/application/content/importer"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/application/platform/events"
	"github.com/wenji-forum/wenji/application/platform/jobs"
	"github.com/wenji-forum/wenji/application/sales/purchase"
	"github.com/wenji-forum/wenji/application/site/health"
	"github.com/wenji-forum/wenji/application/site/settings"
	"github.com/wenji-forum/wenji/application/social/follows"
	"github.com/wenji-forum/wenji/application/throttling/captcha"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/bootstrap"
	"github.com/wenji-forum/wenji/bootstrap/stores"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/domain/throttling"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/test/testenv"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/urls"
)

// Renderer is a Markdown renderer for tests that build a service of their own.
var Renderer = markdown.New()

// SmallPushPolicy has limits so low that a few members are enough to reach every path of the feed.
var SmallPushPolicy = follows.TimelinePushPolicy{
	MaxFollowers: 2,
	Timeline:     ranking.BoardCacheSpec{Size: 6, TTL: follows.DefaultTimelinePushPolicy().Timeline.TTL},
}

// overrides are what a test gives the wire sets, in place of what the program builds from its configuration.
type overrides struct {
	Clock         domain.Clock
	Database      *sqlstore.Store
	Bus           *events.Bus
	Lease         events.LeaseDuration
	Invalidations *cache.InvalidationTracker
	SharedState   bootstrap.CachesAndQueues
	Index         fulltext.Index
	Files         content.FileStore
	Mailer        ports.Mailer
	Payments      sales.PaymentProvider
	Limiter       *throttling.Limiter
	CaptchaPolicy captcha.Policy
	PushPolicy    follows.TimelinePushPolicy
	Base          urls.BaseURL
	Config        settings.OperatorConfig

	LoginProviders identity.Providers
	// A test's site has no health probes and no description of its limits.
	HealthProbes []health.Probe
	Limits       limits.RulesOverview
	// Backlog is optional. See [provideBacklog].
	Backlog limits.BacklogWaiter
}

// provideBacklog returns the test's backlog waiter or, if it has none, the node's own backpressure. That never makes a
// write wait, because no background job measures the backlog in a test.
func provideBacklog(given overrides, backpressure *events.Backpressure) limits.BacklogWaiter {
	if given.Backlog != nil {
		return given.Backlog
	}
	return backpressure
}

// wiredNode is what the wire sets build for a test.
type wiredNode struct {
	Application bootstrap.ServicesAndJobs
	Importer    *importer.Service
	Committer   *purchase.AttemptCommitter
	DropCache   *purchase.DropCache
	Stores      stores.Factory
	Site        reqctx.Site
}

// Node returns another node of the same site, which uses the Redis at the given URL. With an empty URL, the node is
// like the site after a restart without Redis.
func (a *App) Node(redisURL string) *App {
	return a.newNode(a.T, events.NewBus(), redisURL)
}

// WithRateLimits returns a node that has the default rate limits and the sign-up captcha, which other nodes lack.
func (a *App) WithRateLimits() *App {
	a.throttleRules = limits.DefaultRules()
	return a.Node(a.RedisURL)
}

// WithPaymentProvider returns a node that takes payments through the provider.
func (a *App) WithPaymentProvider(provider sales.PaymentProvider) *App {
	a.payments = provider
	return a.Node(a.RedisURL)
}

// WithLoginProviders returns a node whose members can log in through these providers.
func (a *App) WithLoginProviders(providers ...identity.Provider) *App {
	a.loginProviders = providers
	return a.Node(a.RedisURL)
}

// WithEmptyCaches deletes the site's data from Redis, and returns a new node, which therefore has only what is in SQL.
func (a *App) WithEmptyCaches() *App {
	if a.RedisURL != "" {
		keys, err := a.Stores.ContentStore().Read.Site.KeyAndSecret(a.Ctx)
		a.NoError(err)
		testenv.FlushSite(a.T, keys.Key)
	}
	return a.Node(a.RedisURL)
}

func (s Setup) newNode(t *testing.T, bus *events.Bus, redisURL string) *App {
	state, redis := s.openCachesAndQueues(t, redisURL)
	limiter, err := throttling.New(throttling.Memory{Now: s.Now}, s.throttleRules, throttling.Options{})
	require.NoError(t, err)
	mailServer, err := smtp.ParseServerURL(s.Mailbox.URL)
	require.NoError(t, err)

	node, err := wireNode(overrides{
		Clock:         s.Now,
		Database:      s.Store,
		Bus:           bus,
		Lease:         events.LeaseDuration(deliveryLease),
		Invalidations: s.Invalidations,
		SharedState:   state,
		Index:         s.Index,
		Files:         s.files,
		Mailer:        smtp.New(mailServer, mail.Address{Address: "site@example.com"}),
		Payments:      s.payments,
		Limiter:       limiter,
		CaptchaPolicy: captcha.Policy{IsRequiredForSignUp: s.throttleRules != nil},
		PushPolicy:    SmallPushPolicy,
		Base:          s.Base,
		Config:        s.Config,
		Backlog:       s.Backlog,

		LoginProviders: s.loginProviders,
	})
	require.NoError(t, err)

	return &App{
		Assertions:    require.New(t),
		Services:      node.Application.Services,
		Setup:         s,
		T:             t,
		Ctx:           t.Context(),
		Importer:      node.Importer,
		Committer:     node.Committer,
		DropCache:     node.DropCache,
		Stores:        node.Stores,
		Site:          node.Site,
		Bus:           bus,
		Boards:        state.Boards,
		PurchaseQueue: state.PurchaseQueue,
		RedisURL:      redisURL,
		RedisClient:   redis,
	}
}

// openCachesAndQueues returns caches and queues in the Redis at the URL, and the node then receives other nodes'
// broadcasts until the test ends. With an empty URL, it returns in-process ones and a nil client.
func (s Setup) openCachesAndQueues(t *testing.T, redisURL string) (bootstrap.CachesAndQueues, *redisstore.Client) {
	if redisURL == "" {
		return bootstrap.NewInProcessCachesAndQueues(s.Now), nil
	}

	client := ConnectRedis(t, redisURL, s.Store)
	redisWork := jobs.NewRegistry()
	state := bootstrap.NewRedisCachesAndQueues(client, redisWork)
	RunInBackground(t, func(ctx context.Context) { redisWork.Run(ctx, zap.NewNop()) })
	return state, client
}
