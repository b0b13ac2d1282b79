package contentsql

import (
	"context"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// postPager returns a pager that reads posts without their bodies.
func postPager(order sqlstore.KeysetOrder, cursor func(postRow) ports.Cursor) sqlstore.Pager[postRow, content.Post] {
	return sqlstore.Pager[postRow, content.Post]{
		Columns: postSummaryColumns,
		Order:   order,
		Cursor:  cursor,
		Convert: postRow.toPost,
	}
}

func (r postRow) createdCursor() ports.Cursor {
	return sqlstore.TimeCursor(r.CreatedAt, r.ID)
}

func (r postRow) activeCursor() ports.Cursor {
	return sqlstore.TimeCursor(r.ActiveAt, r.ID)
}

func (r postRow) removedCursor() ports.Cursor {
	return sqlstore.TimeCursor(r.RemovedAt, r.ID)
}

func (r postRow) scoreCursor() ports.Cursor {
	return ports.Cursor{Key: int64(r.Score), ID: r.ID}
}

var recentlyRemovedPosts = postPager(sqlstore.NewestFirst("p.removed_at", "p.id"), postRow.removedCursor)

// ListQueries reads the site's lists, each from an index.
type ListQueries struct {
	DB *sqlstore.Session
}

var _ contentapp.PostAndTagListQueries = ListQueries{}

// topicTable is the table whose indexes a list of topics is read from. Both posts and tagged_topics have the columns
// that topics are filtered and sorted by, under the same names.
type topicTable struct {
	query    sqlstore.QueryBuilder
	alias    string
	idColumn string
}

// chooseTopicTable returns tagged_topics for a list that has a tag, and posts for any other list.
func chooseTopicTable(audience domain.Audience, tag string) topicTable {
	if tag == "" {
		// The conditions repeat those of the partial indexes, or the indexes would not be used.
		query := sqlstore.From("posts p").
			Where(sqlstore.VisibleRowCondition(audience, "p") + " AND p.parent_id IS NULL")
		return topicTable{query: query, alias: "p", idColumn: "p.id"}
	}
	query := sqlstore.From("posts p JOIN tagged_topics l ON l.post_id = p.id").
		Where("l.tag = ?", tag).
		Where(sqlstore.VisibleListedTopicCondition(audience, "l"))
	return topicTable{query: query, alias: "l", idColumn: "l.post_id"}
}

func (t topicTable) column(name string) string {
	return t.alias + "." + name
}

func (t topicTable) pager(sort contentapp.TopicSort) sqlstore.Pager[postRow, content.Post] {
	switch sort {
	case contentapp.SortActive:
		return postPager(sqlstore.NewestFirst(t.column("active_at"), t.idColumn), postRow.activeCursor)
	case contentapp.SortScore:
		return postPager(sqlstore.KeysetOrder{Key: t.column("score"), ID: t.idColumn}, postRow.scoreCursor)
	default:
		return postPager(sqlstore.NewestFirst(t.column("created_at"), t.idColumn), postRow.createdCursor)
	}
}

// ListTopics implements [contentapp.PostAndTagListQueries].
func (q ListQueries) ListTopics(
	ctx context.Context, audience domain.Audience, selection contentapp.TopicQuery, page ports.Page,
) (ports.List[content.Post], error) {
	table := chooseTopicTable(audience, selection.Tag)
	query := table.query.Where(sqlstore.VisibleKindCondition(audience, table.alias))
	query = whereInSelectedSpaces(query, table.alias, selection)

	// Within a space, appending an empty text to the kind makes the planner choose an index by space.
	kind := table.column("kind")
	if selection.SpaceID != domain.NoSpace && selection.Tag == "" {
		kind += " || ''"
	}
	if selection.Kind != "" {
		query = query.Where(kind+" = ?", selection.Kind)
	}
	if selection.Sort == contentapp.SortUnanswered {
		query = query.Where(kind + " = 'question' AND " + table.column("answer_count") + " = 0")
	}
	return table.pager(selection.Sort).ReadPage(ctx, q.DB, query, page)
}

// visibleWithoutStateIndex returns the SQL condition that the audience may see the post p, for a query that must not
// use an index of published posts.
func visibleWithoutStateIndex(audience domain.Audience) string {
	return sqlstore.VisibleRowWithoutStateIndex(audience, "p") + " AND " + sqlstore.VisibleKindCondition(audience, "p")
}

// whereInSelectedSpaces keeps the rows, with this alias, of the spaces that a query selects.
func whereInSelectedSpaces(
	query sqlstore.QueryBuilder, alias string, selection contentapp.TopicQuery,
) sqlstore.QueryBuilder {
	column := alias + ".space_id"
	if selection.SpaceID != domain.NoSpace {
		// The second condition repeats that of the indexes by space, or they would not be used.
		return query.Where(column+" = ? AND "+column+" <> 0", selection.SpaceID)
	}
	if selection.MutedSpaces.Len() > 0 {
		return query.Where("NOT " + column + sqlstore.InIDs(selection.MutedSpaces.IDs()))
	}
	return query
}

// ListPinnedTopics implements [contentapp.PostAndTagListQueries].
func (q ListQueries) ListPinnedTopics(
	ctx context.Context, audience domain.Audience, selection contentapp.TopicQuery,
) ([]content.Post, error) {
	query := sqlstore.From("posts p").Where("p.pinned_at IS NOT NULL").Where(visibleWithoutStateIndex(audience))
	if selection.Kind != "" {
		query = query.Where("p.kind = ?", selection.Kind)
	} else {
		query = query.Where("p.kind IN ('question', 'article')") // The index starts with the kind.
	}
	statement := whereInSelectedSpaces(query, "p", selection).
		Select(postSummaryColumns, " ORDER BY p.pinned_at DESC"+sqlstore.LimitClause(ports.MaxPageLimit))
	return sqlstore.SelectAs(ctx, q.DB, postRow.toPost, statement.Text, statement.Args...)
}

func allRemovedPosts() sqlstore.QueryBuilder {
	return sqlstore.From("posts p").Where("p.state = 'removed'")
}

// ListRemovedPosts implements [contentapp.PostAndTagListQueries].
func (q ListQueries) ListRemovedPosts(
	ctx context.Context, audience domain.Audience, page ports.Page,
) (ports.List[content.Post], error) {
	query := allRemovedPosts().Where(sqlstore.ModeratedSpaceCondition(audience, "p.space_id"))
	return recentlyRemovedPosts.ReadPage(ctx, q.DB, query, page)
}

// GetWithoutBodies implements [contentapp.PostAndTagListQueries].
func (q ListQueries) GetWithoutBodies(ctx context.Context, ids []domain.ID) (map[domain.ID]content.Post, error) {
	const query = "SELECT " + postSummaryColumns + " FROM posts p WHERE p.id IN (?)"
	return sqlstore.SelectMap(ctx, q.DB, postByID, query, sqlstore.IntListArg(ids))
}
