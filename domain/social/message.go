package social

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Refusals of messages.
var (
	ErrBlocked  = domain.NewError(domain.Forbidden, "blocked")
	ErrBlocking = domain.NewError(domain.Conflict, "blocking")
)

// MessageField is a private message's text.
var MessageField = domain.Field{Name: "body", Min: 1, Max: 5_000}

// Message is private between two members.
type Message struct {
	ID          domain.ID
	SenderID    domain.ID
	RecipientID domain.ID
	Body        string
	BodyHTML    string
	CreatedAt   time.Time
	// SubmitKey, if set, is unique among one sender's messages.
	SubmitKey string
}

// Standing is how a member and a peer stand to each other.
type Standing struct {
	Blocking bool // the member has blocked the peer
	Blocked  bool // the peer has blocked the member
}

// MaySend says whether the member may write to the peer. A block stops both
// sides, so that nobody has the last word by blocking.
func (s Standing) MaySend() error {
	switch {
	case s.Blocking:
		return ErrBlocking
	case s.Blocked:
		return ErrBlocked
	}
	return nil
}

// Conversation is one member's side of their messages with a peer.
type Conversation struct {
	PeerID domain.ID
	LastID domain.ID
	// ReadID is the last message at the time when the member last read.
	ReadID domain.ID
	Unread int
}

// Messages stores messages, and keeps both sides' conversations.
type Messages interface {
	// Add stores m and sets its ID. The caller holds both members' locks. If the
	// sender has used m.SubmitKey before, it sets the earlier ID and stores nothing.
	Add(ctx context.Context, m *Message) (stored bool, err error)
	// Many returns those of the messages that exist.
	Many(ctx context.Context, ids []domain.ID) (map[domain.ID]Message, error)
	// Conversation returns a member's side, which is zero if there are no messages.
	Conversation(ctx context.Context, member, peer domain.ID) (Conversation, error)
	MarkRead(ctx context.Context, member, peer domain.ID) error
}
