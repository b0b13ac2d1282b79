package sqlite

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func TestWhatIsLifted(t *testing.T) {
	for query, want := range map[string]string{
		`SELECT "a 1", t2.b FROM t2 WHERE c IN (7, -8, 0, 1.5) AND d = 'It''s' AND e = 'held'`: `SELECT "a 1", t2.b FROM t2 WHERE c IN (?, -?, 0, 1.5) AND d = ? AND e = 'held' [7 8 It's]`,
		"SELECT 5 FROM (SELECT 6 ORDER BY f(a), 1 LIMIT 2) WHERE b = 3 LIMIT 4":                "SELECT ? FROM (SELECT ? ORDER BY f(a), 1 LIMIT 2) WHERE b = ? LIMIT 4 [5 6 3]",
		"SELECT 1; SELECT 2": " []", "SELECT 1 -- it's": " []", "SELECT X'00'": " []",
	} {
		text, args, _ := lift(query)
		var values []any
		for _, arg := range args {
			values = append(values, arg.Value)
		}
		require.Equal(t, want, fmt.Sprint(text, " ", values))
	}
}

func open(t testing.TB) *sql.DB {
	file, err := Open(t.Context(), filepath.Join(t.TempDir(), "a.db"), func(db *sql.DB) error {
		_, err := db.ExecContext(t.Context(), "CREATE TABLE t (a TEXT)")
		return err
	})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, file.Close()) })
	return file.Writer
}

func FuzzValuesComeBackAsTheyWere(f *testing.F) {
	db := open(f)
	for _, seed := range []string{"", "'", "a'; --", `"? 1`, "数据库", "word"} {
		f.Add(seed, int64(-1<<63))
	}
	f.Fuzz(func(t *testing.T, text string, n int64) {
		if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
			t.Skip("it is refused at the edge")
		}
		var gotText string
		var gotN int64
		require.NoError(t, db.QueryRowContext(t.Context(), fmt.Sprintf("SELECT '%s', %d", strings.ReplaceAll(text, "'", "''"), n)).Scan(&gotText, &gotN))
		require.Equal(t, []any{text, n}, []any{gotText, gotN})
	})
}

func TestNothingIsWrittenAfterSQLiteHasEndedATransaction(t *testing.T) {
	db, ctx := open(t), t.Context()
	_, err := db.ExecContext(ctx, "PRAGMA max_page_count = 4")
	require.NoError(t, err)
	tx, err := db.BeginTx(ctx, nil)
	require.NoError(t, err)
	for _, value := range []string{"zeroblob(100000)", "'A'"} {
		_, err = tx.ExecContext(ctx, "INSERT INTO t VALUES ("+value+")")
		require.ErrorContains(t, err, "full")
	}
	require.Error(t, tx.Commit())
	require.ErrorIs(t, db.QueryRowContext(ctx, "SELECT a FROM t").Scan(new(string)), sql.ErrNoRows)
}
