package sitesql

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

type auditEntryRow struct {
	ID        domain.ID          `bun:"id"`
	ActorID   domain.ID          `bun:"actor_id"`
	Action    domain.AuditAction `bun:"action"`
	PostID    domain.ID          `bun:"post_id"`
	CommentID domain.ID          `bun:"comment_id"`
	MemberID  domain.ID          `bun:"member_id"`
	Detail    string             `bun:"detail"`
	CreatedAt time.Time          `bun:"created_at"`
}

func (r auditEntryRow) toEntry() domain.AuditEntry {
	return domain.AuditEntry{
		ID:        r.ID,
		ActorID:   r.ActorID,
		Action:    r.Action,
		PostID:    r.PostID,
		CommentID: r.CommentID,
		MemberID:  r.MemberID,
		Detail:    r.Detail,
		CreatedAt: r.CreatedAt,
	}
}

var newestAuditEntries = sqlstore.Pager[auditEntryRow, domain.AuditEntry]{
	Columns: "id, actor_id, action, post_id, comment_id, member_id, detail, created_at",
	Order:   sqlstore.KeysetOrder{ID: "id"},
	Cursor:  func(row auditEntryRow) ports.Cursor { return ports.Cursor{ID: row.ID} },
	Convert: auditEntryRow.toEntry,
}

// AuditLog stores what the staff have done.
type AuditLog struct {
	DB *sqlstore.Session
}

var (
	_ ports.AuditLog         = AuditLog{}
	_ siteapp.AuditLogReader = AuditLog{}
	_ contentapp.AuditLog    = AuditLog{}
)

// Record implements [ports.AuditLog].
func (l AuditLog) Record(ctx context.Context, entry domain.AuditEntry) error {
	return l.DB.Insert(ctx, "audit_log", sqlstore.ColumnValues{
		"actor_id":   sqlstore.NullIfZero(entry.ActorID),
		"action":     entry.Action,
		"post_id":    sqlstore.NullIfZero(entry.PostID),
		"comment_id": sqlstore.NullIfZero(entry.CommentID),
		"member_id":  sqlstore.NullIfZero(entry.MemberID),
		"space_id":   entry.SpaceID,
		"tag_id":     entry.TagID,
		"detail":     entry.Detail,
		"created_at": entry.CreatedAt,
	})
}

// ListEntries implements [siteapp.AuditLogReader].
func (l AuditLog) ListEntries(
	ctx context.Context, audience domain.Audience, page ports.Page,
) (ports.List[domain.AuditEntry], error) {
	const isFollower = false
	postSpace := "(SELECT space_id FROM posts WHERE id = a.post_id)"
	currentTag := `SELECT 1 FROM tags named JOIN tags t ON t.name = COALESCE(named.successor, named.name)
		WHERE named.id = a.tag_id`
	visible := sqlstore.From("audit_log a").
		Where(sqlstore.VisibleSpaceCondition(audience, "a.space_id")).
		Where("a.post_id IS NULL OR " + sqlstore.VisibleSpaceCondition(audience, postSpace)).
		Where("a.tag_id = 0 OR EXISTS (" + currentTag + " AND " +
			sqlstore.VisibleTagCondition(audience, isFollower) + ")")
	return newestAuditEntries.ReadPageWithinBytes(ctx, l.DB, visible, "octet_length(detail)", page)
}

// ListPostIDs implements [contentapp.AuditLog].
func (l AuditLog) ListPostIDs(ctx context.Context, action domain.AuditAction) ([]domain.ID, error) {
	const query = "SELECT DISTINCT post_id FROM audit_log WHERE action = ? AND post_id IS NOT NULL ORDER BY post_id"
	return sqlstore.Select[domain.ID](ctx, l.DB, query, action)
}
