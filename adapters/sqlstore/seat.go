package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"hash/crc32"

	"github.com/gofrs/flock"
)

// ErrSecondServer refuses a process that cannot run beside a server that is using the database.
var ErrSecondServer = errors.New("another wenji server is using this database")

// Occupy makes this process the database's one server or, on PostgreSQL, one of several that all name the same
// shared services. That lasts until the store is closed or the process dies. A restart of PostgreSQL
// frees the place, so a server calls this again every few seconds, though never twice at once.
func (s *Store) Occupy(ctx context.Context, services string) error { return s.seat.take(ctx, services) }

type seat interface {
	take(ctx context.Context, services string) error
	Close() error
}

type fileSeat struct{ *flock.Flock }

func (f fileSeat) take(context.Context, string) error {
	if got, err := f.TryLock(); !got {
		return cmp.Or(err, ErrSecondServer)
	}
	return nil
}

const serverLock = 0x77656e6a // "wenj"

// advisorySeat is a lock that lasts as long as the connection that took it.
type advisorySeat struct {
	pool    *sql.DB
	conn    *sql.Conn
	backend int
}

func (a *advisorySeat) take(ctx context.Context, services string) error {
	if a.conn != nil && a.conn.PingContext(ctx) == nil {
		return nil
	}
	_ = a.Close() // it has failed already
	conn, err := a.pool.Conn(ctx)
	if err != nil {
		return err
	}
	// After a fault in the network, our last connection may still hold the lock for a while.
	var got, stillOurs bool
	var backend int
	err = conn.QueryRowContext(ctx, `SELECT CASE WHEN $3 THEN pg_try_advisory_lock_shared($1) ELSE pg_try_advisory_lock($1) END, pg_backend_pid(),
		EXISTS (SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objid::bigint = $1 AND pid = $2)`,
		serverLock, a.backend, services != "").Scan(&got, &backend, &stillOurs)
	if got {
		a.conn, a.backend = conn, backend
		if err := a.agree(ctx, services); err != nil {
			return errors.Join(err, a.Close())
		}
		return nil
	} else if err == nil && !stillOurs {
		err = ErrSecondServer
	}
	return errors.Join(err, conn.Close())
}

// agree shows what this server shares by a second lock, and looks for any that shows something else.
func (a *advisorySeat) agree(ctx context.Context, services string) error {
	sum, differs := crc32.ChecksumIEEE([]byte(services))>>1, false
	_, err := a.conn.ExecContext(ctx, "SELECT pg_advisory_lock_shared(1, $1)", sum)
	if err == nil {
		err = a.conn.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database
			WHERE locktype = 'advisory' AND datname = current_database() AND classid = 1 AND objsubid = 2 AND objid::bigint <> $1)`, sum).Scan(&differs)
	}
	if differs {
		return ErrSecondServer
	}
	return err
}

// Close frees the lock before it returns, which closing the pool alone would not.
func (a *advisorySeat) Close() error {
	if a.conn == nil {
		return nil
	}
	conn := a.conn
	a.conn = nil
	_, _ = conn.ExecContext(context.Background(), "SELECT pg_advisory_unlock_all()") // a lost connection has no lock
	_ = conn.Close()
	return nil
}
