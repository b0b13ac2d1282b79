package ranking

import (
	"context"
	"errors"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Work is the little that ranking knows of a post. Imported ones may have no author.
type Work struct {
	ID, TopicID, AuthorID domain.ID
}

// Books records what acts are worth, in the transaction of the act, whose topic is locked.
type Books struct {
	Ledger   Ledger
	Heat     Heat
	Calendar Calendar
	Now      time.Time
}

// Vote replaces a vote on w, which was cast at oldAt, by another. Each is 1, 0 or -1.
func (b Books) Vote(ctx context.Context, w Work, voter domain.ID, old int, oldAt time.Time, vote int) error {
	causes := map[int]Cause{1: Upvote, -1: Downvote}
	err := b.Ledger.Lock(ctx, w.AuthorID)
	if err == nil && old != 0 {
		err = errors.Join(b.undo(ctx, causes[old], w, voter), b.Warm(ctx, w, oldAt, -old*VoteHeat))
	}
	if err == nil && vote != 0 {
		err = errors.Join(b.credit(ctx, causes[vote], w, voter), b.Warm(ctx, w, b.Now, vote*VoteHeat))
	}
	return err
}

// Accept moves a question's acceptance from one answer to another. Either may be the zero Work.
func (b Books) Accept(ctx context.Context, asker domain.ID, from, to Work) error {
	if err := b.Ledger.Lock(ctx, from.AuthorID, to.AuthorID); err != nil {
		return err
	}
	if err := b.undo(ctx, Accepted, from, asker); err != nil {
		return err
	}
	return b.credit(ctx, Accepted, to, asker)
}

// Remove takes back all that w has earned.
func (b Books) Remove(ctx context.Context, w Work) error {
	if err := b.Ledger.Lock(ctx, w.AuthorID); err != nil {
		return err
	}
	yield, err := b.Ledger.Yield(ctx, w.ID)
	if err != nil || yield == (Amount{}) {
		return err
	}
	return b.Enter(ctx, Entry{UserID: w.AuthorID, Cause: Deleted, Amount: yield.Negated(), PostID: w.ID})
}

// Restore undoes Remove.
func (b Books) Restore(ctx context.Context, w Work) error {
	if err := b.Ledger.Lock(ctx, w.AuthorID); err != nil {
		return err
	}
	return b.undo(ctx, Deleted, w, 0)
}

// Purchase is the little that ranking knows of an order.
type Purchase struct{ OrderID, BuyerID domain.ID }

// Spend charges locked members the price of what each has bought.
func (b Books) Spend(ctx context.Context, purchases []Purchase, price int, what string) error {
	entries, day := make([]Entry, len(purchases)), b.Calendar.Day(b.Now)
	for i, p := range purchases {
		entries[i] = Entry{UserID: p.BuyerID, OrderID: p.OrderID, Cause: Spent, Amount: Amount{Points: -price}, Reason: what, Day: day, CreatedAt: b.Now}
	}
	return b.Ledger.AddAll(ctx, entries)
}

// Refund returns what Spend took.
func (b Books) Refund(ctx context.Context, p Purchase, price int, what string) error {
	if err := b.Ledger.Lock(ctx, p.BuyerID); err != nil {
		return err
	}
	return b.Enter(ctx, Entry{UserID: p.BuyerID, OrderID: p.OrderID, Cause: Refunded, Amount: Amount{Points: price}, Reason: what})
}

// Warm adds to w's heat on the day of at.
func (b Books) Warm(ctx context.Context, w Work, at time.Time, heat int) error {
	return b.Heat.Add(ctx, w, b.Calendar.Day(at), heat)
}

// Enter dates an entry of a locked member, and adds it.
func (b Books) Enter(ctx context.Context, e Entry) error {
	e.Day, e.CreatedAt = b.Calendar.Day(b.Now), b.Now
	return b.Ledger.Add(ctx, e)
}

// credit pays nothing for one's own act, such as accepting one's own answer.
func (b Books) credit(ctx context.Context, cause Cause, w Work, actor domain.ID) error {
	if w.AuthorID == 0 || w.AuthorID == actor {
		return nil
	}
	tariff, err := b.Ledger.Tariff(ctx)
	if err != nil {
		return err
	}
	earned, err := b.Ledger.Earned(ctx, w.AuthorID, b.Calendar.Day(b.Now))
	if err != nil {
		return err
	}
	return b.Enter(ctx, Entry{UserID: w.AuthorID, Cause: cause, Amount: tariff.Worth(cause, earned), PostID: w.ID, ActorID: actor})
}

// undo finds nothing to take back from an act that earned nothing, such as an imported one.
func (b Books) undo(ctx context.Context, cause Cause, w Work, actor domain.ID) error {
	e, err := b.Ledger.Standing(ctx, cause, w.ID, actor)
	if errors.Is(err, domain.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	e.ID, e.Undoes, e.Amount = 0, e.ID, e.Negated()
	return b.Enter(ctx, e)
}
