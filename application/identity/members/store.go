package members

import (
	"context"
	"errors"
	"fmt"
	"slices"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// maxMembersPerEvent is the most members in one [identity.MembersAccessChanged].
const maxMembersPerEvent = 1000

// Store is the identity module's store, with the lookups and transactions that its use cases share.
// Its transactions keep the session cache in step with the database.
type Store struct {
	identityapp.Store

	cache    identity.SessionCache
	settings identityapp.Settings
	now      domain.Clock
}

// NewStore returns the store.
func NewStore(
	store identityapp.Store, cache identity.SessionCache, settings identityapp.Settings, now domain.Clock,
) *Store {
	return &Store{Store: store, cache: cache, settings: settings, now: now}
}

// CompanySignIn returns the site's rule on company sign-in, as it is in force on this node.
func (s *Store) CompanySignIn() identity.CompanySignIn {
	return s.settings.IdentitySettings().CompanySignIn
}

// GetOwnUser returns the actor's account, or [domain.ErrSignInRequired].
func (s *Store) GetOwnUser(ctx context.Context, actor domain.Actor) (identity.User, error) {
	if err := actor.RequireSignedIn(); err != nil {
		return identity.User{}, err
	}
	user, err := s.Read.Users.Get(ctx, actor.ID)
	if err != nil {
		return identity.User{}, fmt.Errorf("load own account: %w", err)
	}
	return user, nil
}

// FindUserByName returns the account with this name, or [domain.ErrNotFound].
func (s *Store) FindUserByName(ctx context.Context, name string) (identity.User, error) {
	user, err := s.Read.Users.Find(ctx, identity.LoginIdentifierFromName(name))
	if err != nil {
		return identity.User{}, fmt.Errorf("find member: %w", err)
	}
	return user, nil
}

// UpdateAndInvalidatePrincipals runs a transaction that may make a member's cached principals stale, and then
// invalidates them.
func (s *Store) UpdateAndInvalidatePrincipals(
	ctx context.Context, member domain.ID, update func(identityapp.Repos) error,
) error {
	// The cache is invalidated even after an error, because the error may have come after the commit.
	defer s.cache.Invalidate(context.WithoutCancel(ctx), member)

	return s.Update(ctx, func(repos identityapp.Repos) error {
		if err := update(repos); err != nil {
			return err
		}
		if err := repos.Events.Add(ctx, identity.AccessChanged{UserID: member}); err != nil {
			return fmt.Errorf("record change of access: %w", err)
		}
		return nil
	})
}

// UpdateAndInvalidateMembers is like [Store.UpdateAndInvalidatePrincipals], for a transaction that finds out only as
// it runs whose principals it makes stale. The function returns those members.
func (s *Store) UpdateAndInvalidateMembers(
	ctx context.Context, update func(identityapp.Repos) ([]domain.ID, error),
) error {
	var changed []domain.ID
	defer func() { s.cache.Invalidate(context.WithoutCancel(ctx), changed...) }()

	return s.Update(ctx, func(repos identityapp.Repos) (err error) {
		changed, err = update(repos)
		if err != nil {
			return err
		}
		for batch := range slices.Chunk(changed, maxMembersPerEvent) {
			if err := repos.Events.Add(ctx, identity.MembersAccessChanged{UserIDs: batch}); err != nil {
				return fmt.Errorf("record change of access: %w", err)
			}
		}
		return nil
	})
}

// UserUpdateFunc receives a locked account, and returns it as it is to be saved.
type UserUpdateFunc func(repos identityapp.Repos, user identity.User) (identity.User, error)

// UpdateUser locks, changes and saves an account in one transaction. It returns [domain.ErrNotFound] for an erased one.
func (s *Store) UpdateUser(ctx context.Context, member domain.ID, change UserUpdateFunc) error {
	return s.UpdateAndInvalidatePrincipals(ctx, member, func(repos identityapp.Repos) error {
		return s.applyChange(ctx, repos, member, change)
	})
}

// StaffUserUpdateFunc is a [UserUpdateFunc] by a moderator or an admin. The actor has their current role.
type StaffUserUpdateFunc func(repos identityapp.Repos, actor domain.Actor, user identity.User) (identity.User, error)

// UpdateUserAsStaff is like [Store.UpdateUser], for somebody else's account. It returns [domain.ErrForbidden] unless
// the actor is still one of the staff.
func (s *Store) UpdateUserAsStaff(
	ctx context.Context, actor domain.Actor, member domain.ID, change StaffUserUpdateFunc,
) error {
	return s.UpdateAndInvalidatePrincipals(ctx, member, func(repos identityapp.Repos) error {
		actor, err := lockAndReloadActor(ctx, repos, actor, member)
		if err != nil {
			return err
		}
		if err := actor.RequireStaff(); err != nil {
			return err
		}
		changeAsActor := func(repos identityapp.Repos, user identity.User) (identity.User, error) {
			return change(repos, actor, user)
		}
		return s.applyChange(ctx, repos, member, changeAsActor)
	})
}

// applyChange locks an account, changes it, updates its upload references and saves it.
func (s *Store) applyChange(
	ctx context.Context, repos identityapp.Repos, member domain.ID, change UserUpdateFunc,
) error {
	before, err := LockUser(ctx, repos, member)
	if err != nil {
		return err
	}
	after, err := change(repos, before)
	if err != nil {
		return err
	}

	if err := s.recordProfileUploads(ctx, repos, before, after); err != nil {
		return err
	}
	if err := repos.Users.Save(ctx, after); err != nil {
		return fmt.Errorf("save account: %w", err)
	}
	return nil
}

// recordProfileUploads updates the upload references of a member's text and avatar, if they have changed.
func (s *Store) recordProfileUploads(ctx context.Context, repos identityapp.Repos, before, after identity.User) error {
	if after.About == before.About && after.Avatar == before.Avatar {
		return nil
	}
	groups, err := repos.Groups.GroupsOf(ctx, after.ID)
	if err != nil {
		return fmt.Errorf("load the member's groups: %w", err)
	}
	author := after.Actor(s.now())
	author.Groups = groups

	if after.About != before.About {
		if err := repos.Uploads.ReplaceFromProfileText(ctx, author, after.About, after.AboutHTML); err != nil {
			return fmt.Errorf("record the profile's uploads: %w", err)
		}
	}
	if after.Avatar != before.Avatar {
		if err := repos.Uploads.ReplaceAvatar(ctx, author, after.Avatar); err != nil {
			return fmt.Errorf("record the avatar: %w", err)
		}
	}
	return nil
}

// RecordAudit adds an entry to the audit log, with the current time.
func (s *Store) RecordAudit(ctx context.Context, repos identityapp.Repos, entry domain.AuditEntry) error {
	entry.CreatedAt = s.now()
	if err := repos.AuditLog.Record(ctx, entry); err != nil {
		return fmt.Errorf("write audit log: %w", err)
	}
	return nil
}

// ZeroIfNotFound converts the result of a lookup that need not find anything: [domain.ErrNotFound] becomes the zero
// value with no error.
func ZeroIfNotFound[T any](found T, err error) (T, error) {
	if errors.Is(err, domain.ErrNotFound) {
		var zero T
		return zero, nil
	}
	return found, err
}
