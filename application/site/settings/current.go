package settings

import (
	"cmp"
	"maps"
	"sync/atomic"
	"time"

	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/wordfilter"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/ranking"
)

// OperatorConfig is the part of the operator's configuration that modules read together with the settings. Admins can
// override the name, the language and the calendar's time zone.
type OperatorConfig struct {
	Name string
	// Language is for readers whose browsers ask for no language that the site has.
	Language string
	Calendar ranking.Calendar
	// SendsMail is true if the site has a mail server.
	SendsMail bool
}

// Snapshot is one version of the settings, the word list and the spaces, prepared for use. Requests share it, so it
// must never be changed.
type Snapshot struct {
	siteapp.Settings
	Versions siteapp.SnapshotVersions
	// Zone is nil unless admins have chosen a time zone.
	Zone *time.Location
	// HTML has the rendered Markdown texts, by the names of their fields, such as "footer".
	HTML map[string]string
	// Filter is nil if the word list is empty.
	Filter *wordfilter.Filter
	Spaces content.SpaceDirectory
}

// AccessPolicy returns the policy of the settings, together with the rules of the spaces.
func (s *Snapshot) AccessPolicy() domain.AccessPolicy {
	policy := s.Settings.AccessPolicy()
	policy.Spaces = s.Spaces.Policy()
	return policy
}

// RenderedTextsFor returns a copy of the rendered texts that the viewer may read. A private site's announcement and
// welcome banner are for its members only.
func (s *Snapshot) RenderedTextsFor(viewer domain.Actor) map[string]string {
	texts := maps.Clone(s.HTML)
	canReadSite := s.AccessPolicy().CheckRead(viewer) == nil
	if !canReadSite {
		delete(texts, "announcement")
		delete(texts, "welcome")
	}
	return texts
}

// Current holds the settings that are in force on this node, so reading them costs no query. Each module reads its
// part through an interface of its own. [Loader.RefreshAsSystem] replaces the settings. Current is safe for concurrent
// use.
type Current struct {
	config   OperatorConfig
	snapshot atomic.Pointer[Snapshot]
}

// NewCurrent returns a [Current] that has the default settings until the first [Loader.RefreshAsSystem].
func NewCurrent(config OperatorConfig) *Current {
	current := &Current{config: config}
	current.snapshot.Store(&Snapshot{Settings: siteapp.DefaultSettings()})
	return current
}

// Snapshot returns all the settings that are in force.
func (c *Current) Snapshot() *Snapshot {
	return c.snapshot.Load()
}

// AccessPolicy returns the settings that decide who may read and write.
func (c *Current) AccessPolicy() domain.AccessPolicy {
	return c.Snapshot().AccessPolicy()
}

// IdentitySettings returns the identity module's settings.
func (c *Current) IdentitySettings() identity.Settings {
	return c.Snapshot().IdentitySettings()
}

// Moderation returns the content module's settings.
func (c *Current) Moderation() content.ModerationSettings {
	return c.Snapshot().Moderation()
}

// Spaces returns all the spaces.
func (c *Current) Spaces() content.SpaceDirectory {
	return c.Snapshot().Spaces
}

// WordFilter returns the word filter. It is nil if the word list is empty, and a nil filter finds no words.
func (c *Current) WordFilter() *wordfilter.Filter {
	return c.Snapshot().Filter
}

// CheckNameAgainstWordList returns [wordfilter.ErrBlockedWord] for the field if the name contains a word that the word
// list forbids.
func (c *Current) CheckNameAgainstWordList(field, name string) error {
	return c.WordFilter().CheckName(field, name)
}

// Name returns the site's name: the admins' choice, or else the operator's.
func (c *Current) Name() string {
	return cmp.Or(c.Snapshot().Name, c.config.Name)
}

// LogoKey returns the key of the upload that is the site's logo, or "" if the site has no logo.
func (c *Current) LogoKey() string {
	return c.Snapshot().Logo
}

// FaviconKey returns the key of the upload that is the site's favicon, or "" if the site has none.
func (c *Current) FaviconKey() string {
	return c.Snapshot().Favicon
}

// UsesSearchDictionary reports whether search uses the built-in list of Chinese and English terms.
func (c *Current) UsesSearchDictionary() bool {
	return c.Snapshot().SearchDictionary
}

// Language returns the language for readers who have chosen none: the admins' choice, or else the operator's.
func (c *Current) Language() string {
	return cmp.Or(c.Snapshot().Language, c.config.Language)
}

// TimeZone returns the site's time zone: the admins' choice, or else the operator's. Nil means UTC.
func (c *Current) TimeZone() *time.Location {
	return cmp.Or(c.Snapshot().Zone, c.config.Calendar.Zone)
}

// Calendar returns the calendar of the site's time zone.
func (c *Current) Calendar() ranking.Calendar {
	calendar := c.config.Calendar
	calendar.Zone = c.TimeZone()
	return calendar
}

// SendsMail reports whether the site has a mail server.
func (c *Current) SendsMail() bool {
	return c.config.SendsMail
}
