package siteapp

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

// DefaultName is the name of a site that neither its operator nor its admins have named.
const DefaultName = "问集 Wenji"

// Settings are what admins have decided about the site. The tags describe them in the API.
//
// Each module gets its own part from a method: [Settings.AccessPolicy], [Settings.IdentitySettings] or
// [Settings.Moderation]. The types that these return explain the fields.
type Settings struct {
	// Name, Language and TimeZone override the operator's configuration, unless they are empty.
	Name     string `json:"name" required:"false" doc:"If name, language or time_zone is empty, the server's configuration gives its value."`
	Language string `json:"language" required:"false" enum:",en,zh-CN"`
	TimeZone string `json:"time_zone" required:"false"`

	// Announcement, Footer, Terms and Privacy are Markdown.
	Announcement string `json:"announcement" required:"false"`
	Footer       string `json:"footer" required:"false"`
	Terms        string `json:"terms" required:"false"`
	Privacy      string `json:"privacy" required:"false"`

	Appearance

	ArticlesDisabled bool `json:"articles_disabled" required:"false" doc:"Whether articles are hidden from everybody. They are kept."`
	DropsDisabled    bool `json:"drops_disabled" required:"false" doc:"Whether drops are hidden from everybody. Their orders keep working."`
	ChecklistHidden  bool `json:"checklist_hidden" required:"false" doc:"Whether the dashboard leaves out the set-up checklist."`

	Private  bool `json:"private" required:"false"`
	ReadOnly bool `json:"read_only" required:"false"`

	ApproveAll    bool `json:"approve_everything" required:"false"`
	HoldNewcomers bool `json:"hold_newcomers" required:"false"`

	RegistrationMode identity.RegistrationMode `json:"registration" enum:"open,invitation,domains,provider" required:"false"`
	MailDomains      []string                  `json:"mail_domains" required:"false" doc:"The e-mail domains that may sign up, if registration is by domains. On a private site, they also limit who may sign up through a public provider."`
	SessionBinding   identity.SessionBinding   `json:"session_binding" required:"false" enum:"network,address,off"`

	RequireCompanySignIn bool `json:"require_company_sign_in" required:"false" doc:"Whether members can log in only through the organisation's providers. The admin who turns it on must have linked one."`
	SignInIntervalHours  int  `json:"sign_in_interval_hours" required:"false" doc:"While company sign-in is required, how long sessions and API tokens work after a provider has last confirmed their member."`

	ErasureKeepsPosts bool `json:"erasure_keeps_posts" required:"false" doc:"Whether published posts and comments always stay, under no name, when their author erases their account."`

	SearchDictionary bool `json:"search_dictionary" required:"false" doc:"Whether search uses the built-in list of Chinese and English terms."`

	Privileges PrivilegeSettings `json:"privileges" required:"false"`
}

// DefaultSettings returns the settings of a new site. Its members start with no reputation, so the privileges that
// a new site needs require none.
func DefaultSettings() Settings {
	return Settings{
		RegistrationMode:    identity.RegistrationOpen,
		MailDomains:         []string{},
		Appearance:          Appearance{HeaderLinks: HeaderLinks{}},
		SessionBinding:      identity.BindToNetwork,
		SignInIntervalHours: identity.DefaultSignInIntervalHours,
		SearchDictionary:    true,
		Privileges:          PrivilegeSettings{PostLinks: 10, EditPosts: 500, ClosePosts: 1000},
	}
}

// AccessPolicy returns the part of the settings that decides who may read and write.
func (s *Settings) AccessPolicy() domain.AccessPolicy {
	return domain.AccessPolicy{
		Private:          s.Private,
		ReadOnly:         s.ReadOnly,
		ArticlesDisabled: s.ArticlesDisabled,
		DropsDisabled:    s.DropsDisabled,
		Privileges:       domain.PrivilegeThresholds(s.Privileges),
	}
}

