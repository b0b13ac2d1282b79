// Package groups has the use cases with which admins keep groups of members, and map the groups of providers to them.
// Only admins may call them. Those that take the name of a group or a member return [domain.ErrNotFound] if there is
// none. A change of membership holds on every node within five seconds.
package groups

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Service has the use cases.
type Service struct {
	store     *members.Store
	providers identity.Providers
	now       domain.Clock
}

// New returns the service.
func New(store *members.Store, providers identity.Providers, now domain.Clock) *Service {
	return &Service{store: store, providers: providers, now: now}
}

// Details are what an admin writes about a group.
type Details struct {
	Name        string
	Description string
}

// FormFields returns the fields of a group that admins edit.
func FormFields(group *Group) edit.FieldRefs {
	return edit.FieldRefs{
		"name":        edit.NewFieldRef(&group.Name),
		"description": edit.NewFieldRef(&group.Description),
	}
}

// Create adds an empty group. It returns [identity.ErrGroupNameTaken], and the errors of [identity.Group.WithDetails].
func (s *Service) Create(ctx context.Context, actor domain.Actor, details Details) (Group, error) {
	if err := actor.RequireAdmin(); err != nil {
		return Group{}, err
	}
	group, err := identity.Group{CreatedAt: s.now()}.WithDetails(details.Name, details.Description)
	if err != nil {
		return Group{}, err
	}

	err = s.store.Update(ctx, func(repos identityapp.Repos) error {
		if err := lockGroups(ctx, repos, actor); err != nil {
			return err
		}
		if err := checkNoMemberHasName(ctx, repos, group.Name); err != nil {
			return err
		}
		if err := repos.Groups.Add(ctx, &group); err != nil {
			return fmt.Errorf("add group: %w", err)
		}
		entry := domain.AuditEntry{ActorID: actor.ID, Action: identity.AuditCreateGroup, Detail: group.Name}
		return s.store.RecordAudit(ctx, repos, entry)
	})
	if err != nil {
		return Group{}, err
	}
	return newGroupView(group), nil
}

// EditRequest is a change to a group. A field that is nil changes nothing.
type EditRequest struct {
	// Base is the version of [FormFields] that the admin saw.
	Base        edit.Version
	Name        *string
	Description *string
}

// applyTo returns the group with the fields that the admin has edited.
func (e EditRequest) applyTo(group identity.Group) (identity.Group, error) {
	merged := newGroupView(group)
	submitted := merged
	if e.Name != nil {
		submitted.Name = *e.Name
	}
	if e.Description != nil {
		submitted.Description = *e.Description
	}
	if _, err := edit.Merge(e.Base, FormFields(&merged), FormFields(&submitted)); err != nil {
		return identity.Group{}, err
	}
	return group.WithDetails(merged.Name, merged.Description)
}

// Edit renames a group or changes its description, and returns the name that it then has. It returns an
// [edit.ErrConflict] for a field that has changed since change.Base, and the errors of [Service.Create].
func (s *Service) Edit(
	ctx context.Context, actor domain.Actor, name string, change EditRequest,
) (newName string, changed bool, err error) {
	save := func(repos identityapp.Repos, group identity.Group) (groupChange, error) {
		edited, err := change.applyTo(group)
		if err != nil {
			return groupChange{}, err
		}
		newName = edited.Name
		if edited == group {
			return groupChange{}, edit.ErrUnchanged
		}

		detail := group.Name
		if edited.Name != group.Name {
			if err := checkNoMemberHasName(ctx, repos, edited.Name); err != nil {
				return groupChange{}, err
			}
			detail += " → " + edited.Name
		}
		if err := repos.Groups.Save(ctx, edited); err != nil {
			return groupChange{}, fmt.Errorf("save group: %w", err)
		}
		return groupChange{audit: domain.AuditEntry{Action: identity.AuditEditGroup, Detail: detail}}, nil
	}
	changed, err = edit.ChangedFromTxError(s.updateGroup(ctx, actor, name, save))
	return newName, changed, err
}

// Delete deletes a group. What was limited to the group stays closed to those who were in it.
func (s *Service) Delete(ctx context.Context, actor domain.Actor, name string) error {
	return s.updateGroup(ctx, actor, name, func(repos identityapp.Repos, group identity.Group) (groupChange, error) {
		left, err := repos.Groups.Delete(ctx, group.ID)
		if err != nil {
			return groupChange{}, fmt.Errorf("delete group: %w", err)
		}
		entry := domain.AuditEntry{Action: identity.AuditDeleteGroup, Detail: group.Name}
		return groupChange{members: left, audit: entry}, nil
	})
}

// groupChange is what a transaction has done to a group.
type groupChange struct {
	// members have joined or left the group.
	members []domain.ID
	// audit needs no ActorID.
	audit domain.AuditEntry
}

// updateGroup runs an admin's change to a group in a transaction, in which it first locks any members that are given.
// It records the change in the audit log, and invalidates the principals of the members whom the change concerns.
func (s *Service) updateGroup(
	ctx context.Context, actor domain.Actor, name string,
	update func(identityapp.Repos, identity.Group) (groupChange, error), lockedMembers ...domain.ID,
) error {
	if err := actor.RequireAdmin(); err != nil {
		return err
	}
	return s.store.UpdateAndInvalidateMembers(ctx, func(repos identityapp.Repos) ([]domain.ID, error) {
		if err := lockGroups(ctx, repos, actor, lockedMembers...); err != nil {
			return nil, err
		}
		group, err := findGroup(ctx, repos.Groups, name)
		if err != nil {
			return nil, err
		}
		change, err := update(repos, group)
		if err != nil {
			return nil, err
		}

		change.audit.ActorID = actor.ID
		if err := s.store.RecordAudit(ctx, repos, change.audit); err != nil {
			return nil, err
		}
		return change.members, nil
	})
}

// lockGroups locks the admin and any other members, and then the groups.
func lockGroups(ctx context.Context, repos identityapp.Repos, admin domain.Actor, others ...domain.ID) error {
	if err := members.LockAdmin(ctx, repos, admin, others...); err != nil {
		return err
	}
	if err := repos.GroupLocks.LockExclusive(ctx); err != nil {
		return fmt.Errorf("lock groups: %w", err)
	}
	return nil
}

func findGroup(ctx context.Context, groups identity.GroupReader, name string) (identity.Group, error) {
	byName, err := groups.FindByNames(ctx, []string{name})
	if err != nil {
		return identity.Group{}, fmt.Errorf("find group: %w", err)
	}
	group, ok := byName[name]
	if !ok {
		return identity.Group{}, domain.ErrNotFound
	}
	return group, nil
}

func checkNoMemberHasName(ctx context.Context, repos identityapp.Repos, name string) error {
	users, err := repos.Users.FindByNames(ctx, []string{name})
	if err != nil {
		return fmt.Errorf("find member: %w", err)
	}
	if len(users) > 0 {
		return identity.ErrGroupNameTaken
	}
	return nil
}
