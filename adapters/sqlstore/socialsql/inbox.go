package socialsql

import (
	"context"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

var (
	notificationColumns = "n.id, n.user_id, n.kind, n.post_id, n.comment_id, n.order_id, n.order_notice, " +
		"n.review_outcome, n.at, " + unblockedColumns

	// notificationBytes is the SQL for the size of the comment or drop that a notification, with the alias n, is about.
	notificationBytes = sqlstore.ReferencedTextSizeExpr("comments", "n.comment_id") + ` + COALESCE(
		(SELECT ` + sqlstore.DropDescriptionSizeExpr +
		" FROM orders o JOIN drops d ON d.id = o.drop_id WHERE o.id = n.order_id), 0)"

	latestNotifications = sqlstore.Pager[sizedNotificationRow, social.Notification]{
		Columns: notificationColumns + ", " + notificationBytes + " AS text_bytes",
		Order:   sqlstore.NewestFirst("n.at", "n.id"),
		Cursor:  func(row sizedNotificationRow) ports.Cursor { return sqlstore.TimeCursor(row.At, row.ID) },
		Convert: sizedNotificationRow.toNotification,
	}
	latestConversations = sqlstore.Pager[conversationRow, social.ConversationSide]{
		Columns: "peer_id, last_id, read_id, CASE WHEN " + isPeerBlocked + " THEN 0 ELSE unread END AS unread",
		Order:   sqlstore.KeysetOrder{Key: "last_id", ID: "peer_id"},
		Cursor:  func(row conversationRow) ports.Cursor { return ports.Cursor{Key: int64(row.LastID), ID: row.PeerID} },
		Convert: conversationRow.toConversationSide,
	}
	newestMessages = sqlstore.Pager[messageRow, social.Message]{
		Columns: messageColumns,
		Order:   sqlstore.KeysetOrder{ID: "id"},
		Cursor:  func(row messageRow) ports.Cursor { return ports.Cursor{ID: row.ID} },
		Convert: messageRow.toMessage,
	}
)

// sizedNotificationRow is a notification, with the size of the text that it refers to.
type sizedNotificationRow struct {
	notificationRow
	TextBytes int `bun:"text_bytes"`
}

// isNotWithdrawn is the SQL condition that the action of a notification, with the alias n, has not been undone.
const isNotWithdrawn = "n.actor_count > 0"

// isShown returns the SQL condition that a notification, with the alias n, is not withdrawn, and that the audience may
// see its post and comment. A decision about the recipient's own text is shown even if that text is not published,
// but not if its space is hidden.
func isShown(audience domain.Audience) string {
	isPostVisible := "(SELECT " + sqlstore.VisiblePostCondition(audience) + " FROM posts p WHERE p.id = n.post_id)"
	isCommentVisible := sqlstore.VisibleStateByIDCondition(audience, "comments", "n.comment_id")
	isSpaceVisible := sqlstore.VisibleSpaceCondition(audience, "(SELECT space_id FROM posts WHERE id = n.post_id)")
	return isNotWithdrawn + " AND (n.post_id IS NULL OR (n.kind = 'review' AND " + isSpaceVisible + ")" +
		" OR (" + isPostVisible + " AND (n.comment_id IS NULL OR " + isCommentVisible + ")))"
}

// InboxQueries reads a member's notifications and messages.
type InboxQueries struct {
	DB *sqlstore.Session
}

var _ socialapp.InboxQueries = InboxQueries{}

// ListNotifications implements [socialapp.InboxQueries].
func (q InboxQueries) ListNotifications(
	ctx context.Context, audience domain.Audience, member domain.ID, page ports.Page,
) (ports.List[social.Notification], error) {
	query := sqlstore.From("notifications n").
		Where("n.user_id = ?", member).
		Where(isShown(audience)).
		Where(isNotBlocked)
	textBytes := func(row sizedNotificationRow) int { return row.TextBytes }
	return latestNotifications.ReadPageOfReferences(ctx, q.DB, query, textBytes, page)
}

// GetNotification implements [socialapp.InboxQueries].
func (q InboxQueries) GetNotification(ctx context.Context, id domain.ID) (social.Notification, error) {
	query := "SELECT " + notificationColumns + " FROM notifications n" +
		" WHERE n.id = ? AND " + isNotWithdrawn + " AND " + isNotBlocked
	return sqlstore.GetAs(ctx, q.DB, notificationRow.toNotification, query, id)
}

type unreadRow struct {
	Notifications int `bun:"notifications"`
	Messages      int `bun:"messages"`
}

func (r unreadRow) toUnreadCounts() socialapp.UnreadCounts {
	// The query limits the number of conversations, and each may have many unread messages.
	return socialapp.UnreadCounts{Notifications: r.Notifications, Messages: min(r.Messages, socialapp.MaxUnreadCount)}
}

// CountUnreadNotificationsAndMessages implements [socialapp.InboxQueries].
func (q InboxQueries) CountUnreadNotificationsAndMessages(
	ctx context.Context, audience domain.Audience, member domain.ID,
) (socialapp.UnreadCounts, error) {
	limit := sqlstore.LimitClause(socialapp.MaxUnreadCount)
	notifications := "SELECT 1 FROM notifications n WHERE user_id = @member AND unread AND " + isShown(audience) +
		" AND NOT " + isActorBlocked + " AND NOT " + isMentionBlocked + limit
	conversations := "SELECT unread FROM conversations c WHERE user_id = @member AND unread > 0" +
		" AND NOT " + isPeerBlocked + limit
	query := `SELECT
		(SELECT COUNT(*) FROM (` + notifications + `) AS limited) AS notifications,
		(SELECT COALESCE(SUM(unread), 0) FROM (` + conversations + `) AS limited) AS messages`
	return sqlstore.GetAs(ctx, q.DB, unreadRow.toUnreadCounts, query, sqlstore.NamedArgs{"member": member})
}

// ListMembersWithUnreadAboutPost implements [socialapp.InboxQueries].
func (q InboxQueries) ListMembersWithUnreadAboutPost(ctx context.Context, post domain.ID) ([]domain.ID, error) {
	const query = `SELECT DISTINCT user_id FROM notifications
		WHERE unread AND post_id IN (SELECT id FROM posts WHERE id = @post OR parent_id = @post)`
	return sqlstore.Select[domain.ID](ctx, q.DB, query, sqlstore.NamedArgs{"post": post})
}

// ListConversations implements [socialapp.InboxQueries].
func (q InboxQueries) ListConversations(
	ctx context.Context, member domain.ID, page ports.Page,
) (ports.List[social.ConversationSide], error) {
	query := sqlstore.From("conversations c").Where("user_id = ?", member)
	lastMessageBytes := sqlstore.ReferencedTextSizeExpr("messages", "c.last_id")
	return latestConversations.ReadPageWithinBytes(ctx, q.DB, query, lastMessageBytes, page)
}

// ListMessages implements [socialapp.InboxQueries].
//
// It takes one page of ids in each direction from the index, and merges them. One query with OR would have to sort
// the whole conversation.
func (q InboxQueries) ListMessages(
	ctx context.Context, member, peer domain.ID, page ports.Page,
) (ports.List[social.Message], error) {
	pageOfIDs := func(sender, recipient domain.ID) sqlstore.Statement {
		sent := sqlstore.From("messages").Where("sender_id = ? AND recipient_id = ?", sender, recipient)
		return newestMessages.Order.PageStatement("id", sent, page)
	}
	ids := sqlstore.UnionAll("id", []sqlstore.Statement{pageOfIDs(member, peer), pageOfIDs(peer, member)})
	query := sqlstore.From("messages m").Where("id IN (SELECT id FROM ("+ids.Text+") AS merged)", ids.Args...)
	return newestMessages.ReadPageWithinBytes(ctx, q.DB, query, sqlstore.TextSizeExpr("m"), page)
}
