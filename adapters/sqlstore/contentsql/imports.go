package contentsql

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/archive"
)

// FinishedImportCounter stores how many imports have finished. The site module provides it.
type FinishedImportCounter interface {
	// IncrementImportCount adds one to the count.
	IncrementImportCount(ctx context.Context) error
}

type sourceRow struct {
	ID            domain.ID `bun:"id"`
	FirstPostTime string    `bun:"first_post_time"`
	FirstTitle    string    `bun:"first_title"`
	URL           string    `bun:"url"`
	IDOffset      int64     `bun:"id_offset"`
	LastKey       int64     `bun:"last_key"`
}

func (r sourceRow) toSource() archive.Source {
	return archive.Source{
		ID:                 r.ID,
		FirstPostSignature: r.FirstPostTime,
		FirstTitle:         r.FirstTitle,
		URL:                r.URL,
		IDOffset:           r.IDOffset,
		LastKey:            r.LastKey,
	}
}

// ImportRepository stores the sources of imports, and reserves a range of post ids for each.
type ImportRepository struct {
	DB      *sqlstore.Session
	Counter FinishedImportCounter
}

var _ contentapp.ImportRepository = ImportRepository{}

// ListSources implements [contentapp.ImportReader].
func (r ImportRepository) ListSources(ctx context.Context) ([]archive.Source, error) {
	const query = "SELECT id, first_post_time, first_title, url, id_offset, last_key FROM import_sources ORDER BY id"
	return sqlstore.SelectAs(ctx, r.DB, sourceRow.toSource, query)
}

// AddSourceAndReserveIDs implements [contentapp.ImportRepository].
func (r ImportRepository) AddSourceAndReserveIDs(ctx context.Context, source *archive.Source) error {
	offset, err := r.lockPostsAndFindLastID(ctx)
	if err != nil {
		return err
	}
	if err := r.DB.ReserveIDsUpTo(ctx, "posts", offset+source.LastKey); err != nil {
		return err
	}

	id, err := r.DB.InsertReturningID(ctx, "import_sources", sqlstore.ColumnValues{
		"first_post_time": source.FirstPostSignature,
		"first_title":     source.FirstTitle,
		"url":             source.URL,
		"id_offset":       offset,
		"last_key":        source.LastKey,
	})
	if err != nil {
		return fmt.Errorf("insert source: %w", err)
	}
	source.ID = id
	source.IDOffset = offset
	return nil
}

// ExtendIDRange implements [contentapp.ImportRepository].
func (r ImportRepository) ExtendIDRange(ctx context.Context, source *archive.Source, lastKey int64) error {
	lastID, err := r.lockPostsAndFindLastID(ctx)
	if err != nil {
		return err
	}
	isLastRange := lastID <= source.IDOffset+source.LastKey
	isAlreadyReserved := lastKey <= source.LastKey
	if !isLastRange || isAlreadyReserved {
		return nil
	}

	if err := r.DB.ReserveIDsUpTo(ctx, "posts", source.IDOffset+lastKey); err != nil {
		return err
	}
	if err := r.DB.Exec(ctx, "UPDATE import_sources SET last_key = ? WHERE id = ?", lastKey, source.ID); err != nil {
		return fmt.Errorf("update source: %w", err)
	}
	source.LastKey = lastKey
	return nil
}

// lockPostsAndFindLastID returns the highest id that a post has or that a source has reserved. Nobody else can add a
// post until the transaction ends.
func (r ImportRepository) lockPostsAndFindLastID(ctx context.Context) (int64, error) {
	if err := r.DB.LockTable(ctx, "posts"); err != nil {
		return 0, fmt.Errorf("lock posts: %w", err)
	}
	const query = `SELECT COALESCE(MAX(id), 0) FROM (
		SELECT MAX(id) AS id FROM posts UNION ALL SELECT MAX(id_offset + last_key) FROM import_sources) AS taken`
	lastID, err := sqlstore.Get[int64](ctx, r.DB, query)
	if err != nil {
		return 0, fmt.Errorf("find the last post id: %w", err)
	}
	return lastID, nil
}

// SetSourceURL implements [contentapp.ImportRepository].
func (r ImportRepository) SetSourceURL(ctx context.Context, source domain.ID, url string) error {
	return r.DB.Exec(ctx, "UPDATE import_sources SET url = ? WHERE id = ?", url, source)
}

// IncrementImportCount implements [contentapp.ImportRepository].
func (r ImportRepository) IncrementImportCount(ctx context.Context) error {
	return r.Counter.IncrementImportCount(ctx)
}

// ImportCount implements [contentapp.ImportReader].
func (r ImportRepository) ImportCount(ctx context.Context) (int64, error) {
	return sqlstore.Get[int64](ctx, r.DB, "SELECT import_count FROM site")
}

type importedRow struct {
	ID        domain.ID `bun:"id"`
	SourceKey int64     `bun:"source_key"`
}

// FindIDs implements [contentapp.ImportReader].
func (r ImportRepository) FindIDs(
	ctx context.Context, source domain.ID, kind archive.RecordKind, keys []int64,
) (map[int64]domain.ID, error) {
	query := selectImported(kind) + " WHERE t.source_id = ? AND t.source_key IN (?)"
	byKey := func(row importedRow) (int64, domain.ID) { return row.SourceKey, row.ID }
	return sqlstore.SelectMap(ctx, r.DB, byKey, query, source, sqlstore.IntListArg(keys))
}

// selectImported starts a query for imported members, comments or posts, whose table has the alias t. A member who has
// been merged into another has that member's id.
func selectImported(kind archive.RecordKind) string {
	switch kind {
	case archive.KindMembers:
		return `SELECT COALESCE(m.target_id, t.id) AS id, t.source_key
			FROM users t LEFT JOIN account_merges m ON m.source_id = t.id`
	case archive.KindComments:
		return "SELECT t.id, t.source_key FROM comments t"
	default:
		return "SELECT t.id, t.source_key FROM posts t"
	}
}
