package sqlstore

import (
	"context"
	"errors"
	"strings"

	"github.com/lib/pq"
	"github.com/uptrace/bun"
)

// dialect is all the SQL that differs between the two databases.
type dialect interface {
	// lock ends a SELECT whose rows must not change before the transaction ends.
	lock() string
	// skipLocked is lock for rows that another process may take instead.
	skipLocked() string
	// clashes reports whether err came from the unique index on a column.
	clashes(err error, table, column string) bool
	// freezePosts keeps others from adding posts until the transaction ends.
	freezePosts(ctx context.Context, db bun.IDB) error
	// skipPostIDs makes sure that new posts get ids above last.
	skipPostIDs(ctx context.Context, db bun.IDB, last int64) error
}

// sqliteDialect needs no locks, because a writing transaction is the only one.
type sqliteDialect struct{}

func (sqliteDialect) lock() string                               { return "" }
func (sqliteDialect) skipLocked() string                         { return "" }
func (sqliteDialect) freezePosts(context.Context, bun.IDB) error { return nil }

func (sqliteDialect) clashes(err error, table, column string) bool {
	return err != nil && strings.Contains(err.Error(), "UNIQUE constraint failed: "+table+"."+column)
}

func (sqliteDialect) skipPostIDs(ctx context.Context, db bun.IDB, last int64) error {
	_, err := db.ExecContext(ctx, `
		DELETE FROM sqlite_sequence WHERE name = 'posts';
		INSERT INTO sqlite_sequence (name, seq) VALUES ('posts', ?)`, last)
	return err
}

type postgresDialect struct{}

// The weaker lock lets others insert rows that refer to this one meanwhile.
func (postgresDialect) lock() string       { return " FOR NO KEY UPDATE" }
func (postgresDialect) skipLocked() string { return " FOR NO KEY UPDATE SKIP LOCKED" }

func (postgresDialect) clashes(err error, table, column string) bool {
	refusal, ok := errors.AsType[*pq.Error](err)
	return ok && refusal.Constraint == table+"_"+column
}

func (postgresDialect) freezePosts(ctx context.Context, db bun.IDB) error {
	_, err := db.ExecContext(ctx, "LOCK TABLE posts IN EXCLUSIVE MODE")
	return err
}

func (postgresDialect) skipPostIDs(ctx context.Context, db bun.IDB, last int64) error {
	_, err := db.ExecContext(ctx, "SELECT setval(pg_get_serial_sequence('posts', 'id'), ?)", last)
	return err
}
