package bootstrap

import (
	"context"
	"fmt"
	"time"

	"github.com/google/wire"

	"github.com/wenji-forum/wenji/adapters/smtp"
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/platform/jobs"
	rankingapp "github.com/wenji-forum/wenji/application/ranking"
	salesapp "github.com/wenji-forum/wenji/application/sales"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/application/site/atom"
	"github.com/wenji-forum/wenji/application/site/audit"
	"github.com/wenji-forum/wenji/application/site/demo"
	"github.com/wenji-forum/wenji/application/site/health"
	"github.com/wenji-forum/wenji/application/site/maintenance"
	"github.com/wenji-forum/wenji/application/site/settings"
	"github.com/wenji-forum/wenji/application/site/wordlist"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/bootstrap/config"
	"github.com/wenji-forum/wenji/bootstrap/stores"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/urls"
)

// SiteWireSet builds the site module. It also gives every other module its view of the site's settings and addresses.
var SiteWireSet = wire.NewSet(
	ProvideSiteStore,
	ProvideDemoUnitOfWork,

	settings.New,
	settings.NewLoader,
	wire.Bind(new(contentapp.SettingsRefresher), new(*settings.Loader)),
	settings.NewTxRunner,
	wordlist.New,
	atom.New,
	audit.New,
	maintenance.New,
	health.New,
	demo.New,
	wire.Struct(new(demo.Adapters), "*"),
	wire.Struct(new(SiteModule), "*"),

	settings.NewCurrent,
	ProvideNextHourFunc,
	wire.Bind(new(limits.Settings), new(*settings.Current)),
	wire.Bind(new(identityapp.Settings), new(*settings.Current)),
	wire.Bind(new(contentapp.Settings), new(*settings.Current)),
	wire.Bind(new(rankingapp.Settings), new(*settings.Current)),
	wire.Bind(new(salesapp.Settings), new(*settings.Current)),
	wire.Bind(new(socialapp.Settings), new(*settings.Current)),
	wire.Bind(new(urls.AccessPolicySource), new(*settings.Current)),

	urls.New,
	wire.Bind(new(identityapp.URLs), new(urls.Builder)),
	wire.Bind(new(contentapp.URLs), new(urls.Builder)),
	wire.Bind(new(salesapp.URLs), new(urls.Builder)),
	wire.Bind(new(socialapp.URLs), new(urls.Builder)),
	wire.Bind(new(siteapp.URLs), new(urls.Builder)),
	wire.Struct(new(reqctx.Site), "*"),
)

// SiteModule holds the site services that register periodic jobs.
type SiteModule struct {
	SettingsLoader *settings.Loader
}

func (m SiteModule) register(r ModuleRegistries) {
	m.SettingsLoader.RegisterJobs(r.Jobs)
}

// ProvideSiteStore gives wire the site module's store.
func ProvideSiteStore(factory stores.Factory) siteapp.Store {
	return factory.SiteStore()
}

// ProvideDemoUnitOfWork gives wire the unit of work that adds the sample content.
func ProvideDemoUnitOfWork(factory stores.Factory) ports.UnitOfWork[demo.Tx] {
	return factory.DemoUnitOfWork()
}

// ProvideNextHourFunc gives the scheduler a function that returns the next time at which an hour of the day begins,
// in the site's time zone. The function reads the zone on each call, because admins can change it.
func ProvideNextHourFunc(current *settings.Current) jobs.NextTimeAtHourFunc {
	return func(hour int, after time.Time) time.Time {
		return current.Calendar().NextStartOfHour(hour, after)
	}
}

// siteAdapterSet gives the site module what the operator has configured.
var siteAdapterSet = wire.NewSet(
	wire.FieldsOf(new(*config.Config), "Site"),
	provideBaseURL,
	provideHealthProbes,
)

func provideBaseURL(cfg *config.Config) urls.BaseURL {
	return cfg.BaseURL()
}

// provideHealthProbes returns a probe for each service that the site is configured to use.
func provideHealthProbes(
	cfg *config.Config,
	database *sqlstore.Store,
	store contentapp.Store,
	index fulltext.Index,
) []health.Probe {
	probes := []health.Probe{
		databaseProbe(cfg, database),
		{Name: "search", Check: index.DescribeEngine},
	}
	if cfg.Redis != nil {
		probes = append(probes, redisProbe(cfg, store.Read.Site))
	}
	if cfg.S3 != nil {
		probes = append(probes, health.Probe{Name: "uploads", Check: cfg.S3.Ping})
	}
	if cfg.SMTP != nil {
		probes = append(probes, health.Probe{Name: "mail", Check: smtp.New(cfg.SMTP, *cfg.MailFrom).Ping})
	}
	return probes
}

func databaseProbe(cfg *config.Config, database *sqlstore.Store) health.Probe {
	product := "SQLite"
	if cfg.DatabaseURL != "" {
		product = "PostgreSQL"
	}
	return health.Probe{Name: "database", Check: func(ctx context.Context) (string, error) {
		if err := database.Ping(ctx); err != nil {
			return "", err
		}
		return product, nil
	}}
}

// redisProbe checks that Redis lets this site use its keys. Their prefix comes from the site's key, in the database.
func redisProbe(cfg *config.Config, site ports.SiteStateReader) health.Probe {
	return health.Probe{Name: "redis", Check: func(ctx context.Context) (string, error) {
		keys, err := site.KeyAndSecret(ctx)
		if err != nil {
			return "", fmt.Errorf("read the site's key: %w", err)
		}
		if err := cfg.Redis.CheckAccess(ctx, keys.Key); err != nil {
			return "", err
		}
		return "Redis", nil
	}}
}
