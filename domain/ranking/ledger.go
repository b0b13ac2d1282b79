package ranking

import (
	"context"
	"errors"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Cause is why a member's reputation or points changed.
type Cause string

// The causes.
const (
	Upvote   Cause = "upvote"
	Downvote Cause = "downvote"
	Accepted Cause = "accepted"
	Deleted  Cause = "deleted" // all that a post had earned, taken back while it is gone
	Granted  Cause = "granted" // by an admin, either way
	Spent    Cause = "spent"   // on a drop
	Refunded Cause = "refunded"
)

// Entry is one line of a member's ledger. Lines are never changed: undoing a
// cause adds a line that takes back just what it credited.
type Entry struct {
	ID     domain.ID
	UserID domain.ID
	Cause  Cause
	// Undoes is the entry that this one takes back, if it does.
	Undoes domain.ID
	Amount
	PostID, OrderID domain.ID
	// ActorID is the voter, asker or admin, whom the member is never shown.
	ActorID   domain.ID
	Reason    string
	Day       Day
	CreatedAt time.Time
	// SubmitKey, if set, is unique among one member's entries.
	SubmitKey string
}

// ErrNoPoints refuses a grant of nothing.
var ErrNoPoints = domain.NewError(domain.Invalid, "no_points").In("points")

// ReasonField is why an admin gives or takes points. The member reads it.
var ReasonField = domain.Field{Name: "reason", Min: 1, Max: 200}

// NewGrant makes the entry by which an admin gives points, or takes them.
func NewGrant(by domain.Actor, points int, reason string) (Entry, error) {
	reason, err := ReasonField.Line(reason)
	if points == 0 {
		err = errors.Join(ErrNoPoints, err)
	}
	return Entry{Cause: Granted, Amount: Amount{Points: points}, ActorID: by.ID, Reason: reason},
		errors.Join(domain.InRange("points", points, -MaxAmount, MaxAmount), err)
}

// Ledger stores entries, and keeps each member's balance equal to their sum.
// Points may fall below zero, which is a debt that later earnings pay off.
type Ledger interface {
	// Lock keeps others from these members' balances until the transaction ends.
	// It comes after any locks on posts, and names all the members at once.
	Lock(ctx context.Context, members ...domain.ID) error
	// Add stores an entry of a locked member, unless its SubmitKey has been used.
	Add(ctx context.Context, e Entry) error
	// Repeats reports whether e's SubmitKey has been used.
	Repeats(ctx context.Context, e Entry) (bool, error)
	// AddAll stores entries of different locked members, all for one amount.
	AddAll(ctx context.Context, entries []Entry) error
	// Standing returns the entry for this act that has not been undone, or [domain.ErrNotFound].
	Standing(ctx context.Context, cause Cause, post, actor domain.ID) (Entry, error)
	// Earned sums a member's upvotes and acceptances of one day that have not been undone.
	Earned(ctx context.Context, member domain.ID, day Day) (Amount, error)
	// Yield sums all the entries about a post.
	Yield(ctx context.Context, post domain.ID) (Amount, error)
	Tariff(ctx context.Context) (Tariff, error)
	SetTariff(ctx context.Context, t Tariff) error
}
