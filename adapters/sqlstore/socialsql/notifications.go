package socialsql

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
)

type notificationRow struct {
	ID            domain.ID               `bun:"id"`
	UserID        domain.ID               `bun:"user_id"`
	Kind          social.NotificationKind `bun:"kind"`
	ActorID       domain.ID               `bun:"actor_id"`
	ActorCount    int                     `bun:"actor_count"`
	PostID        domain.ID               `bun:"post_id"`
	CommentID     domain.ID               `bun:"comment_id"`
	OrderID       domain.ID               `bun:"order_id"`
	OrderNotice   string                  `bun:"order_notice"`
	ReviewOutcome string                  `bun:"review_outcome"`
	Unread        bool                    `bun:"unread"`
	At            time.Time               `bun:"at"`
}

func (r notificationRow) toNotification() social.Notification {
	return social.Notification{
		ID:            r.ID,
		UserID:        r.UserID,
		Kind:          r.Kind,
		ActorID:       r.ActorID,
		ActorCount:    r.ActorCount,
		PostID:        r.PostID,
		CommentID:     r.CommentID,
		OrderID:       r.OrderID,
		OrderNotice:   r.OrderNotice,
		ReviewOutcome: r.ReviewOutcome,
		Unread:        r.Unread,
		At:            r.At,
	}
}

// NotificationRepository stores notifications. A member has at most one for each [social.Notification.MergeKey]. A
// withdrawn notification keeps its row, with an actor_count of zero.
type NotificationRepository struct {
	DB *sqlstore.Session
}

var _ social.NotificationRepository = NotificationRepository{}

// Add implements [social.NotificationRepository].
func (r NotificationRepository) Add(ctx context.Context, notification *social.Notification) (isNew bool, err error) {
	values := sqlstore.ColumnValues{
		"user_id":        notification.UserID,
		"key":            notification.MergeKey(),
		"kind":           notification.Kind,
		"actor_id":       notification.ActorID,
		"actor_count":    1,
		"post_id":        sqlstore.NullIfZero(notification.PostID),
		"comment_id":     sqlstore.NullIfZero(notification.CommentID),
		"review_outcome": sqlstore.NullIfZero(notification.ReviewOutcome),
		"unread":         true,
		"at":             notification.At,
	}
	notification.ID, err = r.DB.InsertIfAbsent(ctx, "notifications", values, "(user_id, key)")
	if err != nil {
		return false, fmt.Errorf("insert notification: %w", err)
	}
	isAlreadyStored := notification.ID == 0
	if isAlreadyStored {
		return r.addToExisting(ctx, notification)
	}
	if notification.Kind == social.NotifyLike {
		return r.recordLiker(ctx, *notification)
	}
	return true, nil
}

// addToExisting merges a notification into the stored one that has the same recipient and key, and sets its ID. A like
// is counted there. Any other kind is only shown again, if it was withdrawn.
func (r NotificationRepository) addToExisting(
	ctx context.Context, notification *social.Notification,
) (isNew bool, err error) {
	stored, err := r.findByKey(ctx, *notification)
	if err != nil {
		return false, fmt.Errorf("find notification: %w", err)
	}
	notification.ID = stored.ID
	if notification.Kind == social.NotifyLike {
		return r.addLike(ctx, stored, *notification)
	}

	const showAgain = "UPDATE notifications SET actor_count = 1 WHERE id = ? AND actor_count = 0"
	if err := r.DB.Exec(ctx, showAgain, notification.ID); err != nil {
		return false, fmt.Errorf("restore notification: %w", err)
	}
	return false, nil
}

// findByKey returns the ID and the unread state of the stored notification with the same recipient and merge key.
func (r NotificationRepository) findByKey(
	ctx context.Context, notification social.Notification,
) (notificationRow, error) {
	const query = "SELECT id, unread FROM notifications WHERE user_id = ? AND key = ?"
	return sqlstore.Get[notificationRow](ctx, r.DB, query, notification.UserID, notification.MergeKey())
}

// Withdraw implements [social.NotificationRepository].
func (r NotificationRepository) Withdraw(ctx context.Context, notification social.Notification) error {
	stored, err := r.findByKey(ctx, notification)
	if errors.Is(err, domain.ErrNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("find notification: %w", err)
	}

	if notification.Kind == social.NotifyLike {
		return r.withdrawLike(ctx, stored, notification.ActorID)
	}
	return r.DB.Exec(ctx, "UPDATE notifications SET actor_count = 0 WHERE id = ?", stored.ID)
}

