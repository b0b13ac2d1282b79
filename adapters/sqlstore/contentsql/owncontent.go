package contentsql

import (
	"context"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// OwnContentQueries lists what a member has written, for that member alone.
type OwnContentQueries struct {
	DB *sqlstore.Session
}

var _ contentapp.OwnContentQueries = OwnContentQueries{}

// ListAnswers implements [contentapp.OwnContentQueries].
func (q OwnContentQueries) ListAnswers(
	ctx context.Context, audience domain.Audience, page ports.Page,
) (ports.List[content.Post], error) {
	query := sqlstore.From("posts p").
		Where("p.author_id = ? AND p.kind = 'answer' AND p.state = 'published'", audience.ViewerID()).
		Where(sqlstore.VisibleSpaceCondition(audience, "p.space_id"))
	return newestPosts.ReadPage(ctx, q.DB, query, page)
}

// ListComments implements [contentapp.OwnContentQueries].
func (q OwnContentQueries) ListComments(
	ctx context.Context, audience domain.Audience, page ports.Page,
) (ports.List[content.Comment], error) {
	query := sqlstore.From("comments c").
		Where("c.author_id = ?", audience.ViewerID()).
		Where(sqlstore.VisibleSpaceCondition(audience, "c.space_id"))
	return newestComments.ReadPageWithinBytes(ctx, q.DB, query, sqlstore.TextSizeExpr("c"), page)
}

// ListOfSimilarSize implements [contentapp.RecentTextQueries].
func (q OwnContentQueries) ListOfSimilarSize(ctx context.Context, author domain.ID, bytes int) ([]string, error) {
	textsIn := func(table string) string {
		latest := "SELECT id FROM " + table + " WHERE author_id = @author ORDER BY created_at DESC, id DESC" +
			sqlstore.LimitClause(content.RecentTextCount)
		return "SELECT body FROM " + table + " WHERE id IN (" + latest + `)
			AND COALESCE(removed_by, 0) <> @author AND octet_length(body) BETWEEN @min_bytes AND @max_bytes`
	}
	query := textsIn("posts") + " UNION ALL " + textsIn("comments") + sqlstore.AllowGenericPlan
	args := sqlstore.NamedArgs{"author": author, "min_bytes": bytes / 2, "max_bytes": bytes * 2}
	return sqlstore.Select[string](ctx, q.DB, query, args)
}
