package ranking

import (
	"context"
	"errors"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// LedgerEntryKind says why a member's reputation or points changed.
type LedgerEntryKind string

// The kinds of ledger entry. The values are stored, and are part of the API.
const (
	// EntryUpvote is an upvote on one of the member's posts.
	EntryUpvote LedgerEntryKind = "upvote"
	// EntryDownvote is a downvote on one of the member's posts.
	EntryDownvote LedgerEntryKind = "downvote"
	// EntryAnswerAccepted is the acceptance of one of the member's answers.
	EntryAnswerAccepted LedgerEntryKind = "accepted"
	// EntryPostDeleted takes back all that a post has earned, for as long as the post is hidden.
	EntryPostDeleted LedgerEntryKind = "deleted"
	// EntryGrant is points that an admin has given or taken.
	EntryGrant LedgerEntryKind = "granted"
	// EntryPurchase is the price of an order.
	EntryPurchase LedgerEntryKind = "spent"
	// EntryRefund returns the price of an order.
	EntryRefund LedgerEntryKind = "refunded"
)

// LedgerEntry is one change to a member's reputation and points. Its amount is never edited. To undo it, another
// entry is added with the opposite amount. Only a merge of accounts gives it to another member.
type LedgerEntry struct {
	ID     domain.ID
	UserID domain.ID
	Kind   LedgerEntryKind
	// Undoes is the entry that this one reverses, if any.
	Undoes domain.ID
	Amount
	PostID  domain.ID
	OrderID domain.ID
	// ActorID is the voter, the asker or the admin. It is never shown to the member.
	ActorID domain.ID
	// Reason is a grant's reason, or the title of an order's drop.
	Reason    string
	Day       Day
	CreatedAt time.Time
	// IdempotencyKey makes a form's submission idempotent. If set, it is unique among the member's entries.
	IdempotencyKey string
}

// Reversal returns the new entry that undoes e.
func (e LedgerEntry) Reversal() LedgerEntry {
	reversal := e
	reversal.ID = 0
	reversal.Undoes = e.ID
	reversal.Amount = e.Negated()
	return reversal
}

// Dated returns the entry with the day and the time at which it is recorded.
func (e LedgerEntry) Dated(day Day, at time.Time) LedgerEntry {
	e.Day = day
	e.CreatedAt = at
	return e
}

// ErrZeroPointsGrant is returned for a grant of zero points.
var ErrZeroPointsGrant = domain.NewError(domain.Invalid, "no_points").WithField("points")

// GrantReasonField is an admin's reason for giving or taking points. The member reads it.
var GrantReasonField = domain.TextField{Name: "reason", Min: 1, Max: 200}

// NewPointsGrant returns the entry by which an admin gives points or, if they are negative, takes them. The caller sets
// the entry's UserID. The error names every invalid field.
func NewPointsGrant(admin domain.Actor, points int, reason string) (LedgerEntry, error) {
	reason, reasonErr := GrantReasonField.ParseLine(reason)
	if err := errors.Join(validateGrantPoints(points), reasonErr); err != nil {
		return LedgerEntry{}, err
	}
	return LedgerEntry{Kind: EntryGrant, Amount: Amount{Points: points}, ActorID: admin.ID, Reason: reason}, nil
}

func validateGrantPoints(points int) error {
	if points == 0 {
		return ErrZeroPointsGrant
	}
	return domain.CheckRange("points", points, -MaxLedgerAmount, MaxLedgerAmount)
}

// LedgerLookup finds and sums entries inside a transaction. The caller has locked the member's balance.
type LedgerLookup interface {
	// IsDuplicate reports whether the member already has an entry with this one's IdempotencyKey.
	IsDuplicate(ctx context.Context, entry LedgerEntry) (bool, error)
	// FindActive returns the entry for an actor's action on a post, if it has not been undone.
	// Otherwise it returns [domain.ErrNotFound].
	FindActive(ctx context.Context, kind LedgerEntryKind, post, actor domain.ID) (LedgerEntry, error)
	// EarnedOn sums a member's entries of one day for upvotes and accepted answers, without those that were undone.
	EarnedOn(ctx context.Context, member domain.ID, day Day) (Amount, error)
	// SumForPost sums all the entries about a post.
	SumForPost(ctx context.Context, post domain.ID) (Amount, error)
}

// Ledger stores entries, and keeps each member's balance equal to their sum. A balance of points may fall below
// zero. That is a debt, which later earnings pay off.
type Ledger interface {
	LedgerLookup
	RewardRulesRepository
	// Lock keeps other transactions from changing these members' balances. A transaction calls it after it has
	// locked any posts, and names all the members at once.
	Lock(ctx context.Context, members ...domain.ID) error
	// Add stores an entry for a locked member. It does nothing if the entry's IdempotencyKey has been used.
	Add(ctx context.Context, entry LedgerEntry) error
	// AddAll stores entries for different locked members. There is at least one, and all have the same amount.
	AddAll(ctx context.Context, entries []LedgerEntry) error
}
