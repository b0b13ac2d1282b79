package api

import (
	"context"

	"github.com/wenji-forum/wenji/application/identity/groups"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

func (h *handlers) groupOperations() []operation {
	return []operation{
		{
			route: "GET /admin/groups", id: "list-groups", handler: replyOK(h.listGroups),
			summary: "List the groups",
		},
		{
			route: "POST /admin/groups", id: "create-group", handler: replyCreated(h.createGroup),
			summary: "Create a group",
		},
		{
			route: "GET /admin/groups/{name}", id: "get-group", handler: replyVersioned(h.getGroup, groups.FormFields),
			summary: "Read a group, with its mappings",
		},
		{
			route: "PATCH /admin/groups/{name}", id: "edit-group", handler: replyNoContent(h.editGroup),
			summary: "Rename a group, or change its description",
		},
		{
			route: "DELETE /admin/groups/{name}", id: "delete-group", handler: replyNoContent(h.deleteGroup),
			summary: "Delete a group",
		},
		{
			route: "GET /admin/groups/{name}/members", id: "list-group-members", handler: replyPage(h.listGroupMembers),
			summary: "List a group's members",
		},
		{
			route: "PUT /admin/groups/{name}/members/{user}", id: "add-group-member",
			handler: replyNoContent(h.addGroupMember),
			summary: "Add a member to a group",
		},
		{
			route: "DELETE /admin/groups/{name}/members/{user}", id: "remove-group-member",
			handler: replyNoContent(h.removeGroupMember),
			summary: "Remove a member from a group",
		},
		{
			route: "POST /admin/groups/{name}/mappings", id: "add-group-mapping",
			handler: replyNoContent(h.addGroupMapping),
			summary: "Make the people of a provider's group or department members of a group",
		},
		{
			route: "DELETE /admin/groups/{name}/mappings/{id}", id: "remove-group-mapping",
			handler: replyNoContent(h.removeGroupMapping),
			summary: "Remove a mapping, and the memberships that came from it",
		},
		{
			route: "GET /admin/provider-groups", id: "list-provider-groups", handler: replyOK(h.listProviderGroups),
			summary: "List up to 200 of the groups and departments that providers have reported",
		},
		{
			route: "GET /admin/users/{name}/groups", id: "list-member-groups", handler: replyOK(h.listMemberGroups),
			summary: "List a member's groups, here and at the providers",
		},
	}
}

// CreateGroupRequest creates a group.
type CreateGroupRequest struct {
	Name        string `json:"name" doc:"It follows the rules of usernames."`
	Description string `json:"description,omitempty"`
}

// EditGroupRequest changes the fields of a group that it has.
type EditGroupRequest struct {
	Name        *string `json:"name,omitempty"`
	Description *string `json:"description,omitempty"`
}

// AddGroupMappingRequest names a group or a department at a provider.
type AddGroupMappingRequest struct {
	Provider   string `json:"provider"`
	ExternalID string `json:"external_id" doc:"The identifier, exactly as the provider reports it."`
}

type groupMemberInput struct {
	NameParam
	User string `path:"user"`
}

type groupMappingInput struct {
	NameParam
	IDParam
}

type listProviderGroupsInput struct {
	Text string `query:"q" doc:"A part of the identifier."`
}

func (h *handlers) listGroups(ctx context.Context, viewer domain.Actor, _ *noInput) (ports.List[groups.Group], error) {
	return wholeList(h.Groups.List(ctx, viewer))
}

func (h *handlers) createGroup(
	ctx context.Context, actor domain.Actor, in *bodyInput[CreateGroupRequest],
) (groups.Group, error) {
	return h.Groups.Create(ctx, actor, groups.Details(in.Body))
}

func (h *handlers) getGroup(ctx context.Context, viewer domain.Actor, in *NameParam) (groups.Group, error) {
	return h.Groups.Get(ctx, viewer, in.Name)
}

func (h *handlers) editGroup(ctx context.Context, actor domain.Actor, in *editByNameInput[EditGroupRequest]) error {
	change := groups.EditRequest{Base: in.Version, Name: in.Body.Name, Description: in.Body.Description}
	_, _, err := h.Groups.Edit(ctx, actor, in.Name, change)
	return err
}

func (h *handlers) deleteGroup(ctx context.Context, actor domain.Actor, in *NameParam) error {
	return h.Groups.Delete(ctx, actor, in.Name)
}

func (h *handlers) listGroupMembers(
	ctx context.Context, viewer domain.Actor, in *pageByNameInput, page ports.Page,
) (ports.List[groups.GroupMember], error) {
	return h.Groups.ListMembers(ctx, viewer, in.Name, page)
}

func (h *handlers) addGroupMember(ctx context.Context, actor domain.Actor, in *groupMemberInput) error {
	return ignoreChanged(h.Groups.AddMember(ctx, actor, in.Name, in.User))
}

func (h *handlers) removeGroupMember(ctx context.Context, actor domain.Actor, in *groupMemberInput) error {
	return ignoreChanged(h.Groups.RemoveMember(ctx, actor, in.Name, in.User))
}

func (h *handlers) addGroupMapping(
	ctx context.Context, actor domain.Actor, in *bodyByNameInput[AddGroupMappingRequest],
) error {
	return ignoreChanged(h.Groups.AddMapping(ctx, actor, in.Name, in.Body.Provider, in.Body.ExternalID))
}

func (h *handlers) removeGroupMapping(ctx context.Context, actor domain.Actor, in *groupMappingInput) error {
	return h.Groups.RemoveMapping(ctx, actor, in.Name, in.ID)
}

func (h *handlers) listProviderGroups(
	ctx context.Context, viewer domain.Actor, in *listProviderGroupsInput,
) (ports.List[groups.ProviderGroup], error) {
	return wholeList(h.Groups.ListProviderGroups(ctx, viewer, in.Text))
}

func (h *handlers) listMemberGroups(
	ctx context.Context, viewer domain.Actor, in *NameParam,
) (groups.MemberGroups, error) {
	return h.Groups.ListGroupsOf(ctx, viewer, in.Name)
}
