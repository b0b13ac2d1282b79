// Package members has the steps that several use cases share: locking and changing accounts, using tokens, and
// adding new members. [Locker] is for other modules, and the rest is for the identity module's own packages.
//
// An actor is loaded when their request begins. Transactions load them again, so that a suspension, an erasure or a
// change of role since then cannot be missed.
package members

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Locker lets another module check and lock accounts inside one of its own transactions.
type Locker struct {
	Users          identity.UserRepository
	Groups         identity.GroupReader
	LinkedAccounts identity.LinkedAccountReader
	Locks          identity.MemberWriteLocker
	Settings       identityapp.Settings
	Now            domain.Clock
}

// LockActor is the first step of a member's write. It takes a shared lock on the member, and returns the actor with
// their current role, groups and privileges. It returns [domain.ErrSignInRequired] for an erased member,
// [domain.ErrSuspended] for a suspended one, and [domain.ErrInsufficientScope] for a token that may only read.
func (l Locker) LockActor(ctx context.Context, actor domain.Actor) (domain.Actor, error) {
	if err := actor.RequireWriteScope(); err != nil {
		return domain.Actor{}, err
	}
	if err := l.Locks.LockShared(ctx, actor.ID); err != nil {
		return domain.Actor{}, fmt.Errorf("lock member: %w", err)
	}
	actor, user, err := reloadActor(ctx, l.Users, actor)
	if err != nil {
		return domain.Actor{}, err
	}
	if !actor.Is(user.ID) {
		return domain.Actor{}, domain.ErrSignInRequired
	}
	if err := user.CheckActive(l.Now()); err != nil {
		return domain.Actor{}, err
	}
	actor.Groups, err = l.Groups.GroupsOf(ctx, actor.ID)
	if err != nil {
		return domain.Actor{}, fmt.Errorf("load the actor's groups: %w", err)
	}
	return l.Settings.AccessPolicy().GrantPrivileges(actor, user.Reputation), nil
}

// Audience returns what an actor may see, or the error of [domain.AccessPolicy.Audience].
func (l Locker) Audience(actor domain.Actor) (domain.Audience, error) {
	return l.Settings.AccessPolicy().Audience(actor)
}

// RequireAdmin is the first step of an admin's write. It loads their role again, and returns [domain.ErrForbidden] if
// they have lost the role.
func (l Locker) RequireAdmin(ctx context.Context, actor domain.Actor) error {
	actor, _, err := reloadActor(ctx, l.Users, actor)
	if err != nil {
		return err
	}
	return actor.RequireAdmin()
}

// RequireCompanyAccount returns the error of [identity.CheckCanUseCompanySignIn] for the actor's linked accounts.
func (l Locker) RequireCompanyAccount(ctx context.Context, actor domain.Actor, configured identity.Providers) error {
	accounts, err := l.LinkedAccounts.List(ctx, actor.ID)
	if err != nil {
		return fmt.Errorf("list linked accounts: %w", err)
	}
	return identity.CheckCanUseCompanySignIn(accounts, configured)
}

// LockActorAndPeers is the first step of a member's action towards other members, such as a follow or a message. None
// of these members can be erased or suspended, or block another, until the transaction ends.
//
// It fails for the actor as [Locker.LockActor] does, and returns [domain.ErrNotFound] for an erased peer.
func (l Locker) LockActorAndPeers(ctx context.Context, actor domain.ID, peers ...domain.ID) error {
	ids := append([]domain.ID{actor}, peers...)
	if err := l.LockAll(ctx, ids...); err != nil {
		return fmt.Errorf("lock members: %w", err)
	}
	users, err := l.Users.GetSummaries(ctx, ids)
	if err != nil {
		return fmt.Errorf("load members: %w", err)
	}

	if err := users[actor].CheckActive(l.Now()); err != nil {
		return err
	}
	for _, peer := range peers {
		if users[peer].Erased {
			return domain.ErrNotFound
		}
	}
	return nil
}

// LockAll keeps others from changing these accounts until the transaction ends.
func (l Locker) LockAll(ctx context.Context, members ...domain.ID) error {
	return l.Users.LockAll(ctx, members...)
}

// reloadActor returns the actor with their current role, and the summary of their account. An actor who has no account
// gets no role, and the zero User.
func reloadActor(
	ctx context.Context, users identity.UserReader, actor domain.Actor,
) (domain.Actor, identity.User, error) {
	summaries, err := users.GetSummaries(ctx, []domain.ID{actor.ID})
	if err != nil {
		return domain.Actor{}, identity.User{}, fmt.Errorf("load actor: %w", err)
	}
	user := summaries[actor.ID]
	return actor.WithAccountRole(user.Role), user, nil
}
