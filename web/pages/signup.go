package pages

import (
	"errors"
	"fmt"
	"net/url"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/throttling/captcha"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/web/views"
)

func (r request) registration() accounts.Registration {
	return accounts.Registration{
		Name:       r.FormValue("name"),
		Email:      r.FormValue("email"),
		Phone:      r.FormValue("phone"),
		Password:   r.FormValue("password"),
		Invitation: r.FormValue("token"),
		Solution:   r.captchaSolution(),
	}
}

// register shows and handles the sign-up form. Depending on the site's settings and on the visitor's invitation, it
// first asks for an e-mail address, or says that sign-up is closed.
func (h *handlers) register(r request) error {
	if r.Site.Snapshot().RequireCompanySignIn && !r.isPost() {
		// The first log-in creates the account. The query may have an invitation.
		target := url.URL{Path: r.Site.Path("/login"), RawQuery: r.QueryString()}
		return r.redirect(target.String())
	}
	providers, err := h.Auth.ListProviders(r.ctx, r.actor)
	if err != nil {
		return fmt.Errorf("list providers: %w", err)
	}

	invitation, err := h.Accounts.CheckSignUpAllowed(r.ctx, r.FormValue("token"))
	if errors.Is(err, identity.ErrVerifyEmailFirst) && r.Site.SendsMail() {
		return h.requestSignUpLink(r, providers)
	}
	if domain.ErrorKindOf(err) == domain.Forbidden {
		closedView := func(form views.FormState) templ.Component { return views.SignUpClosedPage(providers, form) }
		return r.showFormError(err, closedView)
	}
	if err != nil {
		return fmt.Errorf("check registration: %w", err)
	}

	view := func(form views.FormState) templ.Component { return views.SignUpPage(providers, invitation.Email, form) }
	if hasNoInvitation := invitation.ID == 0; hasNoInvitation {
		view = h.withSignUpCaptcha(r, view)
	}
	return h.runSessionForm(r, sessionForm{
		view:    view,
		submit:  func() (auth.LogInResult, error) { return h.Accounts.Register(r.ctx, r.registration(), r.Client) },
		success: flashWelcome,
	})
}

// requestSignUpLink is the first step of signing up on a site that checks the e-mail address first.
func (h *handlers) requestSignUpLink(r request, providers []auth.Provider) error {
	view := func(form views.FormState) templ.Component { return views.RequestSignUpLinkPage(providers, form) }
	return r.runMailLinkForm(h.withSignUpCaptcha(r, view), func() error {
		return h.Accounts.RequestSignUpLink(r.ctx, r.FormValue("email"), r.captchaSolution(), r.Client)
	})
}

// withSignUpCaptcha adds a captcha to a view, if the site asks for one at sign-up.
func (h *handlers) withSignUpCaptcha(r request, view formView) formView {
	if !h.Captcha.IsRequiredForSignUp() {
		return view
	}
	return h.withCaptcha(r, captcha.ForSignUp, view)
}

// setUp creates the first admin.
func (h *handlers) setUp(r request) error {
	token := r.FormValue("token")
	if err := h.Accounts.CheckSetupLink(r.ctx, token); err != nil {
		return fmt.Errorf("check setup link: %w", err)
	}
	return h.runSessionForm(r, sessionForm{
		view: views.FirstAdminSetupPage,
		submit: func() (auth.LogInResult, error) {
			return h.Accounts.CreateFirstAdmin(r.ctx, token, r.registration(), r.Client)
		},
		success: flashSetUp,
	})
}
