package contentsql

import (
	"context"
	"errors"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// TagFollowerMover moves a tag's followers when the tag is merged into another. The social module provides it.
type TagFollowerMover interface {
	// LockTagFollowers locks the accounts of a tag's followers, as a follow or an unfollow would.
	LockTagFollowers(ctx context.Context, tag domain.ID) error
	// MoveTagFollowers makes the locked followers of one tag follow another instead.
	MoveTagFollowers(ctx context.Context, from, to domain.ID) error
}

// tagSummaryColumns are the columns of a tag, with the alias t, apart from its description.
const tagSummaryColumns = `id, name, post_count, excerpt,
	EXISTS (SELECT 1 FROM space_tags WHERE tag = t.name) AS used_in_spaces`

type tagRow struct {
	ID              domain.ID `bun:"id"`
	Name            string    `bun:"name"`
	PostCount       int       `bun:"post_count"`
	IsUsedInSpaces  bool      `bun:"used_in_spaces"`
	SourceID        domain.ID `bun:"source_id"`
	Excerpt         string    `bun:"excerpt"`
	Description     string    `bun:"description"`
	DescriptionHTML string    `bun:"description_html"`
}

func (r tagRow) toTag() content.Tag {
	return content.Tag{
		ID:              r.ID,
		Name:            r.Name,
		Description:     r.Description,
		DescriptionHTML: r.DescriptionHTML,
		Excerpt:         r.Excerpt,
		PostCount:       r.PostCount,
		SourceID:        r.SourceID,
	}
}

// TagRepository stores tags. A tag that has been renamed or merged keeps its row, with its new name as the successor.
type TagRepository struct {
	DB      *sqlstore.Session
	Follows TagFollowerMover
}

var (
	_ content.TagRepository           = TagRepository{}
	_ content.PendingTagRenameQueries = TagRepository{}
	_ content.TagNameLocker           = TagRepository{}
)

// allTagNamesKey is the only key in its classes of locks, because one lock covers the names of all tags.
const allTagNamesKey = 0

// LockTagNamesShared implements [content.TagNameLocker].
func (r TagRepository) LockTagNamesShared(ctx context.Context) error {
	return r.DB.AdvisoryLockShared(ctx, sqlstore.LockClassTagNames, allTagNamesKey)
}

// LockTagNamesExclusive implements [content.TagNameLocker].
func (r TagRepository) LockTagNamesExclusive(ctx context.Context) error {
	return r.DB.AdvisoryLockExclusive(ctx, sqlstore.LockClassTagNames, allTagNamesKey)
}

// LockTagCreation implements [content.TagNameLocker].
func (r TagRepository) LockTagCreation(ctx context.Context) error {
	return r.DB.AdvisoryLockExclusive(ctx, sqlstore.LockClassTagCreation, allTagNamesKey)
}

// Get implements [content.TagReader].
func (r TagRepository) Get(ctx context.Context, name string) (content.Tag, error) {
	tag, err := r.getByStoredName(ctx, name)
	if !errors.Is(err, domain.ErrNotFound) {
		return tag, err
	}

	currentName, err := r.currentNameOfVariant(ctx, name)
	if err != nil {
		return content.Tag{}, err
	}
	return r.getByStoredName(ctx, currentName)
}

// getByStoredName returns the tag that has exactly this current or former name, or [domain.ErrNotFound].
func (r TagRepository) getByStoredName(ctx context.Context, name string) (content.Tag, error) {
	const query = "SELECT " + tagSummaryColumns + `, source_id, description, description_html FROM tags t
		WHERE name = (SELECT COALESCE(successor, name) FROM tags WHERE name = ?)`
	row, err := sqlstore.Get[tagRow](ctx, r.DB, query, name)
	if err != nil {
		return content.Tag{}, err
	}
	tags, err := toTagsWithSpaceCounts(ctx, r.DB, []tagRow{row})
	if err != nil {
		return content.Tag{}, err
	}
	return tags[0], nil
}

// GetMany implements [content.TagReader].
func (r TagRepository) GetMany(ctx context.Context, ids []domain.ID) (map[domain.ID]content.Tag, error) {
	const query = "SELECT " + tagSummaryColumns + " FROM tags t WHERE id IN (?)"
	rows, err := sqlstore.Select[tagRow](ctx, r.DB, query, sqlstore.IntListArg(ids))
	if err != nil {
		return nil, err
	}
	tags, err := toTagsWithSpaceCounts(ctx, r.DB, rows)
	if err != nil {
		return nil, err
	}

	byID := make(map[domain.ID]content.Tag, len(tags))
	for _, tag := range tags {
		byID[tag.ID] = tag
	}
	return byID, nil
}

const tagNameColumns = "id, name, COALESCE(successor, name) AS current_name"

type tagNameRow struct {
	ID          domain.ID `bun:"id"`
	Name        string    `bun:"name"`
	CurrentName string    `bun:"current_name"`
}

// CurrentNames implements [content.TagReader].
func (r TagRepository) CurrentNames(ctx context.Context, names content.Tags) (map[string]string, error) {
	const query = "SELECT " + tagNameColumns + " FROM tags WHERE name IN (?)"
	byName := func(row tagNameRow) (string, string) { return row.Name, row.CurrentName }
	currentNames, err := sqlstore.SelectMap(ctx, r.DB, byName, query, sqlstore.TextListArg(names))
	if err != nil {
		return nil, fmt.Errorf("load tag names: %w", err)
	}

	for _, name := range names {
		if currentNames[name] != "" {
			continue
		}
		currentName, err := r.currentNameOfVariant(ctx, name)
		if errors.Is(err, domain.ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		currentNames[name] = currentName
	}
	return currentNames, nil
}

// Save implements [content.TagRepository].
func (r TagRepository) Save(ctx context.Context, tag content.Tag) error {
	r.DB.InvalidatePagesOnCommit(cache.ScopeListPages)
	if err := ensureTag(ctx, r.DB, tag.Name); err != nil {
		return err
	}
	const update = "UPDATE tags SET description = ?, description_html = ?, excerpt = ?, source_id = ? WHERE name = ?"
	return r.DB.Exec(ctx, update,
		tag.Description, tag.DescriptionHTML, tag.Excerpt, sqlstore.NullIfZero(tag.SourceID), tag.Name)
}

// fromChainedRenames selects each former name t whose successor is itself a former name.
const fromChainedRenames = "FROM tags t JOIN tags next ON next.name = t.successor WHERE next.successor IS NOT NULL"

// ListChainedRenames implements [content.PendingTagRenameQueries].
func (r TagRepository) ListChainedRenames(ctx context.Context) ([]content.Tag, error) {
	const query = "SELECT t.id, t.name, t.description, t.description_html, t.excerpt, t.source_id " +
		fromChainedRenames + " ORDER BY t.id"
	return sqlstore.SelectAs(ctx, r.DB, tagRow.toTag, query)
}

// selectFormerNamesInUse returns a query for one column of each renamed tag that a post in any state still carries.
//
// Only published topics are in tagged_topics, so the tags of the others are read once, and searched as JSON text.
// The search uses replace, because the two databases have no common function that finds a substring.
func selectFormerNamesInUse(column string) string {
	return `WITH unpublished AS MATERIALIZED (
			SELECT DISTINCT tags FROM posts WHERE state <> 'published' AND parent_id IS NULL)
		SELECT t.` + column + ` FROM tags t
		WHERE successor IS NOT NULL AND (
			EXISTS (SELECT 1 FROM tagged_topics WHERE tag = t.name)
			OR EXISTS (SELECT 1 FROM unpublished WHERE replace(tags, '"' || t.name || '"', '') <> tags))`
}

// FormerNamesInUse implements [content.PendingTagRenameQueries].
func (r TagRepository) FormerNamesInUse(ctx context.Context) ([]string, error) {
	return sqlstore.Select[string](ctx, r.DB, selectFormerNamesInUse("name"))
}

// ListPostIDsWithTag implements [content.PendingTagRenameQueries].
func (r TagRepository) ListPostIDsWithTag(ctx context.Context, name string) ([]domain.ID, error) {
	// Only published topics are in tagged_topics, so the other posts are found by the JSON text of their tags.
	const query = `SELECT post_id FROM tagged_topics WHERE tag = ?
		UNION SELECT id FROM posts WHERE state <> 'published' AND tags LIKE ?`
	quotedNamePattern := `%"` + name + `"%`
	return sqlstore.Select[domain.ID](ctx, r.DB, query, name, quotedNamePattern)
}