// AddInPlaceOfMention implements [social.NotificationRepository].
func (r NotificationRepository) AddInPlaceOfMention(ctx context.Context, notification social.Notification) error {
	mention := notification
	mention.Kind = social.NotifyMention
	const insert = `INSERT INTO notifications
			(user_id, key, kind, actor_id, actor_count, post_id, comment_id, unread, at)
		SELECT user_id, @key, @kind, actor_id, 1, post_id, comment_id, unread, at FROM notifications
		WHERE user_id = @member AND key = @mention_key AND actor_id = @actor AND at <= @at
		ON CONFLICT (user_id, key) DO NOTHING`
	return r.DB.Exec(ctx, insert, sqlstore.NamedArgs{
		"key":         notification.MergeKey(),
		"kind":        notification.Kind,
		"member":      notification.UserID,
		"mention_key": mention.MergeKey(),
		"actor":       notification.ActorID,
		"at":          notification.At,
	})
}

// AddForMembers implements [social.NotificationRepository].
//
// It inserts in the order of the members' ids, so two calls cannot deadlock.
func (r NotificationRepository) AddForMembers(
	ctx context.Context, notification social.Notification, members []domain.ID,
) ([]social.Notification, error) {
	const insert = `INSERT INTO notifications
			(user_id, key, kind, actor_id, actor_count, post_id, comment_id, unread, at)
		SELECT u.id, @key, @kind, @actor, 1, @post, @comment, TRUE, @at FROM users u
		WHERE u.id IN (@members) AND NOT u.erased
			AND NOT EXISTS (SELECT 1 FROM blocks WHERE user_id = u.id AND peer_id = @actor)
			AND NOT EXISTS (SELECT 1 FROM notifications
				WHERE user_id = u.id AND key IN (@mention_key, @text_key) AND actor_count > 0)
		ORDER BY u.id
		ON CONFLICT (user_id, key) DO NOTHING
		RETURNING id, actor_id`
	keyAs := func(kind social.NotificationKind) string {
		other := notification
		other.Kind = kind
		return other.MergeKey()
	}
	return sqlstore.SelectAs(ctx, r.DB, notificationRow.toNotification, insert, sqlstore.NamedArgs{
		"mention_key": keyAs(social.NotifyMention),
		"text_key":    keyAs(social.NotifyFollowedTopicActivity),
		"key":         notification.MergeKey(),
		"kind":        notification.Kind,
		"actor":       notification.ActorID,
		"post":        notification.PostID,
		"comment":     sqlstore.NullIfZero(notification.CommentID),
		"at":          notification.At,
		"members":     sqlstore.IntListArg(members),
	})
}

// AddOrderNotices implements [social.NotificationRepository].
func (r NotificationRepository) AddOrderNotices(
	ctx context.Context, notices []social.Notification,
) ([]social.Notification, error) {
	const insert = `INSERT INTO notifications
			(user_id, key, kind, actor_id, actor_count, order_id, order_notice, unread, at)
		VALUES ?
		ON CONFLICT (user_id, key) DO NOTHING
		RETURNING id, actor_id`
	const (
		actorCount = 1
		unread     = true
	)
	rows := sqlstore.MapSlice(notices, func(n social.Notification) []any {
		return []any{n.UserID, n.MergeKey(), n.Kind, n.ActorID, actorCount, n.OrderID, n.OrderNotice, unread, n.At}
	})
	return sqlstore.SelectAs(ctx, r.DB, notificationRow.toNotification, insert, sqlstore.ValuesRows(rows))
}

// MarkRead implements [social.NotificationRepository].
func (r NotificationRepository) MarkRead(ctx context.Context, member, id domain.ID) error {
	return r.DB.Exec(ctx, "UPDATE notifications SET unread = FALSE WHERE user_id = ? AND id = ?", member, id)
}

// MarkAllRead implements [social.NotificationRepository].
func (r NotificationRepository) MarkAllRead(ctx context.Context, member domain.ID) error {
	return r.DB.Exec(ctx, "UPDATE notifications SET unread = FALSE WHERE user_id = ? AND unread", member)
}
