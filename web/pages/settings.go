package pages

import (
	"errors"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/accounts"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/web/views"
)

// settings runs a page of several small forms, each of which names itself in "form".
func (p pages) settings(r request, view func(accounts.Account, views.Form) templ.Component, save func(form string) (flash string, err error)) error {
	account, err := p.Accounts.Account(r.ctx, r.by)
	if err != nil {
		return err
	}
	page := func(f views.Form) templ.Component { return view(account, f) }
	if !r.posted() {
		return r.show(page(views.Form{}))
	}
	flash, err := save(r.FormValue("form"))
	if err != nil {
		return r.refused(err, page)
	}
	return r.done(r.Site.Path(r.Request().URL.Path), flash)
}

func (p pages) profileSettings(r request) error {
	return p.settings(r, views.ProfileSettings, func(form string) (string, error) {
		if form != "avatar" {
			return "saved", p.Writing.SetAbout(r.ctx, r.by, r.FormValue("about"))
		}
		if r.FormValue("clear") != "" {
			return "saved", p.Accounts.SetAvatar(r.ctx, r.by, "")
		}
		if r.file == nil {
			return "", domain.ErrRequired.In("file")
		}
		return "saved", p.Uploads.SetAvatar(r.ctx, r.by, r.file)
	})
}

func (p pages) accountSettings(r request) error {
	return p.settings(r, views.AccountSettings, func(form string) (string, error) {
		current := r.FormValue("current_password")
		if form == "password" {
			return "password_changed", p.Accounts.ChangePassword(r.ctx, r.by, current, r.FormValue("password"))
		}
		return "saved", p.Accounts.SetContact(r.ctx, r.by, r.FormValue("email"), r.FormValue("phone"), current)
	})
}

func (p pages) accessSettings(r request) error {
	r.private()
	if r.posted() && r.FormValue("revoke") != "" {
		if err := p.Accounts.Revoke(r.ctx, r.by, parseID(r.FormValue("revoke"))); err != nil {
			return err
		}
		return r.done(r.Site.Path("/settings/access"), "revoked")
	}
	var access views.Access
	var refusal, tokensErr, sessionsErr error
	if r.posted() {
		access.Fresh, refusal = p.Accounts.CreateToken(r.ctx, r.by, r.FormValue("label"))
	}
	access.Tokens, tokensErr = p.Accounts.Accesses(r.ctx, r.by, identity.APIToken)
	access.Sessions, sessionsErr = p.Accounts.Accesses(r.ctx, r.by, identity.Session)
	if err := errors.Join(tokensErr, sessionsErr); err != nil {
		return err
	}
	page := func(f views.Form) templ.Component { return views.AccessSettings(access, f) }
	if refusal != nil {
		return r.refused(refusal, page)
	}
	return r.show(page(views.Form{}))
}
