package stores

import (
	"context"

	"github.com/wenji-forum/wenji/adapters/redisstore"
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/adapters/sqlstore/contentsql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/platformsql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/sitesql"
	contentapp "github.com/wenji-forum/wenji/application/content"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/application/site/demo"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/ports"
)

// SiteStore returns the site module's store.
func (f Factory) SiteStore() siteapp.Store {
	return siteapp.Store{
		UnitOfWork: sqlstore.NewUnitOfWork(f.SQL, f.siteRepos),
		Read:       siteReader(f.SQL.ReadOnlySession()),
	}
}

func siteReader(db *sqlstore.Session) siteapp.Reader {
	return siteapp.Reader{
		Settings:    sitesql.SettingsRepository{DB: db},
		Words:       sitesql.FilterWordRepository{DB: db},
		Spaces:      spaceRepository(db),
		AtomIDs:     sitesql.SiteRepository{DB: db},
		AuditLog:    sitesql.AuditLog{DB: db},
		Consistency: sqlstore.ConsistencyChecker{DB: db, Modules: moduleSpecs},
		Outbox:      platformsql.Outbox{DB: db},
		Uploads:     contentsql.UploadRepository{DB: db},
	}
}

func (f Factory) siteRepos(db *sqlstore.Session) siteapp.Repos {
	return siteapp.Repos{
		Settings:    sitesql.SettingsRepository{DB: db},
		Words:       sitesql.FilterWordRepository{DB: db},
		AtomIDs:     sitesql.SiteRepository{DB: db},
		Consistency: sqlstore.ConsistencyChecker{DB: db, Modules: moduleSpecs},
		Outbox:      platformsql.Outbox{DB: db},

		AuditLog: sitesql.AuditLog{DB: db},
		Members:  f.memberLocker(db),
		Uploads:  f.uploadRefRecorder(db),
	}
}

// DemoUnitOfWork returns the unit of work that fills a site with sample content. One transaction covers several
// modules.
func (f Factory) DemoUnitOfWork() ports.UnitOfWork[demo.Tx] {
	return sqlstore.NewUnitOfWork(f.SQL, func(db *sqlstore.Session) demo.Tx {
		return demo.Tx{
			Identity: f.identityRepos(db),
			Content:  contentapp.Store{UnitOfWork: joinTransaction(f.contentRepos(db)), Read: contentReader(db)},
			Social:   socialapp.Store{UnitOfWork: joinTransaction(f.socialRepos(db)), Read: f.socialReader(db)},
			Sales:    f.salesRepos(db),
			Ranking:  f.rankingRepos(db),
			Settings: sitesql.SettingsRepository{DB: db},
			Posts:    contentsql.OverviewQueries{DB: db},
		}
	})
}

// joinTransaction returns a unit of work that starts no transaction. It uses repositories whose transaction is open.
func joinTransaction[Repos any](repos Repos) ports.UnitOfWork[Repos] {
	return ports.UnitOfWorkFunc[Repos](func(_ context.Context, fn func(Repos) error) error { return fn(repos) })
}

// NewBackupStore returns the store that dumps and loads a whole database.
func NewBackupStore(database *sqlstore.Store) siteapp.BackupStore {
	return sitesql.BackupStore{Store: database}
}

// NewSiteStateStoreForRedis returns what the Redis adapter needs of the database.
func NewSiteStateStoreForRedis(database *sqlstore.Store) redisstore.SiteStateStore {
	generations := func(db *sqlstore.Session) ports.CacheGenerationRaiser { return sitesql.SiteRepository{DB: db} }
	return redisstore.SiteStateStore{
		UnitOfWork: sqlstore.NewUnitOfWork(database, generations),
		Read:       sitesql.SiteRepository{DB: database.ReadOnlySession()},
	}
}
