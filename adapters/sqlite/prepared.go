package sqlite

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"strings"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// keptStatements is how many each connection keeps prepared.
const keptStatements = 100

// connector opens connections that keep their statements. Parsing one costs more than running it, and bun writes values into the text.
type connector struct {
	source string
	// steady connections finish a step whose caller has left. Breaking it off would undo its whole transaction, and being ready to takes a goroutine.
	steady bool
}

func (connector) Driver() driver.Driver { return &sqlite.Driver{} }

func (c connector) Connect(context.Context) (driver.Conn, error) {
	plain, err := c.Driver().Open(c.source)
	if err != nil {
		return nil, err
	}
	kept, err := simplelru.NewLRU[string, statement](keptStatements, nil)
	return &conn{plainConn: plain.(plainConn), kept: kept, steady: c.steady}, err
}

type (
	plainConn interface {
		driver.Conn
		driver.ConnBeginTx
		driver.ExecerContext
		driver.QueryerContext
		driver.Pinger
		driver.SessionResetter
		driver.Validator
	}
	statement interface {
		driver.Stmt
		driver.StmtExecContext
		driver.StmtQueryContext
	}
	plainRows interface {
		driver.RowsColumnTypeScanType
		driver.RowsColumnTypeDatabaseTypeName
	}
)

type conn struct {
	plainConn
	// kept lacks those that are in use.
	kept   *simplelru.LRU[string, statement]
	steady bool
	// lost is why SQLite may have ended the open transaction. Later statements would each commit by themselves.
	lost error
	open bool
}

func (c *conn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := c.plainConn.BeginTx(ctx, options)
	c.open = err == nil
	return transaction{tx, c}, err
}

type transaction struct {
	driver.Tx
	conn *conn
}

func (t transaction) Commit() error {
	if lost := t.conn.lost; lost != nil {
		return errors.Join(lost, t.Rollback())
	}
	t.conn.open = false
	return t.Tx.Commit()
}

func (t transaction) Rollback() error {
	t.conn.open, t.conn.lost = false, nil
	return t.Tx.Rollback()
}

func (c *conn) watch(err error) error {
	if e, ok := errors.AsType[*sqlite.Error](err); ok && c.open && e.Code()&0xff != sqlite3.SQLITE_CONSTRAINT && e.Code()&0xff != sqlite3.SQLITE_ERROR {
		c.lost = err
	}
	return err
}

// use is one run of a statement. It has none for a text that is not worth keeping.
type use struct {
	statement
	ctx  context.Context
	text string
	args []driver.NamedValue
}

func (c *conn) take(ctx context.Context, query string, args []driver.NamedValue) (u use, err error) {
	if err := errors.Join(c.lost, ctx.Err()); err != nil {
		return u, err
	} else if u = (use{ctx: ctx, text: query, args: args}); c.steady {
		u.ctx = context.WithoutCancel(ctx)
	}
	verb, _, _ := strings.Cut(strings.TrimSpace(query), " ")
	ok := verb == "SELECT" || verb == "INSERT" || verb == "UPDATE" || verb == "DELETE"
	if ok && len(args) == 0 {
		u.text, u.args, ok = lift(query)
	}
	if !ok || strings.Contains(u.text, ";") {
		return u, nil
	} else if u.statement, ok = c.kept.Peek(u.text); ok {
		c.kept.Remove(u.text)
		return u, nil
	}
	prepared, err := c.Prepare(u.text)
	u.statement, _ = prepared.(statement)
	return u, err
}

func (c *conn) keep(u use) error {
	if c.kept.Contains(u.text) {
		return u.Close()
	} else if c.kept.Len() == keptStatements {
		_, oldest, _ := c.kept.RemoveOldest()
		defer oldest.Close()
	}
	c.kept.Add(u.text, u.statement)
	return nil
}

func (c *conn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (result driver.Result, err error) {
	u, err := c.take(ctx, query, args)
	if err != nil {
		return nil, err
	} else if u.statement == nil {
		result, err = c.plainConn.ExecContext(u.ctx, query, args)
		return result, c.watch(err)
	}
	result, err = u.ExecContext(u.ctx, u.args)
	return result, cmp.Or(c.watch(err), c.keep(u))
}

func (c *conn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	u, err := c.take(ctx, query, args)
	if err != nil {
		return nil, err
	} else if u.statement == nil {
		plain, err := c.plainConn.QueryContext(u.ctx, query, args)
		return plain, c.watch(err)
	}
	plain, err := u.QueryContext(u.ctx, u.args)
	if err != nil {
		return nil, cmp.Or(c.watch(err), c.keep(u))
	}
	return rows{plain.(plainRows), c, u}, nil
}

type rows struct {
	plainRows
	conn *conn
	use  use
}

func (r rows) Close() error { return cmp.Or(r.conn.watch(r.plainRows.Close()), r.conn.keep(r.use)) }

func (c *conn) Close() error {
	for _, kept := range c.kept.Values() {
		_ = kept.Close() // it only repeats its last error
	}
	return c.plainConn.Close()
}
