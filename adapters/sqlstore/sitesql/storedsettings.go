package sitesql

import (
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain/identity"
)

// storedSettings is the JSON in settings.data. Its keys must never change.
type storedSettings struct {
	Name             string           `json:"name"`
	Language         string           `json:"language"`
	TimeZone         string           `json:"time_zone"`
	Announcement     string           `json:"announcement"`
	Footer           string           `json:"footer"`
	Terms            string           `json:"terms"`
	Privacy          string           `json:"privacy"`
	Logo             string           `json:"logo"`
	Favicon          string           `json:"favicon"`
	LogoHasName      bool             `json:"logo_has_name"`
	AccentColor      string           `json:"accent_color"`
	HeaderLinks      []storedLink     `json:"header_links"`
	Welcome          string           `json:"welcome"`
	CustomCSS        string           `json:"custom_css"`
	ArticlesDisabled bool             `json:"articles_disabled"`
	DropsDisabled    bool             `json:"drops_disabled"`
	ChecklistHidden  bool             `json:"checklist_hidden"`
	Private          bool             `json:"private"`
	ReadOnly         bool             `json:"read_only"`
	ApproveAll       bool             `json:"approve_everything"`
	HoldNewcomers    bool             `json:"hold_newcomers"`
	Registration     string           `json:"registration"`
	MailDomains      []string         `json:"mail_domains"`
	SessionBinding   string           `json:"session_binding"`
	SearchDictionary bool             `json:"search_dictionary"`
	Privileges       storedPrivileges `json:"privileges"`

	RequireCompanySignIn bool `json:"require_company_sign_in"`
	SignInIntervalHours  int  `json:"sign_in_interval_hours"`
	ErasureKeepsPosts    bool `json:"erasure_keeps_posts"`
}

type storedLink struct {
	Label string `json:"label"`
	URL   string `json:"url"`
}

type storedPrivileges struct {
	VoteDown   int `json:"vote_down"`
	CreateTags int `json:"create_tags"`
	Report     int `json:"report"`
	PostLinks  int `json:"post_links"`
	EditPosts  int `json:"edit_posts"`
	ClosePosts int `json:"close_posts"`
}

func newStoredSettings(settings siteapp.Settings) storedSettings {
	links := make([]storedLink, len(settings.HeaderLinks))
	for i, link := range settings.HeaderLinks {
		links[i] = storedLink(link)
	}
	return storedSettings{
		Name:             settings.Name,
		Language:         settings.Language,
		TimeZone:         settings.TimeZone,
		Announcement:     settings.Announcement,
		Footer:           settings.Footer,
		Terms:            settings.Terms,
		Privacy:          settings.Privacy,
		Logo:             settings.Logo,
		Favicon:          settings.Favicon,
		LogoHasName:      settings.LogoHasName,
		AccentColor:      settings.AccentColor,
		HeaderLinks:      links,
		Welcome:          settings.Welcome,
		CustomCSS:        settings.CustomCSS,
		ArticlesDisabled: settings.ArticlesDisabled,
		DropsDisabled:    settings.DropsDisabled,
		ChecklistHidden:  settings.ChecklistHidden,
		Private:          settings.Private,
		ReadOnly:         settings.ReadOnly,
		ApproveAll:       settings.ApproveAll,
		HoldNewcomers:    settings.HoldNewcomers,
		Registration:     string(settings.RegistrationMode),
		MailDomains:      settings.MailDomains,
		SessionBinding:   string(settings.SessionBinding),
		SearchDictionary: settings.SearchDictionary,
		Privileges:       storedPrivileges(settings.Privileges),

		RequireCompanySignIn: settings.RequireCompanySignIn,
		SignInIntervalHours:  settings.SignInIntervalHours,
		ErasureKeepsPosts:    settings.ErasureKeepsPosts,
	}
}

func (s storedSettings) toSettings() siteapp.Settings {
	return siteapp.Settings{
		Name:             s.Name,
		Language:         s.Language,
		TimeZone:         s.TimeZone,
		Announcement:     s.Announcement,
		Footer:           s.Footer,
		Terms:            s.Terms,
		Privacy:          s.Privacy,
		Appearance:       s.toAppearance(),
		ArticlesDisabled: s.ArticlesDisabled,
		DropsDisabled:    s.DropsDisabled,
		ChecklistHidden:  s.ChecklistHidden,
		Private:          s.Private,
		ReadOnly:         s.ReadOnly,
		ApproveAll:       s.ApproveAll,
		HoldNewcomers:    s.HoldNewcomers,
		RegistrationMode: identity.RegistrationMode(s.Registration),
		MailDomains:      s.MailDomains,
		SessionBinding:   identity.SessionBinding(s.SessionBinding),
		SearchDictionary: s.SearchDictionary,
		Privileges:       siteapp.PrivilegeSettings(s.Privileges),

		RequireCompanySignIn: s.RequireCompanySignIn,
		SignInIntervalHours:  s.SignInIntervalHours,
		ErasureKeepsPosts:    s.ErasureKeepsPosts,
	}
}

func (s storedSettings) toAppearance() siteapp.Appearance {
	links := make(siteapp.HeaderLinks, len(s.HeaderLinks))
	for i, link := range s.HeaderLinks {
		links[i] = siteapp.HeaderLink(link)
	}
	return siteapp.Appearance{
		Logo:        s.Logo,
		Favicon:     s.Favicon,
		LogoHasName: s.LogoHasName,
		AccentColor: s.AccentColor,
		HeaderLinks: links,
		Welcome:     s.Welcome,
		CustomCSS:   s.CustomCSS,
	}
}
