package accounts

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// searchKeyBatchSize is how many members get their search keys in one transaction.
const searchKeyBatchSize = 100

// Rename gives a member another username, and reports whether that changed it. The former name goes on leading to the
// member, and nobody else can take it. Only admins may call it. It returns [identity.ErrNameTaken], and the errors of
// [identity.ParseName].
func (a *Administration) Rename(
	ctx context.Context, actor domain.Actor, name, newName string,
) (changed bool, err error) {
	rename := func(repos identityapp.Repos, actor domain.Actor, user identity.User) (identity.User, error) {
		newName, err := identity.ParseName(newName)
		if err != nil {
			return identity.User{}, err
		}
		if newName == user.Name {
			return identity.User{}, edit.ErrUnchanged
		}
		if err := moveName(ctx, repos, user, newName); err != nil {
			return identity.User{}, err
		}

		// The entry has no names, so that it keeps none after the member's erasure.
		entry := domain.AuditEntry{ActorID: actor.ID, Action: identity.AuditRenameMember, MemberID: user.ID}
		user.Name = newName
		return user, a.store.RecordAudit(ctx, repos, entry)
	}
	return a.updateAsAdmin(ctx, actor, name, rename)
}

// moveName checks that a member may have a new name, and makes their present name a former one.
func moveName(ctx context.Context, repos identityapp.Repos, user identity.User, newName string) error {
	if err := members.CheckNameIsFree(ctx, repos, user.ID, newName); err != nil {
		return err
	}
	if err := repos.FormerNames.Add(ctx, user.ID, user.Name); err != nil {
		return fmt.Errorf("keep the former name: %w", err)
	}
	// The new name may be one that the member has had, or the present one in another case.
	if err := repos.FormerNames.Remove(ctx, newName); err != nil {
		return fmt.Errorf("take back a former name: %w", err)
	}
	return nil
}

// BackfillSearchKeysAsSystem makes the members from before an upgrade findable by their display names and pinyin.
// System operation: no permission check; for each start of the server.
func (a *Administration) BackfillSearchKeysAsSystem(ctx context.Context) error {
	for {
		var count int
		err := a.store.Update(ctx, func(repos identityapp.Repos) (err error) {
			count, err = repos.SearchKeys.BackfillSearchKeys(ctx, searchKeyBatchSize)
			return err
		})
		if err != nil {
			return fmt.Errorf("store search keys: %w", err)
		}
		if count < searchKeyBatchSize {
			return nil
		}
	}
}
