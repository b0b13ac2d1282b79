package stores

import (
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/adapters/sqlstore/contentsql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/identitysql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/platformsql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/salessql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/sitesql"
	salesapp "github.com/wenji-forum/wenji/application/sales"
)

// SalesStore returns the sales module's store.
func (f Factory) SalesStore() salesapp.Store {
	return salesapp.Store{
		UnitOfWork: sqlstore.NewUnitOfWork(f.SQL, f.salesRepos),
		Read:       salesReader(f.SQL.ReadOnlySession()),
	}
}

func salesReader(db *sqlstore.Session) salesapp.Reader {
	return salesapp.Reader{
		Drops:   salessql.DropRepository{DB: db},
		Orders:  salessql.OrderRepository{DB: db},
		Queries: salessql.SalesQueries{DB: db},

		Site:    sitesql.SiteRepository{DB: db},
		Users:   identitysql.UserRepository{DB: db},
		Uploads: contentsql.UploadRepository{DB: db},
		Groups:  identitysql.GroupRepository{DB: db},
	}
}

func (f Factory) salesRepos(db *sqlstore.Session) salesapp.Repos {
	return salesapp.Repos{
		Drops:   salessql.DropRepository{DB: db},
		Orders:  salessql.OrderRepository{DB: db},
		Queries: salessql.SalesQueries{DB: db},

		Events:     platformsql.Outbox{DB: db},
		AuditLog:   sitesql.AuditLog{DB: db},
		Members:    f.memberLocker(db),
		Points:     f.pointsRecorder(db),
		UploadRefs: f.uploadRefRecorder(db),
	}
}
