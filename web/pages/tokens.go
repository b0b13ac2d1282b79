package pages

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/web/views"
)

// manageTokens lists a member's API tokens and sessions, with forms that create a token and revoke either kind.
func (h *handlers) manageTokens(r request) error {
	r.forbidCaching()
	if r.isPost() && r.hasValue("revoke") {
		return h.revokeToken(r)
	}
	account, err := h.Accounts.GetOwnAccount(r.ctx, r.actor)
	if err != nil {
		return fmt.Errorf("load account: %w", err)
	}
	page := views.TokensAndSessionsData{Account: account}

	page.Tokens, err = h.Auth.ListTokens(r.ctx, r.actor, identity.PurposeAPI)
	if err != nil {
		return fmt.Errorf("list API tokens: %w", err)
	}
	page.Sessions, err = h.Auth.ListTokens(r.ctx, r.actor, identity.PurposeSession)
	if err != nil {
		return fmt.Errorf("list sessions: %w", err)
	}

	secret := r.secretToShow()
	if slices.ContainsFunc(page.Tokens, func(token auth.TokenInfo) bool { return token.ID == secret.id }) {
		page.NewToken = secret.text
	}

	view := func(form views.FormState) templ.Component { return views.TokensAndSessionsPage(page, form) }
	if r.isPost() {
		return h.createToken(r, view)
	}
	return r.show(view(views.FormState{}))
}

func (h *handlers) createToken(r request, view formView) error {
	numbers := numberReader{request: r}
	options := identity.APITokenOptions{
		Label: r.FormValue("label"),
		Scope: domain.Scope(r.FormValue("scope")),
		Days:  numbers.optional("expires_in_days"),
	}
	if err := numbers.err(); err != nil {
		return r.showFormError(err, view)
	}
	created, err := h.Auth.CreateToken(r.ctx, r.actor, options, r.FormValue("current_password"))
	if err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectToSecret(newSecret{id: created.ID, text: created.Token})
}

func (h *handlers) revokeToken(r request) error {
	if err := h.Auth.RevokeToken(r.ctx, r.actor, r.formID("revoke")); err != nil {
		return fmt.Errorf("revoke token: %w", err)
	}
	return r.redirectWithFlash(r.Site.Path("/settings/access"), flashRevoked)
}
