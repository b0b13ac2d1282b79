package socialsql

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
)

// MarkRepository stores likes, bookmarks, blocks or muted spaces. Their tables differ only in the column for what is
// marked.
type MarkRepository struct {
	db           *sqlstore.Session
	table        string
	targetColumn string
}

var _ social.MarkRepository = MarkRepository{}

// NewCommentLikeRepository returns the repository of members' likes of comments.
func NewCommentLikeRepository(db *sqlstore.Session) MarkRepository {
	return MarkRepository{db: db, table: "likes", targetColumn: "comment_id"}
}

// NewBookmarkRepository returns the repository of members' bookmarks of posts.
func NewBookmarkRepository(db *sqlstore.Session) MarkRepository {
	return MarkRepository{db: db, table: "bookmarks", targetColumn: "post_id"}
}

// NewMemberBlockRepository returns the repository of members' blocks of other members.
func NewMemberBlockRepository(db *sqlstore.Session) MarkRepository {
	return MarkRepository{db: db, table: "blocks", targetColumn: "peer_id"}
}

// NewMutedSpaceRepository returns the repository of the spaces that members have muted.
func NewMutedSpaceRepository(db *sqlstore.Session) MarkRepository {
	return MarkRepository{db: db, table: "muted_spaces", targetColumn: "space_id"}
}

// Add implements [social.MarkRepository].
func (r MarkRepository) Add(ctx context.Context, member, target domain.ID, now time.Time) (bool, error) {
	insert := "INSERT INTO " + r.table + " (user_id, " + r.targetColumn + ", created_at) VALUES (?, ?, ?)" +
		" ON CONFLICT DO NOTHING"
	return r.db.ExecAndReportChange(ctx, insert, member, target, now)
}

// Remove implements [social.MarkRepository].
func (r MarkRepository) Remove(ctx context.Context, member, target domain.ID) (bool, error) {
	statement := "DELETE FROM " + r.table + " WHERE user_id = ? AND " + r.targetColumn + " = ?"
	return r.db.ExecAndReportChange(ctx, statement, member, target)
}

// FindMarked implements [social.MarkReader].
func (r MarkRepository) FindMarked(
	ctx context.Context, member domain.ID, targets []domain.ID,
) (map[domain.ID]bool, error) {
	query := "SELECT " + r.targetColumn + " FROM " + r.table + " WHERE user_id = ? AND " + r.targetColumn + " IN (?)"
	return sqlstore.SelectSet[domain.ID](ctx, r.db, query, member, sqlstore.IntListArg(targets))
}
