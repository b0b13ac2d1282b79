package contentsql

import (
	"context"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// mostUsedTags returns the pager of tags, given the expression for the number of topics that the audience sees.
func mostUsedTags(postCount string) sqlstore.Pager[tagRow, content.Tag] {
	return sqlstore.Pager[tagRow, content.Tag]{
		Columns: "t.id, t.name, " + postCount + " AS post_count, t.excerpt",
		Order:   sqlstore.KeysetOrder{Key: postCount, ID: "t.id"},
		Cursor:  func(row tagRow) ports.Cursor { return ports.Cursor{Key: int64(row.PostCount), ID: row.ID} },
		Convert: tagRow.toTag,
	}
}

// ListTags implements [contentapp.PostAndTagListQueries].
//
// For an audience that sees no space, it reads the index of counts. Otherwise it has to add up the counts in the
// audience's spaces: tag by tag for the few that have a prefix, and space by space for all tags.
func (q ListQueries) ListTags(
	ctx context.Context, audience domain.Audience, prefix string, page ports.Page,
) (ports.List[content.Tag], error) {
	tags := tagsWithPrefix(prefix).Where("t.successor IS NULL") // A row with a successor is only a former name.
	isVisible := sqlstore.VisibleTagCondition(audience, isNotFollower)

	seesSomeSpace := audience.CanSeeEverySpace() || audience.Spaces().Len() > 0
	if !seesSomeSpace {
		return mostUsedTags("t.post_count").ReadPage(ctx, q.DB, tags.Where(isVisible), page)
	}
	if prefix != "" {
		inSpaces := sqlstore.SumSubquery("post_count",
			"space_tags WHERE tag = t.name AND "+sqlstore.VisibleSpaceCondition(audience, "space_id + 0"))
		return mostUsedTags("t.post_count + "+inSpaces).ReadPage(ctx, q.DB, tags.Where(isVisible), page)
	}

	tags = tags.Join("LEFT JOIN (SELECT tag, SUM(post_count) AS topics FROM space_tags WHERE " +
		sqlstore.VisibleSpaceCondition(audience, "space_id") + " GROUP BY tag) AS in_spaces ON in_spaces.tag = t.name")
	tags = tags.Where("in_spaces.topics > 0 OR " + isVisible)
	return mostUsedTags("t.post_count + COALESCE(in_spaces.topics, 0)").ReadPage(ctx, q.DB, tags, page)
}

// CountMostUsedTags implements [contentapp.PostAndTagListQueries].
func (q ListQueries) CountMostUsedTags(ctx context.Context, space domain.ID, limit int) (map[string]int, error) {
	byName := func(row spaceTagRow) (string, int) { return row.Tag, row.PostCount }
	if space == domain.NoSpace {
		const query = `SELECT name AS tag, post_count FROM tags WHERE post_count > 0 AND successor IS NULL
			ORDER BY post_count DESC, id DESC`
		return sqlstore.SelectMap(ctx, q.DB, byName, query+sqlstore.LimitClause(limit))
	}
	const query = `SELECT tag, post_count FROM space_tags WHERE space_id = ? AND post_count > 0
			ORDER BY post_count DESC, tag`
	return sqlstore.SelectMap(ctx, q.DB, byName, query+sqlstore.LimitClause(limit), space)
}

// isNotFollower is the argument of [sqlstore.VisibleTagCondition] for a list that ignores follows.
const isNotFollower = false
