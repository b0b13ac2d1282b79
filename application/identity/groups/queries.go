package groups

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// MaxListedProviderGroups is how many groups [Service.ListProviderGroups] returns.
const MaxListedProviderGroups = 200

// Group is a group as admins see it.
type Group struct {
	ID          domain.ID      `json:"id"`
	Name        string         `json:"name"`
	Description string         `json:"description"`
	MemberCount int            `json:"member_count"`
	Mappings    []GroupMapping `json:"mappings,omitempty" doc:"Lists of groups leave these out."`
}

func newGroupView(group identity.Group) Group {
	return Group{ID: group.ID, Name: group.Name, Description: group.Description}
}

// GroupMapping names a provider's group or department whose people belong to a group.
type GroupMapping struct {
	ID         domain.ID `json:"id"`
	Provider   string    `json:"provider"`
	ExternalID string    `json:"external_id"`
}

// GroupMember is a member of a group.
type GroupMember struct {
	Name        string `json:"name"`
	DisplayName string `json:"display_name"`
	Manual      bool   `json:"manual" doc:"Whether an admin has added them."`
	Synced      bool   `json:"synced" doc:"Whether a provider reports them in a mapped group."`
}

// ProviderGroup is a group or a department that a provider has reported.
type ProviderGroup struct {
	Provider     string `json:"provider"`
	ExternalID   string `json:"external_id"`
	MemberCount  int    `json:"member_count,omitempty"`
	SampleMember string `json:"sample_member,omitempty" doc:"The username of one of its members."`
}

// MemberGroups are the groups of one member, here and at the providers.
type MemberGroups struct {
	Groups         []Group         `json:"groups"`
	ProviderGroups []ProviderGroup `json:"provider_groups"`
}

// List returns all the groups, in the order of their names.
func (s *Service) List(ctx context.Context, viewer domain.Actor) ([]Group, error) {
	if err := viewer.RequireAdmin(); err != nil {
		return nil, err
	}
	groups, err := s.store.Read.Groups.List(ctx)
	if err != nil {
		return nil, fmt.Errorf("list groups: %w", err)
	}
	return s.buildViews(ctx, groups)
}

// buildViews returns the views of some groups, with their numbers of members.
func (s *Service) buildViews(ctx context.Context, groups []identity.Group) ([]Group, error) {
	ids := make([]domain.ID, len(groups))
	for i, group := range groups {
		ids[i] = group.ID
	}
	counts, err := s.store.Read.GroupQueries.CountMembers(ctx, ids)
	if err != nil {
		return nil, fmt.Errorf("count members: %w", err)
	}

	views := make([]Group, len(groups))
	for i, group := range groups {
		views[i] = newGroupView(group)
		views[i].MemberCount = counts[group.ID]
	}
	return views, nil
}

// Get returns a group with its mappings.
func (s *Service) Get(ctx context.Context, viewer domain.Actor, name string) (Group, error) {
	if err := viewer.RequireAdmin(); err != nil {
		return Group{}, err
	}
	group, err := findGroup(ctx, s.store.Read.Groups, name)
	if err != nil {
		return Group{}, err
	}
	views, err := s.buildViews(ctx, []identity.Group{group})
	if err != nil {
		return Group{}, err
	}
	mappings, err := s.store.Read.GroupQueries.ListMappings(ctx, group.ID)
	if err != nil {
		return Group{}, fmt.Errorf("list mappings: %w", err)
	}

	view := views[0]
	for _, mapping := range mappings {
		view.Mappings = append(view.Mappings,
			GroupMapping{ID: mapping.ID, Provider: mapping.Provider, ExternalID: mapping.ExternalID})
	}
	return view, nil
}

// ListMembers lists a group's members, in the order in which they have joined the site.
func (s *Service) ListMembers(
	ctx context.Context, viewer domain.Actor, name string, page ports.Page,
) (ports.List[GroupMember], error) {
	if err := viewer.RequireAdmin(); err != nil {
		return ports.List[GroupMember]{}, err
	}
	group, err := findGroup(ctx, s.store.Read.Groups, name)
	if err != nil {
		return ports.List[GroupMember]{}, err
	}
	members, err := s.store.Read.GroupQueries.ListMembers(ctx, group.ID, page)
	if err != nil {
		return ports.List[GroupMember]{}, fmt.Errorf("list members: %w", err)
	}
	return ports.MapList(members, func(member identityapp.GroupMember) GroupMember {
		return GroupMember{
			Name:        member.Name,
			DisplayName: cmp.Or(member.DisplayName, member.Name),
			Manual:      member.IsManual,
			Synced:      member.IsSynced,
		}
	}), nil
}

// ListGroupsOf returns the groups that a member is in, and those that providers have reported for them.
func (s *Service) ListGroupsOf(ctx context.Context, viewer domain.Actor, memberName string) (MemberGroups, error) {
	if err := viewer.RequireAdmin(); err != nil {
		return MemberGroups{}, err
	}
	member, err := s.store.FindUserByName(ctx, memberName)
	if err != nil {
		return MemberGroups{}, err
	}
	ids, err := s.store.Read.Groups.GroupsOf(ctx, member.ID)
	if err != nil {
		return MemberGroups{}, fmt.Errorf("load memberships: %w", err)
	}
	byID, err := s.store.Read.Groups.GetByIDs(ctx, ids.IDs())
	if err != nil {
		return MemberGroups{}, fmt.Errorf("load groups: %w", err)
	}
	byName := func(a, b identity.Group) int { return cmp.Compare(a.Name, b.Name) }
	views, err := s.buildViews(ctx, slices.SortedFunc(maps.Values(byID), byName))
	if err != nil {
		return MemberGroups{}, err
	}

	reported, err := s.store.Read.GroupQueries.ListProviderGroupsOf(ctx, member.ID)
	if err != nil {
		return MemberGroups{}, fmt.Errorf("list groups at providers: %w", err)
	}
	return MemberGroups{Groups: views, ProviderGroups: newProviderGroupViews(reported)}, nil
}

// ListProviderGroups returns the first [MaxListedProviderGroups] of the groups that providers have reported, among
// those whose identifiers contain a text. They are what an admin can map.
func (s *Service) ListProviderGroups(ctx context.Context, viewer domain.Actor, text string) ([]ProviderGroup, error) {
	if err := viewer.RequireAdmin(); err != nil {
		return nil, err
	}
	text, err := domain.TextField{Name: "q", Max: identity.ExternalGroupIDField.Max}.ParseLine(text)
	if err != nil {
		return nil, err
	}
	reported, err := s.store.Read.GroupQueries.ListProviderGroups(ctx, text, MaxListedProviderGroups)
	if err != nil {
		return nil, fmt.Errorf("list groups at providers: %w", err)
	}
	return newProviderGroupViews(reported), nil
}

func newProviderGroupViews(reported []identityapp.ProviderGroup) []ProviderGroup {
	views := make([]ProviderGroup, len(reported))
	for i, group := range reported {
		views[i] = ProviderGroup(group)
	}
	return views
}
