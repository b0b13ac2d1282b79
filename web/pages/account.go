package pages

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/web/views"
)

const accountSettingsPath = "/settings/account"

// editAccount shows and handles the forms for a member's password, contact details and linked accounts.
func (h *handlers) editAccount(r request) error {
	providers, err := h.Auth.ListProviders(r.ctx, r.actor)
	if err != nil {
		return fmt.Errorf("list providers: %w", err)
	}
	account, err := h.Accounts.GetOwnAccount(r.ctx, r.actor)
	if err != nil {
		return fmt.Errorf("load account: %w", err)
	}
	view := func(form views.FormState) templ.Component { return views.AccountSettingsPage(account, providers, form) }

	switch {
	case !r.isPost():
		return r.show(view(views.FormState{}))
	case r.formName() == "password":
		return h.changePassword(r, view)
	case r.hasValue("verify"):
		return h.requestEmailVerification(r, view)
	case r.hasValue("unlink"):
		return h.unlinkAccount(r, providers, view)
	case r.formName() == "providers":
		return h.startLinkingAccount(r, view)
	case r.formName() == "provider_password":
		return h.linkAccountWithPassword(r, view)
	default:
		return h.editContact(r, view)
	}
}

func (h *handlers) changePassword(r request, view formView) error {
	err := h.Auth.ChangePassword(r.ctx, r.actor, r.FormValue("current_password"), r.FormValue("password"))
	if err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path(accountSettingsPath), flashPasswordChanged)
}

func (h *handlers) requestEmailVerification(r request, view formView) error {
	if err := h.Accounts.RequestEmailVerification(r.ctx, r.actor); err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path(accountSettingsPath), flashLinkMailed)
}

func (h *handlers) linkAccountWithPassword(r request, view formView) error {
	atProvider := auth.Credentials{
		Provider: r.FormValue("provider"),
		Login:    r.FormValue("login"),
		Password: r.FormValue("password"),
	}
	if err := h.Auth.LinkAccountWithPassword(r.ctx, r.actor, atProvider, r.FormValue("current_password")); err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path(accountSettingsPath), flashSaved)
}

func (h *handlers) unlinkAccount(r request, providers []auth.Provider, view formView) error {
	name := r.FormValue("unlink")
	if err := h.Auth.UnlinkProvider(r.ctx, r.actor, name); err != nil {
		return r.showFormError(err, view)
	}
	wasLinked := slices.ContainsFunc(providers, func(provider auth.Provider) bool {
		return provider.Name == name && provider.Linked != ""
	})
	return r.redirectWithFlash(r.Site.Path(accountSettingsPath), savedFlash(wasLinked))
}

func (h *handlers) editContact(r request, view formView) error {
	change := accounts.ContactEdit{Base: r.formVersion(), Email: r.FormValue("email"), Phone: r.FormValue("phone")}
	result, err := h.Accounts.EditContact(r.ctx, r.actor, change, r.FormValue("current_password"))
	if err != nil {
		return r.showFormError(err, view)
	}
	if result.Mailed {
		return r.redirectWithFlash(r.Site.Path(accountSettingsPath), flashLinkMailed)
	}
	return r.redirectWithFlash(r.Site.Path(accountSettingsPath), savedFlash(result.Changed))
}

// showVerifyEmail answers the link in a verification e-mail. It only shows a button that verifies the address, because
// a mail scanner may open every link in an e-mail.
func (h *handlers) showVerifyEmail(r request) error {
	r.forbidCaching()
	link, err := h.Accounts.CheckEmailVerificationLink(r.ctx, r.actor, r.FormValue("token"))
	if err != nil {
		return fmt.Errorf("check verification link: %w", err)
	}
	return r.show(views.VerifyEmailPage(link.Email, views.FormState{Values: r.QueryParams()}))
}

func (h *handlers) verifyEmail(r request) error {
	r.forbidCaching()
	if err := h.Accounts.VerifyEmail(r.ctx, r.actor, r.FormValue("token")); err != nil {
		return fmt.Errorf("verify e-mail address: %w", err)
	}
	return r.redirectWithFlash(r.Site.Path(accountSettingsPath), flashEmailVerified)
}
