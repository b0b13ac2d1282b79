package stores

import (
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/adapters/sqlstore/contentsql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/identitysql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/rankingsql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/sitesql"
	rankingapp "github.com/wenji-forum/wenji/application/ranking"
	"github.com/wenji-forum/wenji/application/ranking/points"
)

// RankingStore returns the ranking module's store.
func (f Factory) RankingStore() rankingapp.Store {
	return rankingapp.Store{
		UnitOfWork: sqlstore.NewUnitOfWork(f.SQL, f.rankingRepos),
		Read:       rankingReader(f.SQL.ReadOnlySession()),
	}
}

func rankingReader(db *sqlstore.Session) rankingapp.Reader {
	return rankingapp.Reader{
		Ledger:      rankingsql.LedgerQueries{DB: db},
		RewardRules: ledgerRepository(db),
		Heat:        heatRepository(db),
		Activity:    rankingsql.ActiveMemberRepository{DB: db},
		Posts:       rankingsql.PostCounter{DB: db},

		Site:    sitesql.SiteRepository{DB: db},
		Users:   identitysql.UserRepository{DB: db},
		Members: identitysql.MemberListQueries{DB: db},
	}
}

func (f Factory) rankingRepos(db *sqlstore.Session) rankingapp.Repos {
	return rankingapp.Repos{
		Ledger:   ledgerRepository(db),
		Heat:     heatRepository(db),
		Activity: rankingsql.ActiveMemberRepository{DB: db},

		AuditLog:     sitesql.AuditLog{DB: db},
		Members:      f.memberLocker(db),
		Users:        identitysql.UserRepository{DB: db},
		UploadRefs:   f.uploadRefRecorder(db),
		SettingsLock: sitesql.SettingsRepository{DB: db},
	}
}

func ledgerRepository(db *sqlstore.Session) rankingsql.Ledger {
	return rankingsql.Ledger{
		DB:       db,
		Balances: identitysql.UserRepository{DB: db},
		Rules:    sitesql.SiteRepository{DB: db},
	}
}

func ledgerMerger(db *sqlstore.Session) rankingsql.LedgerMerger {
	return rankingsql.LedgerMerger{DB: db, Balances: identitysql.UserRepository{DB: db}}
}

func heatRepository(db *sqlstore.Session) rankingsql.HeatRepository {
	return rankingsql.HeatRepository{DB: db, Views: contentsql.PostRepository{DB: db}}
}

// pointsRecorder returns the helper with which other modules record what members earn and spend.
func (f Factory) pointsRecorder(db *sqlstore.Session) points.Recorder {
	return points.Recorder{Ledger: ledgerRepository(db), Heat: heatRepository(db), Settings: f.Settings}
}
