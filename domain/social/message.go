package social

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// MessageField has the limits of a private message's text.
var MessageField = domain.TextField{Name: "body", Min: 1, Max: 5_000}

// MaxNewcomerUnansweredPeers is how many members a newcomer can write to who have not written to them.
const MaxNewcomerUnansweredPeers = 5

// ErrNewcomerMessageLimit means that a newcomer has already written to [MaxNewcomerUnansweredPeers] members.
var ErrNewcomerMessageLimit = domain.NewError(domain.Forbidden, "newcomer_message_limit").
	WithArgs(MaxNewcomerUnansweredPeers)

// Message is a private text from one member to another.
type Message struct {
	ID          domain.ID
	SenderID    domain.ID
	RecipientID domain.ID
	// Body is Markdown.
	Body      string
	BodyHTML  string
	CreatedAt time.Time
	// IdempotencyKey makes sending idempotent. If it is set, it is unique among the sender's messages.
	IdempotencyKey string
}

// IsFromTo reports whether one member has sent the message to the other.
func (m Message) IsFromTo(sender, recipient domain.ID) bool {
	return m.SenderID == sender && m.RecipientID == recipient
}

// ConversationSide is one member's view of their messages with a peer. The peer has a ConversationSide of their own.
type ConversationSide struct {
	PeerID domain.ID
	// LastID is the newest message, in either direction.
	LastID domain.ID
	// ReadID is the message that was the newest when the member last read the conversation.
	ReadID domain.ID
	// Unread is how many of the peer's messages the member has not read.
	Unread int
}

// HasRead reports whether the member has read a message of this conversation.
func (c ConversationSide) HasRead(message domain.ID) bool {
	return message <= c.ReadID
}

// ShouldMailNewestMessage reports whether the message that the member has just received is also sent by mail. Only the
// first unread message is, so that a series of messages causes one mail.
func (c ConversationSide) ShouldMailNewestMessage() bool {
	return c.Unread <= 1
}

// MessageReader reads private messages. It does not check who is reading. Its methods fail only if the database does.
type MessageReader interface {
	// GetMany returns messages by ID. It leaves out those that do not exist.
	GetMany(ctx context.Context, ids []domain.ID) (map[domain.ID]Message, error)
	// GetConversationSide returns a member's conversation with a peer. It is the zero value if they have no messages.
	GetConversationSide(ctx context.Context, member, peer domain.ID) (ConversationSide, error)
}

// MessageRepository stores messages, and keeps both members' conversations up to date. Its methods fail only if the
// database does.
type MessageRepository interface {
	MessageReader
	// Add stores a message and sets its ID. If the sender has used its IdempotencyKey before, Add sets the ID of the
	// earlier message and stores nothing. The caller holds both members' locks.
	Add(ctx context.Context, message *Message) (stored bool, err error)
	// CountUnansweredPeers counts the members to whom a member has written, and who have not written to them.
	CountUnansweredPeers(ctx context.Context, member domain.ID) (int, error)
	// Delete deletes a message from both members' conversations. The caller holds both members' locks, and has
	// resolved any report of it.
	Delete(ctx context.Context, message Message) error
	// MarkRead records that a member has read all their messages from a peer. The caller acts for that member, and
	// needs no lock.
	MarkRead(ctx context.Context, member, peer domain.ID) error
}
