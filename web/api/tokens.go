package api

import (
	"context"

	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/routing"
)

func (h *handlers) tokenOperations() []operation {
	return []operation{
		{
			route: "POST /me/tokens", id: "create-api-token", handler: replyCreated(h.createAPIToken),
			summary: "Create an API token",
			traits:  routing.OpenOnPrivateSite,
		},
		{
			route: "GET /me/tokens", id: "list-api-tokens", handler: replyOK(h.listAPITokens),
			summary: "List your API tokens",
			traits:  routing.OpenOnPrivateSite,
		},
		{
			route: "DELETE /me/tokens/{id}", id: "revoke-api-token", handler: replyNoContent(h.revokeToken),
			summary: "Revoke one of your API tokens",
			traits:  routing.OpenOnPrivateSite,
		},
		{
			route: "GET /me/sessions", id: "list-sessions", handler: replyOK(h.listSessions),
			summary: "List your sessions",
			traits:  routing.OpenOnPrivateSite,
		},
		{
			route: "DELETE /me/sessions/{id}", id: "revoke-session", handler: replyNoContent(h.revokeToken),
			summary: "End one of your sessions",
			traits:  routing.OpenOnPrivateSite,
		},
	}
}

// CreateAPITokenRequest creates an API token.
type CreateAPITokenRequest struct {
	Label           string       `json:"label"`
	Scope           domain.Scope `json:"scope,omitempty" enum:"read,write,admin" doc:"read changes nothing, write has an ordinary member's rights, and admin has all of yours. The default is the widest that the caller has."`
	ExpiresInDays   int          `json:"expires_in_days,omitempty" doc:"Leave it out for a token that lasts until it is revoked."`
	CurrentPassword string       `json:"current_password,omitempty" doc:"Required if the account has a password."`
}

func (h *handlers) createAPIToken(
	ctx context.Context, actor domain.Actor, in *bodyInput[CreateAPITokenRequest],
) (auth.TokenInfo, error) {
	options := identity.APITokenOptions{Label: in.Body.Label, Scope: in.Body.Scope, Days: in.Body.ExpiresInDays}
	return h.Auth.CreateToken(ctx, actor, options, in.Body.CurrentPassword)
}

func (h *handlers) listAPITokens(
	ctx context.Context, actor domain.Actor, _ *noInput,
) (ports.List[auth.TokenInfo], error) {
	return wholeList(h.Auth.ListTokens(ctx, actor, identity.PurposeAPI))
}

func (h *handlers) listSessions(
	ctx context.Context, actor domain.Actor, _ *noInput,
) (ports.List[auth.TokenInfo], error) {
	return wholeList(h.Auth.ListTokens(ctx, actor, identity.PurposeSession))
}

func (h *handlers) revokeToken(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Auth.RevokeToken(ctx, actor, in.ID)
}
