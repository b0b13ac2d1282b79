package stores

import (
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/adapters/sqlstore/identitysql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/platformsql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/salessql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/sitesql"
	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/application/site/settings"
)

// IdentityStore returns the identity module's store.
func (f Factory) IdentityStore() identityapp.Store {
	return identityapp.Store{
		UnitOfWork: sqlstore.NewUnitOfWork(f.SQL, f.identityRepos),
		Read:       identityReader(f.SQL.ReadOnlySession()),
	}
}

func identityReader(db *sqlstore.Session) identityapp.Reader {
	return identityapp.Reader{
		Users:          identitysql.UserRepository{DB: db},
		Admins:         identitysql.UserRepository{DB: db},
		Tokens:         identitysql.TokenRepository{DB: db},
		LinkedAccounts: linkedAccountRepository(db),
		KnownAddresses: identitysql.KnownAddressRepository{DB: db},
		ExpiredTokens:  identitysql.TokenRepository{DB: db},
		Groups:         identitysql.GroupRepository{DB: db},
		GroupQueries:   identitysql.GroupQueries{DB: db},
		Actors:         identitysql.UserRepository{DB: db},
		FormerNames:    identitysql.FormerNameRepository{DB: db},
		Merges:         identitysql.AccountMergeRepository{DB: db},

		Site:     sitesql.SiteRepository{DB: db},
		UserData: sqlstore.UserDataStore{DB: db, Modules: moduleSpecs},
	}
}

func (f Factory) identityRepos(db *sqlstore.Session) identityapp.Repos {
	return identityapp.Repos{
		Users:          identitysql.UserRepository{DB: db},
		Admins:         identitysql.UserRepository{DB: db},
		Tokens:         identitysql.TokenRepository{DB: db},
		LinkedAccounts: linkedAccountRepository(db),
		KnownAddresses: identitysql.KnownAddressRepository{DB: db},
		MemberLocks:    identitysql.MemberLocker{DB: db},
		ExpiredTokens:  identitysql.TokenRepository{DB: db},
		Groups:         identitysql.GroupRepository{DB: db},
		GroupMappings:  identitysql.GroupMappingRepository{DB: db},
		GroupLocks:     identitysql.GroupLocker{DB: db},
		FormerNames:    identitysql.FormerNameRepository{DB: db},
		Merges:         identitysql.AccountMergeRepository{DB: db},
		SearchKeys:     identitysql.UserRepository{DB: db},
		TokenUse:       identitysql.TokenRepository{DB: db},
		DirectoryQueue: linkedAccountRepository(db),

		Events:       platformsql.Outbox{DB: db},
		AuditLog:     sitesql.AuditLog{DB: db},
		Settings:     settings.RegistrationLocker{Repository: sitesql.SettingsRepository{DB: db}},
		Uploads:      f.uploadRefRecorder(db),
		PersonalData: sqlstore.UserDataStore{DB: db, Modules: moduleSpecs},
		MergedData:   sqlstore.UserDataStore{DB: db, Modules: moduleSpecs},
		Generations:  sitesql.SiteRepository{DB: db},
	}
}

func linkedAccountRepository(db *sqlstore.Session) identitysql.LinkedAccountRepository {
	return identitysql.LinkedAccountRepository{DB: db, Proofs: salessql.OrderRepository{DB: db}}
}

// memberLocker returns the helper with which other modules check and lock accounts.
func (f Factory) memberLocker(db *sqlstore.Session) members.Locker {
	return members.Locker{
		Users:          identitysql.UserRepository{DB: db},
		Groups:         identitysql.GroupRepository{DB: db},
		LinkedAccounts: linkedAccountRepository(db),
		Locks:          identitysql.MemberLocker{DB: db},
		Settings:       f.Settings,
		Now:            f.Now,
	}
}
