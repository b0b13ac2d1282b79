package contentsql

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

// OverviewQueries reads the site's content as a whole.
type OverviewQueries struct {
	DB *sqlstore.Session
}

var _ contentapp.TotalsAndSitemapQueries = OverviewQueries{}

type totalsRow struct {
	Questions int `bun:"questions"`
	Articles  int `bun:"articles"`
	Answers   int `bun:"answers"`
	Comments  int `bun:"comments"`
	Users     int `bun:"users"`
	Tags      int `bun:"tags"`
}

func (r totalsRow) toSiteTotals() contentapp.SiteTotals {
	return contentapp.SiteTotals{
		Questions: r.Questions,
		Articles:  r.Articles,
		Answers:   r.Answers,
		Comments:  r.Comments,
		Users:     r.Users,
		Tags:      r.Tags,
	}
}

// Totals implements [contentapp.TotalsAndSitemapQueries].
//
// From the stored totals, it subtracts the content of all spaces, and adds that of the visible ones. That is faster
// than testing each space. It also subtracts the members that their list leaves out.
func (q OverviewQueries) Totals(ctx context.Context, audience domain.Audience) (contentapp.SiteTotals, error) {
	const sumSpaces = `SELECT COALESCE(SUM(questions), 0) AS questions, COALESCE(SUM(articles), 0) AS articles,
		COALESCE(SUM(answers), 0) AS answers, COALESCE(SUM(comments), 0) AS comments FROM spaces`
	query := `SELECT
			site.questions - in_spaces.questions + visible.questions AS questions,
			site.articles - in_spaces.articles + visible.articles AS articles,
			site.answers - in_spaces.answers + visible.answers AS answers,
			site.comments - in_spaces.comments + visible.comments AS comments,
			site.users - (SELECT COUNT(*) FROM users u WHERE u.suspended_until >= ?) AS users
		FROM site, (` + sumSpaces + `) AS in_spaces,
			(` + sumSpaces + ` WHERE ` + sqlstore.VisibleSpaceCondition(audience, "id") + `) AS visible`
	return sqlstore.GetAs(ctx, q.DB, totalsRow.toSiteTotals, query, identity.PermanentSuspensionEnd)
}

// CountTags implements [contentapp.TotalsAndSitemapQueries].
//
// From the stored total, it subtracts the hidden tags. They are all in one range of the index of counts.
func (q OverviewQueries) CountTags(ctx context.Context, audience domain.Audience) (int, error) {
	if !audience.CanSeePublished() {
		return 0, nil
	}
	hidden := sqlstore.CountSubquery("tags t WHERE t.post_count = 0 AND t.successor IS NULL AND NOT " +
		sqlstore.VisibleTagCondition(audience, isNotFollower))
	return sqlstore.Get[int](ctx, q.DB, "SELECT tags - "+hidden+" FROM site")
}

type spaceTopicCountRow struct {
	ID     domain.ID `bun:"id"`
	Topics int       `bun:"topics"`
}

// CountTopicsBySpace implements [contentapp.TotalsAndSitemapQueries].
func (q OverviewQueries) CountTopicsBySpace(ctx context.Context, audience domain.Audience) (map[domain.ID]int, error) {
	topics := "questions"
	if audience.CanSeeArticles() {
		topics += " + articles"
	}
	query := "SELECT id, " + topics + " AS topics FROM spaces WHERE " + sqlstore.VisibleSpaceCondition(audience, "id")
	byID := func(row spaceTopicCountRow) (domain.ID, int) { return row.ID, row.Topics }
	return sqlstore.SelectMap(ctx, q.DB, byID, query)
}

// StoredTotals implements [contentapp.TotalsAndSitemapQueries].
func (q OverviewQueries) StoredTotals(ctx context.Context) (contentapp.SiteTotals, error) {
	const query = "SELECT questions, articles, answers, comments, users, tags FROM site"
	return sqlstore.GetAs(ctx, q.DB, totalsRow.toSiteTotals, query)
}

// HasPosts reports whether there is a post in any state.
func (q OverviewQueries) HasPosts(ctx context.Context) (bool, error) {
	return sqlstore.Exists(ctx, q.DB, "SELECT 1 FROM posts")
}

// inSitemap returns the SQL condition that the sitemap lists the post p. It makes the planner use the primary key.
func inSitemap(audience domain.Audience) string {
	return visibleWithoutStateIndex(audience) + " AND p.kind <> 'answer'"
}

type sitemapRow struct {
	ID       domain.ID        `bun:"id"`
	Kind     content.PostKind `bun:"kind"`
	Title    string           `bun:"title"`
	ActiveAt time.Time        `bun:"active_at"`
}

func (r sitemapRow) toSitemapEntry() contentapp.SitemapEntry {
	return contentapp.SitemapEntry{ID: r.ID, Kind: r.Kind, Title: r.Title, ActiveAt: r.ActiveAt}
}

// SitemapEntries implements [contentapp.TotalsAndSitemapQueries].
func (q OverviewQueries) SitemapEntries(
	ctx context.Context, audience domain.Audience, first, last domain.ID,
) ([]contentapp.SitemapEntry, error) {
	query := "SELECT id, kind, title, active_at FROM posts p WHERE id BETWEEN ? AND ? AND " + inSitemap(audience) +
		" ORDER BY id"
	return sqlstore.SelectAs(ctx, q.DB, sitemapRow.toSitemapEntry, query, first, last)
}

// ListTopicIDRanges implements [contentapp.TotalsAndSitemapQueries].
//
// It seeks from each range to the first topic after it, so it reads about one row for each range.
func (q OverviewQueries) ListTopicIDRanges(ctx context.Context, audience domain.Audience, length int) ([]int, error) {
	selectRangeNumber := "SELECT id / @length FROM posts p WHERE " + inSitemap(audience)
	query := `WITH RECURSIVE ranges (number) AS (
			SELECT (` + selectRangeNumber + ` ORDER BY id LIMIT 1)
			UNION ALL
			SELECT (` + selectRangeNumber + ` AND id >= (number + 1) * @length ORDER BY id LIMIT 1)
			FROM ranges WHERE number IS NOT NULL)
		SELECT number FROM ranges WHERE number IS NOT NULL ORDER BY number`
	return sqlstore.Select[int](ctx, q.DB, query, sqlstore.NamedArgs{"length": length})
}
