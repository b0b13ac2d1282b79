package pages

import (
	"errors"
	"fmt"
	"net/url"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/throttling/captcha"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/throttling/challenge"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/views"
)

// sessionForm is a form that logs the browser in when it succeeds, such as the log-in and sign-up forms.
type sessionForm struct {
	view   formView
	submit func() (auth.LogInResult, error)
	// success is shown on the page after the form. It is optional.
	success flash
}

// runSessionForm shows the form or, for a POST, submits it and starts the session.
func (h *handlers) runSessionForm(r request, form sessionForm) error {
	r.forbidCaching()
	if !r.isPost() {
		initial := url.Values{"next": {r.QueryParam("next")}, "token": {r.QueryParam("token")}}
		return r.show(form.view(views.FormState{Values: initial}))
	}
	if r.wantsNewCaptcha() {
		return r.show(form.view(r.postedForm()))
	}

	session, err := form.submit()
	if err != nil {
		return r.showFormError(err, form.view)
	}
	return h.startSession(r, session, r.FormValue("next"), form.success)
}

// startSession replaces the browser's session and redirects to next. If the account has two-factor authentication,
// it asks for the one-time code instead.
func (h *handlers) startSession(r request, session auth.LogInResult, next string, message flash) error {
	if session.TwoFactorToken != "" {
		values := url.Values{"next": {next}, "token": {session.TwoFactorToken}}
		return r.show(views.TwoFactorLogInPage(views.FormState{Values: values}))
	}

	if err := h.Auth.EndBrowserSession(r.ctx, r.Client); err != nil {
		return fmt.Errorf("end previous session: %w", err)
	}
	r.setCookie(reqctx.SessionCookie, session.Secret, session.MaxAge)
	return r.redirectWithFlash(withLinkedFragment(r.Site.SafeRedirectTarget(next)), message)
}

func (h *handlers) logIn(r request) error {
	if r.isPost() && r.postedValues().Has("code") {
		return h.finishTwoFactor(r)
	}
	providers, err := h.Auth.ListProviders(r.ctx, r.actor)
	if err != nil {
		return fmt.Errorf("list providers: %w", err)
	}
	page := views.LogInData{Providers: providers}
	page.LinkedMember, err = h.memberOfAccountLink(r)
	if err != nil {
		return err
	}

	credentials := auth.Credentials{
		Provider:   r.FormValue("provider"),
		Invitation: r.FormValue("token"),
		Login:      r.FormValue("login"),
		Password:   r.FormValue("password"),
		Remember:   r.hasValue("remember"),
		Solution:   r.captchaSolution(),
	}
	return h.runSessionForm(r, sessionForm{
		view:   h.loginView(r, page),
		submit: func() (auth.LogInResult, error) { return h.Auth.LogIn(r.ctx, credentials, r.Client) },
	})
}

// memberOfAccountLink returns the member whose account link has led to the log-in page, or "" if none has.
func (h *handlers) memberOfAccountLink(r request) (string, error) {
	if !r.hasValue("token") {
		return "", nil
	}
	name, err := h.Auth.CheckAccountLink(r.ctx, r.FormValue("token"))
	if errors.Is(err, identity.ErrLinkInvalidOrExpired) {
		return "", nil // The token may be an invitation.
	}
	if err != nil {
		return "", fmt.Errorf("check account link: %w", err)
	}
	return name, nil
}

// loginView returns the log-in page. The page gets a captcha when the use case asks for one, and keeps it on later
// attempts.
func (h *handlers) loginView(r request, page views.LogInData) formView {
	view := func(form views.FormState) templ.Component { return views.LogInPage(page, form) }
	// A member whose session is bound to another network gives only their password, unless they pick another account.
	usesAnotherAccount := r.hasValue("login") || r.QueryParams().Has("other") || page.LinkedMember != ""
	if r.IsOnNewNetwork && !usesAnotherAccount {
		view = func(form views.FormState) templ.Component { return views.NewNetworkLogInPage(page.Providers, form) }
	}

	return func(form views.FormState) templ.Component {
		hadCaptcha := r.hasValue(shownCaptchaFormatField)
		needsCaptcha := form.Problem != nil && form.Problem.Code == challenge.ErrCaptchaRequired.Code
		if hadCaptcha || needsCaptcha {
			return h.withCaptcha(r, captcha.ForLogIn, view)(form)
		}
		return view(form)
	}
}

func (h *handlers) finishTwoFactor(r request) error {
	return h.runSessionForm(r, sessionForm{
		view: views.TwoFactorLogInPage,
		submit: func() (auth.LogInResult, error) {
			return h.Auth.FinishLogIn(r.ctx, r.FormValue("token"), r.FormValue("code"), r.Client)
		},
	})
}

func (h *handlers) logOut(r request) error {
	if err := h.Auth.EndBrowserSession(r.ctx, r.Client); err != nil {
		return fmt.Errorf("end session: %w", err)
	}
	r.deleteCookie(reqctx.SessionCookie)
	return r.redirectWithFlash(r.Site.Path("/"), flashLoggedOut)
}

func (h *handlers) requestPasswordLink(r request) error {
	if err := r.Site.IdentitySettings().CompanySignIn.CheckNotRequired(); err != nil {
		return err
	}
	return r.runMailLinkForm(views.ForgotPasswordPage, func() error {
		return h.Auth.RequestPasswordReset(r.ctx, r.FormValue("email"), r.Client)
	})
}

// runMailLinkForm handles a form that asks for a link by e-mail. It ends on the same page whether or not an e-mail
// is sent, so that it does not reveal who has an account.
func (r request) runMailLinkForm(view formView, requestLink func() error) error {
	if !r.isPost() || r.wantsNewCaptcha() {
		return r.show(view(r.postedForm()))
	}
	if err := requestLink(); err != nil {
		return r.showFormError(err, view)
	}
	return r.show(views.CheckYourEmailPage())
}

func (h *handlers) setPassword(r request) error {
	token := r.FormValue("token")
	memberName, err := h.Auth.CheckPasswordLink(r.ctx, token)
	if err != nil {
		return fmt.Errorf("check password link: %w", err)
	}
	return h.runSessionForm(r, sessionForm{
		view: func(form views.FormState) templ.Component { return views.SetPasswordPage(memberName, form) },
		submit: func() (auth.LogInResult, error) {
			return h.Auth.SetPasswordWithLink(r.ctx, token, r.FormValue("password"), r.Client)
		},
		success: flashPasswordSet,
	})
}
