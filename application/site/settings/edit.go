package settings

import (
	"fmt"
	"io"
	"slices"

	"github.com/wenji-forum/wenji/application/platform/edit"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain/content"
)

// FormFields returns references to the settings, by the names of their form inputs. The logo's input is named "file".
func FormFields(settings *siteapp.Settings) edit.FieldRefs {
	fields := edit.FieldRefs{
		"name":               edit.NewFieldRef(&settings.Name),
		"language":           edit.NewFieldRef(&settings.Language),
		"time_zone":          edit.NewFieldRef(&settings.TimeZone),
		"file":               edit.NewFieldRef(&settings.Logo),
		"favicon":            edit.NewFieldRef(&settings.Favicon),
		"logo_has_name":      edit.NewFieldRef(&settings.LogoHasName),
		"accent_color":       edit.NewFieldRef(&settings.AccentColor),
		"header_links":       edit.NewFieldRef(&settings.HeaderLinks),
		"custom_css":         edit.NewFieldRef(&settings.CustomCSS),
		"articles_disabled":  edit.NewFieldRef(&settings.ArticlesDisabled),
		"drops_disabled":     edit.NewFieldRef(&settings.DropsDisabled),
		"checklist_hidden":   edit.NewFieldRef(&settings.ChecklistHidden),
		"private":            edit.NewFieldRef(&settings.Private),
		"read_only":          edit.NewFieldRef(&settings.ReadOnly),
		"approve_everything": edit.NewFieldRef(&settings.ApproveAll),
		"hold_newcomers":     edit.NewFieldRef(&settings.HoldNewcomers),
		"registration":       edit.NewFieldRef(&settings.RegistrationMode),
		"mail_domains":       edit.NewFieldRef(&settings.MailDomains),
		"session_binding":    edit.NewFieldRef(&settings.SessionBinding),
		"search_dictionary":  edit.NewFieldRef(&settings.SearchDictionary),

		"require_company_sign_in": edit.NewFieldRef(&settings.RequireCompanySignIn),
		"sign_in_interval_hours":  edit.NewFieldRef(&settings.SignInIntervalHours),
		"erasure_keeps_posts":     edit.NewFieldRef(&settings.ErasureKeepsPosts),
	}
	for _, text := range settings.MarkdownTextRefs() {
		fields[text.Field.Name] = edit.NewFieldRef(text.Markdown)
	}
	for _, threshold := range settings.Privileges.ThresholdRefs() {
		fields[threshold.Name] = edit.NewFieldRef(threshold.Reputation)
	}
	return fields
}

// EditRequest is a change that an admin has submitted.
type EditRequest struct {
	// Base is the version of the [FormFields] that the admin saw.
	Base edit.Version
	// Fill writes the submitted values over a copy of the stored settings. It cannot change the pictures, and may
	// be nil.
	Fill func(*siteapp.Settings) error
	// Logo is the picture of a new logo, or nil.
	Logo io.Reader
	// ClearLogo removes the site's own logo. It is ignored if there is a new logo.
	ClearLogo bool
	// Favicon and ClearFavicon are like Logo and ClearLogo.
	Favicon      io.Reader
	ClearFavicon bool
}

// newPictures are the uploads that were made from the pictures of an [EditRequest]. Each is nil if it was not sent.
type newPictures struct {
	logo    *content.Upload
	favicon *content.Upload
}

// mergeInto returns the stored settings with those fields replaced that the admin has edited.
func (e EditRequest) mergeInto(stored siteapp.Settings, pictures newPictures) (siteapp.Settings, error) {
	submitted := stored
	submitted.MailDomains = slices.Clone(stored.MailDomains)
	submitted.HeaderLinks = slices.Clone(stored.HeaderLinks)
	if e.Fill != nil {
		if err := e.Fill(&submitted); err != nil {
			return siteapp.Settings{}, fmt.Errorf("read submitted settings: %w", err)
		}
	}

	submitted.Logo = choosePictureKey(stored.Logo, pictures.logo, e.ClearLogo)
	submitted.Favicon = choosePictureKey(stored.Favicon, pictures.favicon, e.ClearFavicon)

	merged := stored
	if _, err := edit.Merge(e.Base, FormFields(&merged), FormFields(&submitted)); err != nil {
		return siteapp.Settings{}, fmt.Errorf("merge settings: %w", err)
	}
	return merged, nil
}

// choosePictureKey returns the key that one of the site's pictures has after an edit.
func choosePictureKey(storedKey string, newPicture *content.Upload, isCleared bool) string {
	switch {
	case newPicture != nil:
		return newPicture.Key
	case isCleared:
		return ""
	default:
		return storedKey
	}
}
