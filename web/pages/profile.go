package pages

import (
	"fmt"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/web/views"
)

func (h *handlers) editProfile(r request) error {
	account, err := h.Accounts.GetOwnAccount(r.ctx, r.actor)
	if err != nil {
		return fmt.Errorf("load account: %w", err)
	}
	view := func(form views.FormState) templ.Component { return views.ProfileSettingsPage(account, form) }
	if !r.isPost() {
		return r.show(view(views.FormState{}))
	}

	changed, err := h.saveProfile(r, account)
	if err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path("/settings"), savedFlash(changed))
}

// saveProfile saves the fields of the submitted form, and reports whether anything has changed.
func (h *handlers) saveProfile(r request, account accounts.Account) (changed bool, err error) {
	change := accounts.ProfileEdit{Base: r.formVersion(), ClearAvatar: r.hasValue("clear")}
	if change.Base == edit.NoVersionCheck {
		// A form without a version is compared with the stored profile.
		change.Base = accounts.OwnAccountFormFields(&account).Version()
	}

	// The form has no display name while a provider gives it.
	displayName := r.FormValue("display_name")
	if r.postedValues().Has("display_name") && !change.Base.MatchesFieldValue("display_name", displayName) {
		change.DisplayName = &displayName
	}

	// An untouched text is left out of the edit, so a word that has been banned since cannot block a new avatar.
	if text := r.FormValue("about"); !change.Base.MatchesFieldValue("about", text) {
		about, err := h.Posts.PrepareProfileAbout(r.ctx, r.actor, text)
		if err != nil {
			return false, fmt.Errorf("check profile text: %w", err)
		}
		change.About = &about
	}

	hasNewAvatar := r.file != nil && !change.ClearAvatar
	if hasNewAvatar {
		if err := h.Avatars.EditProfileWithAvatar(r.ctx, r.actor, change, r.file); err != nil {
			return false, fmt.Errorf("set avatar: %w", err)
		}
		return true, nil
	}
	if isEmpty := change.DisplayName == nil && change.About == nil && !change.ClearAvatar; isEmpty {
		// There is nothing to save, but a suspended member still gets their error.
		return false, r.actor.RequireUnsuspendedMember()
	}
	return h.Accounts.EditProfile(r.ctx, r.actor, change)
}
