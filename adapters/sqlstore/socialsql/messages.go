package socialsql

import (
	"context"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
)

const messageColumns = "id, sender_id, recipient_id, created_at, submit_key, body, body_html"

type messageRow struct {
	ID             domain.ID `bun:"id"`
	SenderID       domain.ID `bun:"sender_id"`
	RecipientID    domain.ID `bun:"recipient_id"`
	CreatedAt      time.Time `bun:"created_at"`
	IdempotencyKey string    `bun:"submit_key"`
	Body           string    `bun:"body"`
	BodyHTML       string    `bun:"body_html"`
}

func (r messageRow) toMessage() social.Message {
	return social.Message{
		ID:             r.ID,
		SenderID:       r.SenderID,
		RecipientID:    r.RecipientID,
		Body:           r.Body,
		BodyHTML:       r.BodyHTML,
		CreatedAt:      r.CreatedAt,
		IdempotencyKey: r.IdempotencyKey,
	}
}

type conversationRow struct {
	PeerID domain.ID `bun:"peer_id"`
	LastID domain.ID `bun:"last_id"`
	ReadID domain.ID `bun:"read_id"`
	Unread int       `bun:"unread"`
}

func (r conversationRow) toConversationSide() social.ConversationSide {
	return social.ConversationSide{PeerID: r.PeerID, LastID: r.LastID, ReadID: r.ReadID, Unread: r.Unread}
}

// MessageRepository stores private messages. A conversation has one row for each of its two members.
type MessageRepository struct {
	DB         *sqlstore.Session
	UploadRefs MessageUploadRefClearer
}

var _ social.MessageRepository = MessageRepository{}

// Add implements [social.MessageRepository].
func (r MessageRepository) Add(ctx context.Context, message *social.Message) (stored bool, err error) {
	values := sqlstore.ColumnValues{
		"sender_id":    message.SenderID,
		"recipient_id": message.RecipientID,
		"created_at":   message.CreatedAt,
		"submit_key":   sqlstore.NullIfZero(message.IdempotencyKey),
		"body":         message.Body,
		"body_html":    message.BodyHTML,
	}
	const keyOwnerColumn = "sender_id" // A submit_key is unique for each sender.
	id, isNew, err := r.DB.InsertIdempotent(ctx, "messages", values, keyOwnerColumn)
	if err != nil {
		return false, fmt.Errorf("insert message: %w", err)
	}
	message.ID = id
	if !isNew {
		return false, nil
	}

	// Both sides of the conversation get the new last message. Only the recipient's side gets one more unread message.
	const upsert = `INSERT INTO conversations AS c (user_id, peer_id, last_id, unread)
		VALUES (@sender, @recipient, @message, 0), (@recipient, @sender, @message, 1)
		ON CONFLICT (user_id, peer_id) DO UPDATE SET last_id = excluded.last_id, unread = c.unread + excluded.unread`
	args := sqlstore.NamedArgs{"sender": message.SenderID, "recipient": message.RecipientID, "message": id}
	if err := r.DB.Exec(ctx, upsert, args); err != nil {
		return false, fmt.Errorf("update conversation: %w", err)
	}
	return true, nil
}

// Delete implements [social.MessageRepository].
func (r MessageRepository) Delete(ctx context.Context, message social.Message) error {
	if err := r.removeFromConversations(ctx, message); err != nil {
		return err
	}
	referrer := content.UploadReferrer{Kind: content.UploadInMessage, ID: message.ID}
	if err := r.UploadRefs.Clear(ctx, referrer); err != nil {
		return fmt.Errorf("clear upload references: %w", err)
	}
	if err := r.DB.Exec(ctx, "DELETE FROM messages WHERE id = ?", message.ID); err != nil {
		return fmt.Errorf("delete message: %w", err)
	}
	return nil
}

// removeFromConversations updates both sides of a conversation as if the message had never been sent.
func (r MessageRepository) removeFromConversations(ctx context.Context, message social.Message) error {
	const (
		bothSides = `((user_id = @sender AND peer_id = @recipient) OR (user_id = @recipient AND peer_id = @sender))`

		selectLastOther = `SELECT COALESCE(MAX(id), 0) FROM (
			SELECT MAX(id) AS id FROM messages WHERE sender_id = @sender AND recipient_id = @recipient AND id <> @id
			UNION ALL SELECT MAX(id) FROM messages WHERE sender_id = @recipient AND recipient_id = @sender) AS latest`
		update = `UPDATE conversations SET last_id = @last,
				unread = unread - CASE WHEN user_id = @recipient AND read_id < @id THEN 1 ELSE 0 END
			WHERE ` + bothSides
	)
	args := sqlstore.NamedArgs{"sender": message.SenderID, "recipient": message.RecipientID, "id": message.ID}
	last, err := sqlstore.Get[domain.ID](ctx, r.DB, selectLastOther, args)
	if err != nil {
		return fmt.Errorf("find the last message: %w", err)
	}

	if last == 0 {
		if err := r.DB.Exec(ctx, "DELETE FROM conversations WHERE "+bothSides, args); err != nil {
			return fmt.Errorf("delete conversation: %w", err)
		}
		return nil
	}
	args["last"] = last
	if err := r.DB.Exec(ctx, update, args); err != nil {
		return fmt.Errorf("update conversation: %w", err)
	}
	return nil
}

// GetMany implements [social.MessageReader].
func (r MessageRepository) GetMany(ctx context.Context, ids []domain.ID) (map[domain.ID]social.Message, error) {
	const query = "SELECT " + messageColumns + " FROM messages WHERE id IN (?)"
	byID := func(row messageRow) (domain.ID, social.Message) { return row.ID, row.toMessage() }
	return sqlstore.SelectMap(ctx, r.DB, byID, query, sqlstore.IntListArg(ids))
}

// GetConversationSide implements [social.MessageReader].
func (r MessageRepository) GetConversationSide(
	ctx context.Context, member, peer domain.ID,
) (social.ConversationSide, error) {
	const query = "SELECT peer_id, last_id, read_id, unread FROM conversations WHERE user_id = ? AND peer_id = ?"
	return sqlstore.ZeroIfNotFound(sqlstore.GetAs(ctx, r.DB, conversationRow.toConversationSide, query, member, peer))
}

// MarkRead implements [social.MessageRepository].
func (r MessageRepository) MarkRead(ctx context.Context, member, peer domain.ID) error {
	const update = "UPDATE conversations SET unread = 0, read_id = last_id WHERE user_id = ? AND peer_id = ?"
	return r.DB.Exec(ctx, update, member, peer)
}

// CountUnansweredPeers implements [social.MessageRepository].
func (r MessageRepository) CountUnansweredPeers(ctx context.Context, member domain.ID) (int, error) {
	const query = `SELECT COUNT(*) FROM conversations c WHERE c.user_id = ?
		AND NOT EXISTS (SELECT 1 FROM messages WHERE sender_id = c.peer_id AND recipient_id = c.user_id)`
	return sqlstore.Get[int](ctx, r.DB, query, member)
}
