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

// RemoveLeaver closes the account of a member who has left the organisation, and reports whether that changed anything.
// They lose their sessions, API tokens and groups at once, and cannot log in until [Administration.ReadmitLeaver].
// Only admins may call it. It returns the errors of [identity.User.RemoveAsLeaver].
func (a *Administration) RemoveLeaver(ctx context.Context, actor domain.Actor, name string) (changed bool, err error) {
	remove := func(repos identityapp.Repos, actor domain.Actor, user identity.User) (identity.User, error) {
		removed, err := user.RemoveAsLeaver(actor)
		if err != nil {
			return identity.User{}, err
		}
		if removed == user {
			return identity.User{}, edit.ErrUnchanged
		}
		if err := members.EndAccessOfLeaver(ctx, repos, user.ID); err != nil {
			return identity.User{}, err
		}
		if err := repos.GroupLocks.LockShared(ctx); err != nil {
			return identity.User{}, fmt.Errorf("lock groups: %w", err)
		}
		if err := repos.Groups.RemoveFromAll(ctx, user.ID); err != nil {
			return identity.User{}, fmt.Errorf("remove from groups: %w", err)
		}

		entry := domain.AuditEntry{ActorID: actor.ID, Action: identity.AuditRemoveLeaver, MemberID: user.ID}
		return removed, a.store.RecordAudit(ctx, repos, entry)
	}
	return a.updateAsAdmin(ctx, actor, name, remove)
}

// ReadmitLeaver lets a leaver log in again, and reports whether they had left. Their tokens, and the groups that admins
// had put them in, do not come back. Only admins may call it.
func (a *Administration) ReadmitLeaver(ctx context.Context, actor domain.Actor, name string) (changed bool, err error) {
	readmit := func(repos identityapp.Repos, actor domain.Actor, user identity.User) (identity.User, error) {
		if !user.HasLeft() {
			return identity.User{}, edit.ErrUnchanged
		}
		user.Departure = identity.NoDeparture
		entry := domain.AuditEntry{ActorID: actor.ID, Action: identity.AuditReadmitLeaver, MemberID: user.ID}
		return user, a.store.RecordAudit(ctx, repos, entry)
	}
	return a.updateAsAdmin(ctx, actor, name, readmit)
}
