// Package fts is the embedded search engine: SQLite's FTS5, in a file of its
// own, fed with the terms of our analyser.
package fts

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/wenji-forum/wenji/adapters/sqlite"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/terms"
)

// The words table keeps no text. Its tokenizer only splits at spaces, since
// what it is given has been cut into terms already.
const schema = `
CREATE TABLE IF NOT EXISTS owner (name TEXT NOT NULL, filled INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS documents (id INTEGER PRIMARY KEY, topic_id INTEGER NOT NULL, version INTEGER NOT NULL);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(
	title, title_pairs, body, body_pairs,
	content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#.'"
)`

// Index implements [content.Index]. Several processes may share its file.
type Index struct {
	file sqlite.File
}

// Open opens or makes the index at path.
func Open(ctx context.Context, path string) (*Index, error) {
	file, err := sqlite.Open(ctx, path, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, schema)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Index{file}, nil
}

// Close closes the file.
func (x *Index) Close() error { return x.file.Close() }

// Put implements [content.Index].
func (x *Index) Put(ctx context.Context, docs ...content.Document) error {
	// Analysing first keeps the file's one write lock free for other processes meanwhile.
	rows := make([][]any, len(docs))
	for i, doc := range docs {
		title, titlePairs := columns(doc.Title)
		body, bodyPairs := columns(doc.Body)
		rows[i] = []any{doc.ID, title, titlePairs, body, bodyPairs}
	}
	return x.write(ctx, func(tx *sql.Tx) error {
		for i, doc := range docs {
			if err := put(ctx, tx, doc, rows[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

func put(ctx context.Context, tx *sql.Tx, doc content.Document, row []any) error {
	// A removed post keeps its row here, to turn away older versions.
	current, err := tx.ExecContext(ctx, `
		INSERT INTO documents (id, topic_id, version) VALUES (?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET topic_id = excluded.topic_id, version = excluded.version
		WHERE excluded.version >= version`,
		doc.ID, doc.TopicID, doc.Version)
	if err != nil {
		return err
	}
	if n, err := current.RowsAffected(); n == 0 {
		return err
	}
	if doc.Title == "" && doc.Body == "" {
		_, err = tx.ExecContext(ctx, "DELETE FROM words WHERE rowid = ?", doc.ID)
		return err
	}
	_, err = tx.ExecContext(ctx, "INSERT OR REPLACE INTO words (rowid, title, title_pairs, body, body_pairs) VALUES (?, ?, ?, ?, ?)", row...)
	return err
}

// columns keeps pairs apart from the other terms, so that they can weigh less.
func columns(text string) (singles, pairs string) {
	var s, p strings.Builder
	for _, term := range terms.Of(text) {
		column := &s
		if term.Kind == terms.Pair {
			column = &p
		}
		column.WriteString(term.Text)
		column.WriteByte(' ')
	}
	return s.String(), p.String()
}

// Claim implements [content.Index].
func (x *Index) Claim(ctx context.Context, owner string) (filled int64, err error) {
	err = x.write(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, "SELECT filled FROM owner WHERE name = ?", owner).Scan(&filled)
		if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		_, err = tx.ExecContext(ctx, `
			DELETE FROM owner; DELETE FROM documents; INSERT INTO words (words) VALUES ('delete-all');
			INSERT INTO owner (name, filled) VALUES (?, 0)`, owner)
		return err
	})
	return filled, err
}

// MarkFilled implements [content.Index].
func (x *Index) MarkFilled(ctx context.Context, edition int64) error {
	_, err := x.file.Writer.ExecContext(ctx, "UPDATE owner SET filled = MAX(filled, ?)", edition)
	return err
}

func (x *Index) write(ctx context.Context, fn func(*sql.Tx) error) error {
	tx, err := x.file.Writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := fn(tx); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}
