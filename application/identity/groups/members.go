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

// AddMember adds a member to a group by hand, so that no provider removes them. It reports whether that changed
// anything.
func (s *Service) AddMember(ctx context.Context, actor domain.Actor, groupName, memberName string) (bool, error) {
	add := func(repos identityapp.Repos, group, member domain.ID) (bool, error) {
		return repos.Groups.AddMember(ctx, group, member)
	}
	return s.updateMembership(ctx, actor, groupName, memberName, identity.AuditAddGroupMember, add)
}

// RemoveMember removes a member from a group, and reports whether they were in it. A member whom a provider still
// reports in a mapped group joins again when that provider is next asked.
func (s *Service) RemoveMember(ctx context.Context, actor domain.Actor, groupName, memberName string) (bool, error) {
	remove := func(repos identityapp.Repos, group, member domain.ID) (bool, error) {
		return repos.Groups.RemoveMember(ctx, group, member)
	}
	return s.updateMembership(ctx, actor, groupName, memberName, identity.AuditRemoveGroupMember, remove)
}

// updateMembership calls write, which reports whether it has changed a membership, and records the action if so.
func (s *Service) updateMembership(
	ctx context.Context, actor domain.Actor, groupName, memberName string, action domain.AuditAction,
	write func(repos identityapp.Repos, group, member domain.ID) (bool, error),
) (bool, error) {
	if err := actor.RequireAdmin(); err != nil {
		return false, err
	}
	member, err := s.store.FindUserByName(ctx, memberName)
	if err != nil {
		return false, err
	}

	update := func(repos identityapp.Repos, group identity.Group) (groupChange, error) {
		// The member may have been erased since they were found.
		if _, err := members.LockUser(ctx, repos, member.ID); err != nil {
			return groupChange{}, err
		}
		changed, err := write(repos, group.ID, member.ID)
		if err != nil {
			return groupChange{}, fmt.Errorf("write membership: %w", err)
		}
		if !changed {
			return groupChange{}, edit.ErrUnchanged
		}
		entry := domain.AuditEntry{Action: action, MemberID: member.ID, Detail: group.Name}
		return groupChange{members: []domain.ID{member.ID}, audit: entry}, nil
	}
	return edit.ChangedFromTxError(s.updateGroup(ctx, actor, groupName, update, member.ID))
}
