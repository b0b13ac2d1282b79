package pages

import (
	"fmt"
	"net/url"

	"github.com/a-h/templ"

	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/application/site/settings"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/web/views"
)

// settingsPage is a page whose form edits some of the site's settings.
type settingsPage struct {
	path string
	view func(stored url.Values, submitted views.FormState) templ.Component
	// read writes the submitted values into the settings.
	read func(r request, target *siteapp.Settings) error
}

func (h *handlers) editSiteSettings(r request) error {
	return h.runSettingsForm(r, settingsPage{path: "/admin/site", view: views.SiteSettingsPage, read: readSettings})
}

// runSettingsForm shows a page of settings, or saves its form.
func (h *handlers) runSettingsForm(r request, page settingsPage) error {
	stored, err := h.Settings.Get(r.ctx, r.actor)
	if err != nil {
		return fmt.Errorf("load settings: %w", err)
	}
	storedValues := views.InitialFormValues(settings.FormFields(&stored))
	view := func(form views.FormState) templ.Component { return page.view(storedValues, form) }
	if !r.isPost() {
		return r.show(view(views.FormState{}))
	}

	change := settings.EditRequest{
		Base:         r.formVersion(),
		Fill:         func(target *siteapp.Settings) error { return page.read(r, target) },
		ClearLogo:    r.hasValue("clear"),
		ClearFavicon: r.hasValue("clear_favicon"),
	}
	if r.file != nil && !change.ClearLogo {
		change.Logo = r.file
	}
	if favicon := r.files["favicon"]; favicon != nil && !change.ClearFavicon {
		change.Favicon = favicon
	}
	changed, err := h.Settings.Edit(r.ctx, r.actor, change)
	if err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path(page.path), savedFlash(changed))
}

// readTexts writes each submitted text into its variable. A text that the form lacks keeps its value.
func (r request) readTexts(variables map[string]*string) {
	for field, variable := range variables {
		if r.postedValues().Has(field) {
			*variable = r.postedValues().Get(field)
		}
	}
}

// readSettings writes the submitted values into target. A text or number that the form lacks keeps its value.
// The error names every number that cannot be read.
func readSettings(r request, target *siteapp.Settings) error {
	values := r.postedValues()
	r.readTexts(map[string]*string{
		"name":            &target.Name,
		"language":        &target.Language,
		"time_zone":       &target.TimeZone,
		"announcement":    &target.Announcement,
		"footer":          &target.Footer,
		"terms":           &target.Terms,
		"privacy":         &target.Privacy,
		"registration":    (*string)(&target.RegistrationMode),
		"session_binding": (*string)(&target.SessionBinding),
	})
	if values.Has("mail_domains") {
		target.MailDomains = values["mail_domains"]
	}

	// A browser does not send a checkbox that is not ticked.
	target.Private = values.Get("private") == "true"
	target.ReadOnly = values.Get("read_only") == "true"
	target.ApproveAll = values.Get("approve_everything") == "true"
	target.HoldNewcomers = values.Get("hold_newcomers") == "true"
	target.ArticlesDisabled = values.Get("articles_disabled") == "true"
	target.DropsDisabled = values.Get("drops_disabled") == "true"
	target.SearchDictionary = values.Get("search_dictionary") == "true"
	target.RequireCompanySignIn = values.Get("require_company_sign_in") == "true"
	target.ErasureKeepsPosts = values.Get("erasure_keeps_posts") == "true"

	numbers := numberReader{request: r}
	if values.Has("sign_in_interval_hours") {
		target.SignInIntervalHours = numbers.required("sign_in_interval_hours")
	}
	for _, threshold := range target.Privileges.ThresholdRefs() {
		if values.Has(threshold.Name) {
			*threshold.Reputation = numbers.required(threshold.Name)
		}
	}
	return numbers.err()
}

// showLegalPage returns the handler of the terms or the privacy policy. The page exists once an admin has written it.
func showLegalPage(name string) handlerFunc {
	return func(r request) error {
		if r.Site.Snapshot().HTML[name] == "" {
			return domain.ErrNotFound
		}
		return r.show(views.LegalPage(name))
	}
}
