package fts

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
)

// tableWriter writes to one set of tables.
type tableWriter struct {
	db     *sql.DB
	tables tableSet
}

// Put implements [fulltext.IndexWriter]. It skips a part whose text is stored already, so a vote is cheap to index.
func (w tableWriter) Put(ctx context.Context, batch fulltext.Batch) error {
	return inTransaction(ctx, w.db, func(tx *sql.Tx) error {
		state, err := loadState(ctx, tx, w.tables)
		if err != nil {
			return err
		}
		state.change++

		write := &batchWrite{
			tx:           tx,
			tables:       w.tables,
			state:        state,
			pendingWords: map[ordinal]*wordsRow{},
			spellings:    map[string]bool{},
		}
		return write.put(ctx, batch)
	})
}

// wordsRow is a part's row in the inverted index. Each column has terms with spaces between them.
type wordsRow struct {
	title        string
	body         string
	titleBigrams string
	bodyBigrams  string
	// variants has all the other terms, whose order does not matter.
	variants string
}

func newWordsRow(terms fulltext.PartTerms) *wordsRow {
	variants := slices.Concat(
		terms.Title.Variants, terms.Title.Subwords, terms.Body.Variants, terms.Body.Subwords, terms.Links)
	slices.Sort(variants)
	return &wordsRow{
		title:        strings.Join(terms.Title.Unigrams, " "),
		body:         strings.Join(terms.Body.Unigrams, " "),
		titleBigrams: strings.Join(terms.Title.Bigrams, " "),
		bodyBigrams:  strings.Join(terms.Body.Bigrams, " "),
		variants:     strings.Join(slices.Compact(variants), " "),
	}
}

// batchWrite is the transaction of one call of Put.
type batchWrite struct {
	tx     *sql.Tx
	tables tableSet
	state  indexState
	// pendingWords holds the changes to the inverted index. A nil row means that the part is to be deleted.
	pendingWords map[ordinal]*wordsRow
	// spellings holds the words of the new parts.
	spellings map[string]bool
}

func (w *batchWrite) exec(ctx context.Context, statement string, args ...any) error {
	_, err := w.tx.ExecContext(ctx, w.tables.expand(statement), args...)
	return err
}

func (w *batchWrite) put(ctx context.Context, batch fulltext.Batch) error {
	for _, topic := range batch.Topics {
		if err := w.putTopic(ctx, topic); err != nil {
			return fmt.Errorf("index topic %d: %w", topic.ID, err)
		}
	}
	for _, part := range batch.Parts {
		if err := w.putPart(ctx, part); err != nil {
			return fmt.Errorf("index a part of topic %d: %w", part.TopicID, err)
		}
	}
	if err := w.flushSpellings(ctx); err != nil {
		return fmt.Errorf("store spellings: %w", err)
	}

	if w.state.recentPostings > maxRecentPostings {
		if err := precomputeRecentParts(ctx, w.tx, w.tables, &w.state); err != nil {
			return err
		}
	}
	if err := saveState(ctx, w.tx, w.tables, w.state); err != nil {
		return err
	}
	return w.flushWords(ctx)
}

// putTopic saves a topic's row, unless a newer version is stored.
func (w *batchWrite) putTopic(ctx context.Context, topic fulltext.Topic) error {
	const statement = `INSERT OR REPLACE INTO $_topics
			(id, version, change, kind, created, score, boost, unanswered, solved, tags, space_id)
		SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11
		WHERE NOT EXISTS (SELECT 1 FROM $_topics WHERE id = ?1 AND version > ?2)`
	return w.exec(ctx, statement,
		topic.ID, topic.Version, w.state.change, topic.Kind, topic.CreatedAt.UnixMicro(),
		topic.Score, topic.Boost(), topic.IsUnanswered, topic.IsSolved, encodeTags(topic.Tags...), topic.SpaceID)
}

// putPart stores a part, unless a newer version is stored.
func (w *batchWrite) putPart(ctx context.Context, part fulltext.Part) error {
	var (
		stored        ordinal
		storedVersion int64
		storedHash    int64
	)
	const query = "SELECT ordinal, version, text_hash FROM $_parts WHERE post_id = ? AND comment_id = ?"
	row := w.tx.QueryRowContext(ctx, w.tables.expand(query), part.PostID, part.CommentID)
	err := row.Scan(&stored, &storedVersion, &storedHash)
	if errors.Is(err, sql.ErrNoRows) {
		return w.insertPart(ctx, part)
	}
	if err != nil {
		return fmt.Errorf("load the stored version: %w", err)
	}

	if storedVersion > part.Version {
		return nil
	}
	if storedHash == hashText(part) {
		return w.exec(ctx, "UPDATE $_parts SET version = ? WHERE ordinal = ?", part.Version, stored)
	}
	if err := w.deletePart(ctx, stored); err != nil {
		return err
	}
	return w.insertPart(ctx, part)
}

