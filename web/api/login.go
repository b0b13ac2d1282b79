package api

import (
	"context"
	"fmt"
	"net/http"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/throttling/captcha"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/routing"
)

func (h *handlers) loginOperations() []operation {
	return []operation{
		{
			route: "POST /register", id: "register", handler: replySession(h.register),
			summary: "Create an account and log in",
			traits:  routing.OpenOnPrivateSite | routing.UsesLoginConcurrencyLimit,
		},
		{
			route: "POST /register/link", id: "request-sign-up-link", handler: replyNoContent(h.requestSignUpLink),
			summary: "Have an invitation mailed, on a site where registration is by e-mail domain",
			traits:  routing.OpenOnPrivateSite | routing.UsesLoginConcurrencyLimit,
		},
		{
			route: "POST /login", id: "log-in", handler: replySession(h.logIn),
			summary: "Log in",
			traits:  routing.OpenOnPrivateSite | routing.UsesLoginConcurrencyLimit,
		},
		{
			route: "POST /setup", id: "set-up", handler: replySession(h.setUp),
			summary: "Create the first admin",
			traits:  routing.OpenOnPrivateSite | routing.UsesLoginConcurrencyLimit,
		},
		{
			route: "POST /password", id: "set-password", handler: replySession(h.setPassword),
			summary: "Set a password with a one-time link, and log in",
			traits:  routing.OpenOnPrivateSite | routing.UsesLoginConcurrencyLimit,
		},
		{
			route: "POST /password/link", id: "request-password-link", handler: replyNoContent(h.requestPasswordLink),
			summary: "Have a one-time link mailed that sets a password, if the address belongs to a member",
			traits:  routing.OpenOnPrivateSite | routing.UsesLoginConcurrencyLimit,
		},
		{
			route: "POST /logout", id: "log-out", handler: replyNoContent(h.logOut),
			summary: "End the session or API token that this request came with",
			traits:  routing.OpenOnPrivateSite | routing.AllowsSignedOutWrite | routing.AllowsReadScope,
		},
	}
}

// TwoFactorCode is the extra input of a member who has two-factor authentication.
type TwoFactorCode struct {
	Code string `json:"code,omitempty" doc:"A one-time code or a recovery code, if the account needs one."`
}

// LoginRequest logs a member in.
type LoginRequest struct {
	auth.Credentials
	TwoFactorCode
}

// SetupRequest creates the first admin's account.
type SetupRequest struct {
	Token string `json:"token" doc:"From the link that the server printed."`
	accounts.Registration
}

// SetPasswordRequest sets a password with a one-time link.
type SetPasswordRequest struct {
	Token    string `json:"token" doc:"From the link that was mailed, or that an admin issued."`
	Password string `json:"password"`
	TwoFactorCode
}

// PasswordResetLinkRequest asks for a one-time link that sets a password.
type PasswordResetLinkRequest struct {
	Email string `json:"email"`
}

// SignUpLinkRequest asks for an invitation by e-mail.
type SignUpLinkRequest struct {
	Email string `json:"email"`
	captcha.Solution
}

// sessionOutput is the response that starts a session.
type sessionOutput struct {
	Cookie http.Cookie `header:"Set-Cookie"`
	Body   accounts.Account
}

// replySession binds a handler that starts a session. The response is 201.
func replySession[I any](handle handlerFunc[I, *sessionOutput]) binding {
	return replyOutput(handle).withStatus(http.StatusCreated)
}

func (h *handlers) register(
	ctx context.Context, _ domain.Actor, in *bodyInput[accounts.Registration],
) (*sessionOutput, error) {
	session, err := h.Accounts.Register(ctx, in.Body, reqctx.InfoFrom(ctx).Client)
	if err != nil {
		return nil, fmt.Errorf("register: %w", err)
	}
	return h.replaceSession(ctx, session)
}

func (h *handlers) logIn(ctx context.Context, _ domain.Actor, in *bodyInput[LoginRequest]) (*sessionOutput, error) {
	session, err := h.Auth.LogIn(ctx, in.Body.Credentials, reqctx.InfoFrom(ctx).Client)
	if err != nil {
		return nil, fmt.Errorf("log in: %w", err)
	}
	return h.finishLogin(ctx, session, in.Body.Code)
}

func (h *handlers) setUp(ctx context.Context, _ domain.Actor, in *bodyInput[SetupRequest]) (*sessionOutput, error) {
	session, err := h.Accounts.CreateFirstAdmin(ctx, in.Body.Token, in.Body.Registration, reqctx.InfoFrom(ctx).Client)
	if err != nil {
		return nil, fmt.Errorf("create first admin: %w", err)
	}
	return h.replaceSession(ctx, session)
}

func (h *handlers) setPassword(
	ctx context.Context, _ domain.Actor, in *bodyInput[SetPasswordRequest],
) (*sessionOutput, error) {
	session, err := h.Auth.SetPasswordWithLink(ctx, in.Body.Token, in.Body.Password, reqctx.InfoFrom(ctx).Client)
	if err != nil {
		return nil, fmt.Errorf("set password: %w", err)
	}
	return h.finishLogin(ctx, session, in.Body.Code)
}

// finishLogin checks the one-time code, if the account has two-factor authentication, and then starts the session.
// Pages ask for the code in a second request, but the API takes it with the password.
func (h *handlers) finishLogin(ctx context.Context, session auth.LogInResult, code string) (*sessionOutput, error) {
	if session.TwoFactorToken == "" {
		return h.replaceSession(ctx, session)
	}
	session, err := h.Auth.FinishLogIn(ctx, session.TwoFactorToken, code, reqctx.InfoFrom(ctx).Client)
	if err != nil {
		return nil, fmt.Errorf("check one-time code: %w", err)
	}
	return h.replaceSession(ctx, session)
}

// replaceSession ends any session that the client had, and returns the response that gives it the new one.
func (h *handlers) replaceSession(ctx context.Context, session auth.LogInResult) (*sessionOutput, error) {
	info := reqctx.InfoFrom(ctx)
	if err := h.Auth.EndBrowserSession(ctx, info.Client); err != nil {
		return nil, fmt.Errorf("end previous session: %w", err)
	}
	account, err := h.Accounts.GetOwnAccount(ctx, session.Viewer.Actor)
	if err != nil {
		return nil, fmt.Errorf("load account: %w", err)
	}
	cookie := info.Site.NewCookie(reqctx.SessionCookie, session.Secret, session.MaxAge)
	return &sessionOutput{Cookie: *cookie, Body: account}, nil
}

func (h *handlers) requestSignUpLink(ctx context.Context, _ domain.Actor, in *bodyInput[SignUpLinkRequest]) error {
	return h.Accounts.RequestSignUpLink(ctx, in.Body.Email, in.Body.Solution, reqctx.InfoFrom(ctx).Client)
}

func (h *handlers) requestPasswordLink(
	ctx context.Context, _ domain.Actor, in *bodyInput[PasswordResetLinkRequest],
) error {
	return h.Auth.RequestPasswordReset(ctx, in.Body.Email, reqctx.InfoFrom(ctx).Client)
}

func (h *handlers) logOut(ctx context.Context, actor domain.Actor, _ *noInput) error {
	return h.Auth.LogOut(ctx, actor)
}
