package contentsql

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

type bookmarkedPostRow struct {
	postRow
	BookmarkedAt time.Time `bun:"bookmarked_at"`
}

var (
	newestPosts = postPager(sqlstore.NewestFirst("p.created_at", "p.id"), postRow.createdCursor)

	bookmarkedPosts = sqlstore.Pager[bookmarkedPostRow, content.Post]{
		Columns: postSummaryColumns + ", b.created_at AS bookmarked_at",
		Order:   sqlstore.NewestFirst("b.created_at", "b.post_id"),
		Cursor:  func(row bookmarkedPostRow) ports.Cursor { return sqlstore.TimeCursor(row.BookmarkedAt, row.ID) },
		Convert: bookmarkedPostRow.toPost,
	}
	newestComments = sqlstore.Pager[commentRow, content.Comment]{
		Columns: commentColumns,
		Order:   sqlstore.NewestFirst("c.created_at", "c.id"),
		Cursor:  func(row commentRow) ports.Cursor { return sqlstore.TimeCursor(row.CreatedAt, row.ID) },
		Convert: commentRow.toComment,
	}
)

// MemberActivityQueries reads the lists on a member's profile.
type MemberActivityQueries struct {
	DB *sqlstore.Session
}

var _ contentapp.MemberActivityQueries = MemberActivityQueries{}

// visiblePostsBy selects, with the alias p, the author's posts that the audience may see.
func visiblePostsBy(audience domain.Audience, author domain.ID) sqlstore.QueryBuilder {
	return sqlstore.From("posts p").Where("p.author_id = ?", author).Where(sqlstore.VisiblePostCondition(audience))
}

// ListPosts implements [contentapp.MemberActivityQueries].
func (q MemberActivityQueries) ListPosts(
	ctx context.Context, audience domain.Audience, author domain.ID, page ports.Page,
) (ports.List[content.Post], error) {
	return newestPosts.ReadPage(ctx, q.DB, visiblePostsBy(audience, author), page)
}

// ListPostsOfKind implements [contentapp.MemberActivityQueries].
func (q MemberActivityQueries) ListPostsOfKind(
	ctx context.Context, audience domain.Audience, author domain.ID, kind content.PostKind, page ports.Page,
) (ports.List[content.Post], error) {
	query := visiblePostsBy(audience, author).Where("p.kind = ?", kind)
	return newestPosts.ReadPage(ctx, q.DB, query, page)
}

// ListComments implements [contentapp.MemberActivityQueries].
func (q MemberActivityQueries) ListComments(
	ctx context.Context, audience domain.Audience, author domain.ID, page ports.Page,
) (ports.List[content.Comment], error) {
	query := sqlstore.From("comments c JOIN posts p ON p.id = c.post_id").
		Where("c.author_id = ?", author).
		Where(sqlstore.VisibleStateCondition(audience, "c")).
		Where(sqlstore.VisiblePostCondition(audience))
	return newestComments.ReadPageWithinBytes(ctx, q.DB, query, sqlstore.TextSizeExpr("c"), page)
}

// ListBookmarks implements [contentapp.MemberActivityQueries].
func (q MemberActivityQueries) ListBookmarks(
	ctx context.Context, audience domain.Audience, member domain.ID, page ports.Page,
) (ports.List[content.Post], error) {
	query := sqlstore.From("posts p JOIN bookmarks b ON b.post_id = p.id").
		Where("b.user_id = ?", member).
		Where(sqlstore.VisiblePostCondition(audience))
	return bookmarkedPosts.ReadPage(ctx, q.DB, query, page)
}

// ListHeldPosts implements [contentapp.MemberActivityQueries].
func (q MemberActivityQueries) ListHeldPosts(
	ctx context.Context, audience domain.Audience, author domain.ID, page ports.Page,
) (ports.List[content.Post], error) {
	query := sqlstore.From("posts p").
		Where("p.author_id = ? AND p.state = 'held'", author).
		Where(sqlstore.VisibleRowCondition(audience, "p"))
	return newestPosts.ReadPage(ctx, q.DB, query, page)
}

// ListRemovedPosts implements [contentapp.MemberActivityQueries].
func (q MemberActivityQueries) ListRemovedPosts(
	ctx context.Context, audience domain.Audience, author domain.ID, page ports.Page,
) (ports.List[content.Post], error) {
	query := allRemovedPosts().Where("p.author_id = ?", author).Where(sqlstore.VisibleRowCondition(audience, "p"))
	return recentlyRemovedPosts.ReadPage(ctx, q.DB, query, page)
}