// hashText returns a hash of all that is indexed of a part.
func hashText(part fulltext.Part) int64 {
	text := fmt.Sprintln(part.IsPublished, part.AuthorID, part.Tags, part.Links, len(part.Title), part.Title, part.Body)
	return int64(xxhash.Sum64String(text))
}

func (w *batchWrite) insertPart(ctx context.Context, part fulltext.Part) error {
	var topicID domain.ID
	if part.IsPublished {
		topicID = part.TopicID
	}
	const insertRow = `INSERT INTO $_parts (change, topic_id, post_id, comment_id, author_id, version, text_hash)
		VALUES (?, ?, ?, ?, ?, ?, ?)`
	result, err := w.tx.ExecContext(ctx, w.tables.expand(insertRow),
		w.state.change, topicID, part.PostID, part.CommentID, part.AuthorID, part.Version, hashText(part))
	if err != nil {
		return fmt.Errorf("insert part: %w", err)
	}
	inserted, err := result.LastInsertId()
	if err != nil {
		return fmt.Errorf("read the part's ordinal: %w", err)
	}
	if !part.IsPublished {
		return nil
	}
	return w.insertTerms(ctx, ordinal(inserted), part.Terms())
}

func (w *batchWrite) insertTerms(ctx context.Context, part ordinal, terms fulltext.PartTerms) error {
	impacts := newTermImpacts(terms)
	if err := w.exec(ctx, "INSERT INTO $_impacts (ordinal, terms) VALUES (?, ?)", part, []byte(impacts)); err != nil {
		return fmt.Errorf("insert impacts: %w", err)
	}
	w.state.recentPostings += impacts.count()

	w.pendingWords[part] = newWordsRow(terms)
	for _, word := range terms.Spellings {
		w.spellings[word] = true
	}
	return nil
}

// deletePart retires an ordinal. The precomputed lists keep it until they are next optimized, and searches skip it.
func (w *batchWrite) deletePart(ctx context.Context, part ordinal) error {
	w.pendingWords[part] = nil

	const retire = `UPDATE $_parts
		SET change = ?, topic_id = 0,
			post_id = NULL, comment_id = NULL, author_id = NULL, version = NULL, text_hash = NULL
		WHERE ordinal = ?`
	if err := w.exec(ctx, retire, w.state.change, part); err != nil {
		return fmt.Errorf("retire part: %w", err)
	}
	if err := w.exec(ctx, "DELETE FROM $_impacts WHERE ordinal = ?", part); err != nil {
		return fmt.Errorf("delete impacts: %w", err)
	}
	return nil
}

func (w *batchWrite) flushSpellings(ctx context.Context) error {
	if len(w.spellings) == 0 {
		return nil
	}
	// The words have only letters, so they need no escaping.
	words := `["` + strings.Join(slices.Sorted(maps.Keys(w.spellings)), `","`) + `"]`
	return w.exec(ctx, "INSERT OR IGNORE INTO $_spellings (word) SELECT value FROM json_each(?)", words)
}

// flushWords writes all changes to the inverted index together, in the order of their ordinals. That is faster, because
// FTS5 writes a new segment to the file whenever an ID is not above the previous ID, or another statement runs between
// two writes.
func (w *batchWrite) flushWords(ctx context.Context) error {
	for _, part := range slices.Sorted(maps.Keys(w.pendingWords)) {
		if err := w.writeWords(ctx, part, w.pendingWords[part]); err != nil {
			return fmt.Errorf("write to the inverted index: %w", err)
		}
	}
	return nil
}

func (w *batchWrite) writeWords(ctx context.Context, part ordinal, row *wordsRow) error {
	if row == nil {
		return w.exec(ctx, "DELETE FROM $_words WHERE rowid = ?", part)
	}
	const statement = `INSERT INTO $_words (rowid, title, body, title_bigrams, body_bigrams, variants)
		VALUES (?, ?, ?, ?, ?, ?)`
	return w.exec(ctx, statement, part, row.title, row.body, row.titleBigrams, row.bodyBigrams, row.variants)
}
