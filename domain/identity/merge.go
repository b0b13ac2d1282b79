package identity

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about merging accounts.
var (
	// ErrMergeSourceSignedIn means that somebody has used the account that is to be merged.
	ErrMergeSourceSignedIn = domain.NewError(domain.Conflict, "merge_source_signed_in")
	// ErrMergeSourceIsStaff means that the account that is to be merged is a moderator's or an admin's.
	ErrMergeSourceIsStaff = domain.NewError(domain.Conflict, "merge_source_is_staff")
	// ErrMergeIntoSelf means that both names of a merge lead to the same account.
	ErrMergeIntoSelf = domain.NewError(domain.Invalid, "merge_into_self").WithField("into")
	// ErrMergeTargetUnknown means that no account has the target's name, or that the target has been erased.
	ErrMergeTargetUnknown = domain.NewError(domain.Invalid, "merge_target_unknown").WithField("into")
	// ErrMergeTargetSuspended means that the target of a merge is suspended.
	ErrMergeTargetSuspended = domain.NewError(domain.Conflict, "merge_target_suspended").WithField("into")
)

// AccountMerge says that all that one account has written and earned now belongs to another.
type AccountMerge struct {
	// SourceID is the account that is merged. It is erased when the merge starts.
	SourceID domain.ID
	// TargetID is the account that remains.
	TargetID domain.ID
}

// CheckCanBeMerged returns [ErrMergeSourceIsStaff] or [ErrMergeSourceSignedIn] unless the account may be the source of
// a merge. An account that somebody has used may hold private data, which a merge must not hand to another person.
func (u User) CheckCanBeMerged() error {
	if u.Role != domain.RoleMember {
		return ErrMergeSourceIsStaff
	}
	hasBeenClaimed := u.HasSignedIn || u.HasPassword() || !u.ConfirmedAt.IsZero()
	if hasBeenClaimed {
		return ErrMergeSourceSignedIn
	}
	return nil
}

// MergeInto returns what remains of the account after a merge into the target: an erased account without imported
// reputation. It returns [domain.ErrNotFound] if the account has been erased, and otherwise one of the errors about
// merging.
func (u User) MergeInto(target User, now time.Time) (User, error) {
	switch {
	case u.Erased:
		return User{}, domain.ErrNotFound
	case u.ID == target.ID:
		return User{}, ErrMergeIntoSelf
	case target.Erased:
		return User{}, ErrMergeTargetUnknown
	case target.IsSuspendedAt(now):
		return User{}, ErrMergeTargetSuspended
	}
	if err := u.CheckCanBeMerged(); err != nil {
		return User{}, err
	}
	u.BaseReputation = 0
	return u.Erase()
}

// AccountMergeReader finds the merges that have started and not finished. It checks no permission, and its methods
// fail only if the database does.
type AccountMergeReader interface {
	// ListUnfinished returns all of them.
	ListUnfinished(ctx context.Context) ([]AccountMerge, error)
	// ListUnfinishedInto returns those that have this target.
	ListUnfinishedInto(ctx context.Context, target domain.ID) ([]AccountMerge, error)
}

// AccountMergeWriter records merges inside a transaction. It checks no permission, and its methods fail only if the
// database does.
type AccountMergeWriter interface {
	// Add stores an unfinished merge. The caller has locked both accounts.
	Add(ctx context.Context, merge AccountMerge) error
	// Finish marks a merge as finished. The accounts that were merged into its source now count as merged into its
	// target. The caller has finished those merges.
	Finish(ctx context.Context, merge AccountMerge) error
}
