package api

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/routing"
)

func (h *handlers) accountOperations() []operation {
	return []operation{
		{
			route: "GET /me", id: "get-account", handler: replyVersioned(h.getAccount, accounts.OwnAccountFormFields),
			summary: "Read your account",
		},
		{
			route: "PUT /me/about", id: "set-about", handler: replyNoContent(h.setAbout),
			summary: "Change the text on your profile",
		},
		{
			route: "PUT /me/display-name", id: "set-display-name", handler: replyNoContent(h.setDisplayName),
			summary: "Change the name under which you are shown",
		},
		{
			route: "PUT /me/language", id: "set-language", handler: replyNoContent(h.setLanguage),
			summary: "Choose the language of your e-mail",
		},
		{
			route: "PUT /me/contact", id: "set-contact", handler: replyNoContent(h.setContact),
			summary: "Change your phone number and e-mail address; if the site sends mail, verify the new address",
		},
		{
			route: "PUT /me/password", id: "change-password", handler: replyNoContent(h.changePassword),
			summary: "Change your password, which ends your other sessions and API tokens",
			traits:  routing.OpenOnPrivateSite,
		},
		{
			route: "POST /me/address/link", id: "request-email-verification",
			handler: replyNoContent(h.requestEmailVerification),
			summary: "Have a one-time link mailed that verifies your e-mail address",
		},
		{
			route: "POST /me/address", id: "verify-email", handler: replyNoContent(h.verifyEmail),
			summary: "Verify an e-mail address, and make it your account's",
		},
		{
			route: "GET /me/providers", id: "list-providers", handler: replyOK(h.listProviders),
			summary: "List the providers, and your linked accounts",
		},
		{
			route: "POST /me/providers/{name}", id: "link-account", handler: replyNoContent(h.linkAccount),
			summary: "Link your account at a provider that takes passwords; any other provider needs a browser",
			traits:  routing.SkipsConcurrencyLimits,
		},
		{
			route: "DELETE /me/providers/{name}", id: "unlink-account", handler: replyNoContent(h.unlinkAccount),
			summary: "Remove a linked account, unless you have no other way to log in",
		},
	}
}

// SetProfileAboutRequest changes the text on a profile.
type SetProfileAboutRequest struct {
	About string `json:"about" doc:"Markdown."`
}

// SetDisplayNameRequest changes a member's display name.
type SetDisplayNameRequest struct {
	DisplayName string `json:"display_name" doc:"Empty means that pages show the username."`
}

// LinkAccountRequest has a member's credentials at a provider.
type LinkAccountRequest struct {
	Login    string `json:"login"`
	Password string `json:"password"`
	PasswordConfirmation
}

// SetMailLanguageRequest changes the language of a member's e-mail.
type SetMailLanguageRequest struct {
	Language string `json:"language" enum:"en,zh-CN"`
}

// SetEmailAndPhoneRequest changes the e-mail address and phone number with which a member can log in.
type SetEmailAndPhoneRequest struct {
	Email           string `json:"email"`
	Phone           string `json:"phone,omitempty"`
	CurrentPassword string `json:"current_password,omitempty"`
}

// ChangePasswordRequest replaces a password that the member knows.
type ChangePasswordRequest struct {
	CurrentPassword string `json:"current_password,omitempty"`
	Password        string `json:"password"`
}

// VerifyEmailRequest has the token from a verification link.
type VerifyEmailRequest struct {
	Token string `json:"token"`
}

// PasswordConfirmation proves that a request for a sensitive change comes from the account's owner.
type PasswordConfirmation struct {
	CurrentPassword string `json:"current_password,omitempty" doc:"A member who has no password must have logged in within ten minutes."`
}

func (h *handlers) getAccount(ctx context.Context, actor domain.Actor, _ *noInput) (accounts.Account, error) {
	return h.Accounts.GetOwnAccount(ctx, actor)
}

func (h *handlers) setAbout(ctx context.Context, actor domain.Actor, in *editInput[SetProfileAboutRequest]) error {
	about, err := h.Posts.PrepareProfileAbout(ctx, actor, in.Body.About)
	if err != nil {
		return fmt.Errorf("check profile text: %w", err)
	}
	return ignoreChanged(h.Accounts.EditProfile(ctx, actor, accounts.ProfileEdit{Base: in.Version, About: &about}))
}

func (h *handlers) setDisplayName(ctx context.Context, actor domain.Actor, in *editInput[SetDisplayNameRequest]) error {
	change := accounts.ProfileEdit{Base: in.Version, DisplayName: &in.Body.DisplayName}
	return ignoreChanged(h.Accounts.EditProfile(ctx, actor, change))
}

func (h *handlers) setLanguage(ctx context.Context, actor domain.Actor, in *bodyInput[SetMailLanguageRequest]) error {
	return h.Accounts.SetLanguage(ctx, actor, in.Body.Language)
}

func (h *handlers) setContact(ctx context.Context, actor domain.Actor, in *editInput[SetEmailAndPhoneRequest]) error {
	change := accounts.ContactEdit{Base: in.Version, Email: in.Body.Email, Phone: in.Body.Phone}
	_, err := h.Accounts.EditContact(ctx, actor, change, in.Body.CurrentPassword)
	return err
}

func (h *handlers) changePassword(ctx context.Context, actor domain.Actor, in *bodyInput[ChangePasswordRequest]) error {
	return h.Auth.ChangePassword(ctx, actor, in.Body.CurrentPassword, in.Body.Password)
}

func (h *handlers) requestEmailVerification(ctx context.Context, actor domain.Actor, _ *noInput) error {
	return h.Accounts.RequestEmailVerification(ctx, actor)
}

func (h *handlers) verifyEmail(ctx context.Context, actor domain.Actor, in *bodyInput[VerifyEmailRequest]) error {
	return h.Accounts.VerifyEmail(ctx, actor, in.Body.Token)
}

func (h *handlers) listProviders(
	ctx context.Context, actor domain.Actor, _ *noInput,
) (ports.List[auth.Provider], error) {
	return wholeList(h.Auth.ListProviders(ctx, actor))
}

func (h *handlers) linkAccount(ctx context.Context, actor domain.Actor, in *bodyByNameInput[LinkAccountRequest]) error {
	atProvider := auth.Credentials{Provider: in.Name, Login: in.Body.Login, Password: in.Body.Password}
	return h.Auth.LinkAccountWithPassword(ctx, actor, atProvider, in.Body.CurrentPassword)
}

func (h *handlers) unlinkAccount(ctx context.Context, actor domain.Actor, in *NameParam) error {
	return h.Auth.UnlinkProvider(ctx, actor, in.Name)
}
