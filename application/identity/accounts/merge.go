package accounts

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// FindMergeAccounts returns the accounts with these names as a merge, without checking that it is allowed. Only admins
// may call it. It returns [identity.ErrMergeTargetUnknown] if nobody has the target's name.
func (a *Administration) FindMergeAccounts(
	ctx context.Context, actor domain.Actor, sourceName, targetName string,
) (identity.AccountMerge, error) {
	if err := actor.RequireAdmin(); err != nil {
		return identity.AccountMerge{}, err
	}
	source, err := a.store.FindUserByName(ctx, sourceName)
	if err != nil {
		return identity.AccountMerge{}, err
	}
	target, err := a.store.FindUserByName(ctx, targetName)
	if errors.Is(err, domain.ErrNotFound) {
		return identity.AccountMerge{}, identity.ErrMergeTargetUnknown
	}
	if err != nil {
		return identity.AccountMerge{}, err
	}
	return identity.AccountMerge{SourceID: source.ID, TargetID: target.ID}, nil
}

// StartMerge is the first step of a merge. It erases the source, so that nobody can claim it any more, and gives the
// target its names, its bookmarks, its imported reputation and its granted points. The source's groups and moderated
// spaces end with it. Only admins may call it. It returns the errors of [identity.User.MergeInto].
func (a *Administration) StartMerge(ctx context.Context, actor domain.Actor, merge identity.AccountMerge) error {
	return a.store.UpdateAndInvalidatePrincipals(ctx, merge.TargetID, func(repos identityapp.Repos) error {
		if err := members.LockAdmin(ctx, repos, actor, merge.SourceID, merge.TargetID); err != nil {
			return err
		}
		return a.eraseSource(ctx, repos, actor, merge)
	})
}

// eraseSource makes the changes of [Administration.StartMerge]. The caller has locked both accounts.
func (a *Administration) eraseSource(
	ctx context.Context, repos identityapp.Repos, actor domain.Actor, merge identity.AccountMerge,
) error {
	source, err := repos.Users.Get(ctx, merge.SourceID)
	if err != nil {
		return fmt.Errorf("load source: %w", err)
	}
	target, err := repos.Users.Get(ctx, merge.TargetID)
	if err != nil {
		return fmt.Errorf("load target: %w", err)
	}
	erased, err := source.MergeInto(target, a.now())
	if err != nil {
		return err
	}

	if err := moveAndErasePersonalData(ctx, repos, merge); err != nil {
		return err
	}
	if err := repos.Users.Save(ctx, erased); err != nil {
		return fmt.Errorf("save source: %w", err)
	}
	if err := repos.FormerNames.Add(ctx, target.ID, source.Name); err != nil {
		return fmt.Errorf("keep the source's name: %w", err)
	}
	if err := repos.Merges.Add(ctx, merge); err != nil {
		return fmt.Errorf("store merge: %w", err)
	}
	// The entry has the source's ID and not its name, so that it keeps no name after the target's erasure.
	return a.store.RecordAudit(ctx, repos, domain.AuditEntry{
		ActorID:  actor.ID,
		Action:   identity.AuditMergeMember,
		MemberID: target.ID,
		Detail:   "#" + strconv.FormatInt(int64(source.ID), 10),
	})
}

// moveAndErasePersonalData gives the target its part of the source's personal data, and deletes the rest.
func moveAndErasePersonalData(ctx context.Context, repos identityapp.Repos, merge identity.AccountMerge) error {
	// The lock keeps a new mapping from adding the source to a group while its memberships are erased.
	if err := repos.GroupLocks.LockShared(ctx); err != nil {
		return fmt.Errorf("lock groups: %w", err)
	}
	if err := repos.MergedData.MergePersonalData(ctx, merge); err != nil {
		return fmt.Errorf("move personal data: %w", err)
	}
	if err := repos.PersonalData.ErasePersonalData(ctx, merge.SourceID); err != nil {
		return fmt.Errorf("erase personal data: %w", err)
	}
	return nil
}
