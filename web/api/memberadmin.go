package api

import (
	"context"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

func (h *handlers) memberAdminOperations() []operation {
	return []operation{
		{
			route: "PUT /admin/users/{name}/role", id: "set-role", handler: replyNoContent(h.setRole),
			summary: "Give a member another role",
		},
		{
			route: "POST /admin/users/{name}/password-link", id: "create-password-link",
			handler: replyCreated(h.createPasswordLink),
			summary: "Issue a one-time link that sets a member's password",
		},
		{
			route: "POST /admin/users/{name}/account-link", id: "create-account-link",
			handler: replyCreated(h.createAccountLink),
			summary: "Issue a one-time link through which a member links their company account",
		},
		{
			route: "PUT /admin/users/{name}/name", id: "rename-member", handler: replyNoContent(h.renameMember),
			summary: "Give a member another username; the former one goes on leading to them",
		},
		{
			route: "POST /admin/users/{name}/merge", id: "merge-member", handler: replyNoContent(h.mergeMember),
			summary: "Merge an account that has never signed in into another, with its posts and reputation",
		},
		{
			route: "PUT /admin/users/{name}/departure", id: "remove-leaver", handler: replyNoContent(h.removeLeaver),
			summary: "Close the account of a member who has left: end their sessions, API tokens and groups",
		},
		{
			route: "DELETE /admin/users/{name}/departure", id: "readmit-leaver",
			handler: replyNoContent(h.readmitLeaver),
			summary: "Let a leaver log in again",
		},
		{
			route: "POST /admin/invitations", id: "create-invitation", handler: replyCreated(h.createInvitation),
			summary: "Invite somebody",
		},
		{
			route: "GET /admin/invitations", id: "list-invitations", handler: replyOK(h.listInvitations),
			summary: "List the invitations that can still be used",
		},
		{
			route: "DELETE /admin/invitations/{id}", id: "revoke-invitation",
			handler: replyNoContent(h.revokeInvitation),
			summary: "Revoke an invitation",
		},
	}
}

// SetRoleRequest gives a member another role.
type SetRoleRequest struct {
	Role domain.Role `json:"role" enum:"member,moderator,admin"`
}

// RenameMemberRequest gives a member another username.
type RenameMemberRequest struct {
	Name string `json:"name"`
}

// MergeMemberRequest merges an account into another.
type MergeMemberRequest struct {
	Into string `json:"into" doc:"The username of the account that remains."`
}

// InviteRequest creates an invitation.
type InviteRequest struct {
	Email string `json:"email,omitempty" doc:"Without an address, the response has a link for you to pass on."`
	Note  string `json:"note,omitempty" doc:"Whom the invitation is for. Only admins see it."`
}

func (h *handlers) setRole(ctx context.Context, actor domain.Actor, in *editByNameInput[SetRoleRequest]) error {
	return ignoreChanged(h.Accounts.SetRole(ctx, actor, in.Name, in.Body.Role, in.Version))
}

func (h *handlers) createPasswordLink(
	ctx context.Context, actor domain.Actor, in *NameParam,
) (auth.PasswordLink, error) {
	return h.Auth.IssuePasswordLink(ctx, actor, in.Name)
}

func (h *handlers) createAccountLink(ctx context.Context, actor domain.Actor, in *NameParam) (auth.AccountLink, error) {
	return h.Auth.IssueAccountLink(ctx, actor, in.Name)
}

func (h *handlers) renameMember(
	ctx context.Context, actor domain.Actor, in *bodyByNameInput[RenameMemberRequest],
) error {
	return ignoreChanged(h.Accounts.Rename(ctx, actor, in.Name, in.Body.Name))
}

func (h *handlers) mergeMember(ctx context.Context, actor domain.Actor, in *bodyByNameInput[MergeMemberRequest]) error {
	return h.UserData.Merge(ctx, actor, in.Name, in.Body.Into)
}

func (h *handlers) removeLeaver(ctx context.Context, actor domain.Actor, in *NameParam) error {
	return ignoreChanged(h.Accounts.RemoveLeaver(ctx, actor, in.Name))
}

func (h *handlers) readmitLeaver(ctx context.Context, actor domain.Actor, in *NameParam) error {
	return ignoreChanged(h.Accounts.ReadmitLeaver(ctx, actor, in.Name))
}

func (h *handlers) createInvitation(
	ctx context.Context, actor domain.Actor, in *bodyInput[InviteRequest],
) (accounts.Invitation, error) {
	return h.Accounts.Invite(ctx, actor, in.Body.Email, in.Body.Note)
}

func (h *handlers) listInvitations(
	ctx context.Context, viewer domain.Actor, _ *noInput,
) (ports.List[accounts.Invitation], error) {
	return wholeList(h.Accounts.ListInvitations(ctx, viewer))
}

func (h *handlers) revokeInvitation(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Accounts.RevokeInvitation(ctx, actor, in.ID)
}
