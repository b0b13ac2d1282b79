package members

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// LockUser locks and returns an account. It returns [domain.ErrNotFound] for an erased one.
func LockUser(ctx context.Context, repos identityapp.Repos, member domain.ID) (identity.User, error) {
	user, err := repos.Users.Lock(ctx, member)
	if err != nil {
		return identity.User{}, fmt.Errorf("lock account: %w", err)
	}
	if user.Erased {
		return identity.User{}, domain.ErrNotFound
	}
	return user, nil
}

// LockAdmin locks the actor's account and any others, so that the actor stays an admin until the transaction ends.
// It returns the error of [domain.Actor.RequireAdmin] if they are not one.
func LockAdmin(ctx context.Context, repos identityapp.Repos, actor domain.Actor, others ...domain.ID) error {
	actor, err := lockAndReloadActor(ctx, repos, actor, others...)
	if err != nil {
		return err
	}
	return actor.RequireAdmin()
}

// lockAndReloadActor locks the actor's account and any others, and returns the actor with their current role.
// If two admins demote each other, the second therefore waits for the first, and is then no longer an admin. It returns
// [domain.ErrSignInRequired] for an actor who has been removed as a leaver since their request began.
func lockAndReloadActor(
	ctx context.Context, repos identityapp.Repos, actor domain.Actor, others ...domain.ID,
) (domain.Actor, error) {
	ids := append([]domain.ID{actor.ID}, others...)
	if err := repos.Users.LockAll(ctx, ids...); err != nil {
		return domain.Actor{}, fmt.Errorf("lock accounts: %w", err)
	}
	user, err := ZeroIfNotFound(repos.Users.Get(ctx, actor.ID))
	if err != nil {
		return domain.Actor{}, fmt.Errorf("load actor: %w", err)
	}
	if user.HasLeft() {
		return domain.Actor{}, domain.ErrSignInRequired
	}
	return actor.WithAccountRole(user.Role), nil
}
