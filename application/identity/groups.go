package identityapp

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// GroupMember is a member of a group, with how they have come to be in it.
type GroupMember struct {
	UserID      domain.ID
	Name        string
	DisplayName string
	// IsManual means that an admin has added them, and IsSynced that a provider reports them. Both can be true.
	IsManual bool
	IsSynced bool
}

// ProviderGroup is a group or a department that a provider has reported for some members.
type ProviderGroup struct {
	Provider    string
	ExternalID  string
	MemberCount int
	// SampleMember is the username of one of those members, by which an admin can recognise a numbered department.
	SampleMember string
}

// GroupQueries reads what the admins' pages show of groups. It checks no permission, and its methods fail only if the
// database does.
type GroupQueries interface {
	// CountMembers returns the number of members in each of these groups. It leaves out the empty ones.
	CountMembers(ctx context.Context, groups []domain.ID) (map[domain.ID]int, error)
	// ListMembers lists a group's members, in the order in which they have joined the site.
	ListMembers(ctx context.Context, group domain.ID, page ports.Page) (ports.List[GroupMember], error)
	// ListMappings returns a group's mappings, by provider and identifier.
	ListMappings(ctx context.Context, group domain.ID) ([]identity.GroupMapping, error)
	// ListProviderGroups returns up to limit of the groups that providers have reported, by provider and identifier.
	// Each identifier contains the text, in any case of its ASCII letters.
	ListProviderGroups(ctx context.Context, text string, limit int) ([]ProviderGroup, error)
	// ListProviderGroupsOf returns the groups that providers have reported for one member, with only their Provider and
	// ExternalID.
	ListProviderGroupsOf(ctx context.Context, member domain.ID) ([]ProviderGroup, error)
}