// IdentitySettings returns the identity module's part of the settings.
func (s *Settings) IdentitySettings() identity.Settings {
	return identity.Settings{
		Registration: identity.RegistrationPolicy{
			Mode:             s.RegistrationMode,
			MailDomains:      s.MailDomains,
			OrganizationOnly: s.RequireCompanySignIn,
		},
		CompanySignIn:  identity.CompanySignIn{Required: s.RequireCompanySignIn, IntervalHours: s.SignInIntervalHours},
		SessionBinding: s.SessionBinding,
		Erasure:        identity.ErasurePolicy{KeepsPosts: s.ErasureKeepsPosts},
	}
}

// SetRegistration replaces the settings that decide who may sign up.
func (s *Settings) SetRegistration(policy identity.RegistrationPolicy) {
	s.RegistrationMode = policy.Mode
	s.MailDomains = policy.MailDomains
}

// Moderation returns the content module's part of the settings.
func (s *Settings) Moderation() content.ModerationSettings {
	return content.ModerationSettings{ApproveAll: s.ApproveAll, HoldNewcomers: s.HoldNewcomers}
}

// MarkdownTextRef refers to one of the Markdown texts of a [Settings].
type MarkdownTextRef struct {
	// Field has the text's name in forms and in the API, and its length limit.
	Field    domain.TextField
	Markdown *string
}

// MarkdownTextRefs returns a reference to each Markdown text.
func (s *Settings) MarkdownTextRefs() []MarkdownTextRef {
	return []MarkdownTextRef{
		{Field: announcementField, Markdown: &s.Announcement},
		{Field: welcomeField, Markdown: &s.Welcome},
		{Field: footerField, Markdown: &s.Footer},
		{Field: termsField, Markdown: &s.Terms},
		{Field: privacyField, Markdown: &s.Privacy},
	}
}

// PrivilegeSettings are [domain.PrivilegeThresholds] with the names that they have in the API.
type PrivilegeSettings struct {
	VoteDown   int `json:"vote_down" required:"false"`
	CreateTags int `json:"create_tags" required:"false"`
	Report     int `json:"report" required:"false"`
	PostLinks  int `json:"post_links" required:"false"`
	EditPosts  int `json:"edit_posts" required:"false"`
	ClosePosts int `json:"close_posts" required:"false"`
}

// PrivilegeThresholdRef refers to one threshold of a [PrivilegeSettings].
type PrivilegeThresholdRef struct {
	// Name is the threshold's name in forms and in the API.
	Name       string
	Reputation *int
}

// ThresholdRefs returns a reference to each threshold, in the order in which the form shows them.
func (p *PrivilegeSettings) ThresholdRefs() []PrivilegeThresholdRef {
	return []PrivilegeThresholdRef{
		{Name: "vote_down", Reputation: &p.VoteDown},
		{Name: "create_tags", Reputation: &p.CreateTags},
		{Name: "report", Reputation: &p.Report},
		{Name: "post_links", Reputation: &p.PostLinks},
		{Name: "edit_posts", Reputation: &p.EditPosts},
		{Name: "close_posts", Reputation: &p.ClosePosts},
	}
}

// SnapshotVersions count the changes to the settings, the word list and the spaces. Each node polls
// them, to learn when it must load one of those again.
type SnapshotVersions struct {
	Settings int64
	Words    int64
	Spaces   int64
}

// SettingsReader reads the stored settings. It checks no permission.
type SettingsReader interface {
	// Versions returns the current versions. In a transaction, it also takes the lock of [SettingsRepository.Lock].
	Versions(ctx context.Context) (SnapshotVersions, error)
	// Get returns the settings. A setting that has never been stored has its value from [DefaultSettings].
	Get(ctx context.Context) (Settings, error)
}

// SettingsRepository reads and writes the settings in a transaction.
type SettingsRepository interface {
	SettingsReader
	// Lock takes the settings lock until the transaction ends. That one lock covers all that the staff configure: the
	// settings, the word list, the reward rules, the synonyms and the descriptions of tags.
	Lock(ctx context.Context) error
	// Save replaces the settings, and raises [SnapshotVersions.Settings]. The caller must hold the lock, and
	// must have validated the settings.
	Save(ctx context.Context, settings Settings) error
}
