package pages

import (
	"cmp"
	"net/url"

	"github.com/a-h/templ"
	"go.uber.org/zap"

	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/views"
)

// The most characters of each option that the OAuth cookie holds.
const (
	maxNextLength       = 1000
	maxInvitationLength = 100
	maxConfirmLength    = len("false")
)

// oauthOptions are what a log-in through a provider must remember until the browser comes back.
type oauthOptions struct {
	// next is the page to go to afterwards.
	next       string
	invitation string
	// confirm is "true" if a member is confirming their session on a new network.
	confirm string
}

func parseOAuthOptions(values url.Values) oauthOptions {
	return oauthOptions{next: values.Get("next"), invitation: values.Get("token"), confirm: values.Get("confirm")}
}

func (o oauthOptions) values() url.Values {
	return url.Values{
		"next":    {domain.TruncateText(o.next, maxNextLength)},
		"token":   {domain.TruncateText(o.invitation, maxInvitationLength)},
		"confirm": {domain.TruncateText(o.confirm, maxConfirmLength)},
	}
}

func (r request) setOAuthCookie(secret string, options oauthOptions) {
	values := options.values()
	values.Set("secret", secret)
	r.setCookie(reqctx.OAuthCookie, values.Encode(), identity.SignInStepTTL)
}

// startOAuth sends a visitor to a provider, to log in or sign up there.
func (h *handlers) startOAuth(r request) error {
	r.forbidCaching()
	options := parseOAuthOptions(r.QueryParams())
	redirect, err := h.Auth.StartOAuth(r.ctx, r.Param("name"), r.Client)
	if err != nil {
		return r.showOAuthError(err, options)
	}
	r.setOAuthCookie(redirect.Secret, options)
	return r.redirect(redirect.URL)
}

// startLinkingAccount sends a member to a provider, to link their account there.
func (h *handlers) startLinkingAccount(r request, view formView) error {
	redirect, err := h.Auth.StartLinkingAccount(
		r.ctx, r.actor, r.FormValue("link"), r.FormValue("current_password"), r.Client)
	if err != nil {
		return r.showFormError(err, view)
	}
	r.forbidCaching()
	r.setOAuthCookie(redirect.Secret, oauthOptions{next: r.Site.Path(accountSettingsPath)})
	return r.redirectOffSite(redirect.URL)
}

// finishOAuth handles the browser's return from a provider, after a log-in or after linking an account.
func (h *handlers) finishOAuth(r request) error {
	r.forbidCaching()
	// A missing or damaged cookie has no valid secret, and the use case then reports that the log-in has expired.
	cookie, _ := url.ParseQuery(r.cookieValue(reqctx.OAuthCookie))
	options := parseOAuthOptions(cookie)
	callback := auth.OAuthCallback{
		Provider:   r.Param("name"),
		Secret:     cookie.Get("secret"),
		State:      r.QueryParam("state"),
		Code:       cmp.Or(r.QueryParam("code"), r.QueryParam("authCode")), // DingTalk names it authCode.
		Invitation: options.invitation,
		Confirming: options.confirm == "true",
	}

	session, err := h.Auth.FinishOAuth(r.ctx, r.actor, callback, r.Client)
	if err != nil {
		return r.showOAuthError(err, options)
	}
	r.deleteCookie(reqctx.OAuthCookie)
	wasLinking := session == auth.LogInResult{} // Linking an account starts no session.
	if wasLinking {
		return r.redirectWithFlash(r.Site.Path(accountSettingsPath), flashSaved)
	}
	return h.startSession(r, session, options.next, noFlash)
}

// showOAuthError ends a failed log-in through a provider on a page that offers to try again.
func (r request) showOAuthError(err error, options oauthOptions) error {
	if kind := domain.ErrorKindOf(err); kind == domain.NotFound || kind == domain.Internal {
		return err
	}
	r.Log().Warn("cannot sign in through a provider", zap.Error(err))

	retryPath := r.Site.Path("/auth/"+r.Param("name")) + "?" + options.values().Encode()
	if r.actor.IsSignedIn() {
		// The member was linking an account. A log-in would give them a second account here.
		retryPath = r.Site.Path(accountSettingsPath)
	}
	return r.showFormError(err, func(form views.FormState) templ.Component {
		return views.ProviderLogInFailedPage(form.Problem, retryPath)
	})
}
