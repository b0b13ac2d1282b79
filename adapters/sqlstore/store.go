// Package sqlstore connects to SQLite or PostgreSQL, and runs transactions. The repositories are in one sub-package
// for each module. A sub-package may read any table, but it alone writes its module's tables. The one exception is
// the site's totals, which this package writes for all modules: see [Session.AddToSiteTotals].
//
// # Writing SQL
//
// One text serves both databases. A [Session] translates it once, and runs it as a prepared statement.
//
//   - A parameter is "?". If a statement uses a value twice, its parameters are written "@name", and its one
//     argument is [NamedArgs]. A string literal must not contain "?" or "@".
//   - "IN (?)" and "IN (@name)" take a list of any length, made by [IntListArg] or [TextListArg].
//   - "IN {1,2}", made by [InIDs], is a list parameter that carries its own argument.
//   - "VALUES ?" takes [ValuesRows].
//   - Row locks are written as in PostgreSQL. SQLite has one writer at a time, so they are left out for it.
//     "FOR NO KEY UPDATE" is the usual lock: it still lets others insert rows that refer to the locked row.
//     "FOR KEY SHARE" only keeps a row from being deleted, and "FOR UPDATE" is for a row that will be deleted.
//   - A LIMIT (see [LimitClause]), and a value in the condition of a partial index, such as state = 'published', are
//     literals. If they were parameters, SQLite would prepare the statement again for each run.
//   - PostgreSQL infers a parameter's type from what it is compared with or assigned to. Elsewhere, use CAST.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/pressly/goose/v3"
	"github.com/uptrace/bun"

	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/ports"
)

// Store is the site's database.
type Store struct {
	// writer and reader are the same pool on PostgreSQL.
	writer *sql.DB
	reader *sql.DB
	// healthCheckPool has one connection, which only Ping uses.
	healthCheckPool *sql.DB

	dialect         dialect
	runWrite        transactor
	migrator        *goose.Provider
	instanceLock    instanceLock
	dispatcher      ports.EventDispatcher
	pageInvalidator cache.PageInvalidator

	// orm scans rows, and formats the statements whose shape varies.
	orm *bun.DB
	// translations has the translated statements, by their source text.
	translations *lru.Cache[string, translation]
	readSession  *Session
}

// NewUnitOfWork returns a unit of work whose transactions use the repositories that newRepos returns.
func NewUnitOfWork[Repos any](store *Store, newRepos func(*Session) Repos) ports.UnitOfWork[Repos] {
	return ports.UnitOfWorkFunc[Repos](func(ctx context.Context, fn func(Repos) error) error {
		return store.update(ctx, func(session *Session) error { return fn(newRepos(session)) })
	})
}

// update calls fn in a transaction, and commits if fn returns nil.
func (s *Store) update(ctx context.Context, fn func(*Session) error) error {
	session := &Session{store: s}
	err := s.runWrite(ctx, func(tx *sql.Tx) error {
		session.conn = tx
		if err := fn(session); err != nil {
			return err
		}
		return session.writeSharedCounts(ctx)
	})
	// Caches are invalidated even after an error, because the commit may have succeeded all the same.
	for _, scope := range session.changedScopes {
		s.pageInvalidator.Invalidate(scope)
	}
	if err != nil {
		return err
	}
	if session.hasDueDeliveries {
		s.dispatcher.WakeRelay()
	}
	return nil
}

// ReadOnlySession returns the session for reading outside a transaction. It is safe for concurrent use.
func (s *Store) ReadOnlySession() *Session {
	return s.readSession
}

// Ping returns an error if the database does not answer. It does not wait for the connections that other work uses.
func (s *Store) Ping(ctx context.Context) error {
	if err := s.healthCheckPool.PingContext(ctx); err != nil {
		// Try again on a new connection. The old one may have been opened before a restart of the database.
		return s.healthCheckPool.PingContext(ctx)
	}
	return nil
}

// Pools returns the connection pools, by name.
func (s *Store) Pools() map[string]*sql.DB {
	if s.reader == s.writer {
		return map[string]*sql.DB{"postgres": s.reader}
	}
	return map[string]*sql.DB{"reader": s.reader, "writer": s.writer}
}

// Close releases the instance lock, and closes all connections.
func (s *Store) Close() error {
	return errors.Join(s.instanceLock.Close(), s.healthCheckPool.Close(), s.reader.Close(), s.writer.Close())
}
