package sitesql

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	siteapp "github.com/wenji-forum/wenji/application/site"
)

// SettingsRepository stores the one row of the settings table. The row has the settings as JSON, and the versions
// that every node polls.
type SettingsRepository struct {
	DB *sqlstore.Session
}

var _ siteapp.SettingsRepository = SettingsRepository{}

// Lock implements [siteapp.SettingsRepository].
func (r SettingsRepository) Lock(ctx context.Context) error {
	return r.DB.Exec(ctx, "SELECT settings_version FROM settings FOR NO KEY UPDATE")
}

type versionsRow struct {
	SettingsVersion int64 `bun:"settings_version"`
	WordsVersion    int64 `bun:"words_version"`
	SpacesVersion   int64 `bun:"spaces_version"`
}

func (r versionsRow) toVersions() siteapp.SnapshotVersions {
	return siteapp.SnapshotVersions{
		Settings: r.SettingsVersion,
		Words:    r.WordsVersion,
		Spaces:   r.SpacesVersion,
	}
}

// Versions implements [siteapp.SettingsReader].
func (r SettingsRepository) Versions(ctx context.Context) (siteapp.SnapshotVersions, error) {
	query := "SELECT settings_version, words_version, spaces_version FROM settings"
	if r.DB.InTransaction() {
		query += " FOR NO KEY UPDATE"
	}
	return sqlstore.GetAs(ctx, r.DB, versionsRow.toVersions, query)
}

// Get implements [siteapp.SettingsReader].
func (r SettingsRepository) Get(ctx context.Context) (siteapp.Settings, error) {
	encoded, err := sqlstore.Get[string](ctx, r.DB, "SELECT data FROM settings")
	if err != nil {
		return siteapp.Settings{}, fmt.Errorf("read settings: %w", err)
	}
	stored := newStoredSettings(siteapp.DefaultSettings())
	if err := json.Unmarshal([]byte(encoded), &stored); err != nil {
		return siteapp.Settings{}, fmt.Errorf("decode settings: %w", err)
	}
	return stored.toSettings(), nil
}

// Save implements [siteapp.SettingsRepository].
func (r SettingsRepository) Save(ctx context.Context, settings siteapp.Settings) error {
	encoded, err := json.Marshal(newStoredSettings(settings))
	if err != nil {
		return fmt.Errorf("encode settings: %w", err)
	}
	return r.DB.Exec(ctx, "UPDATE settings SET data = ?, settings_version = settings_version + 1", string(encoded))
}

// RaiseSpacesVersion makes every node load the spaces again. The caller holds the lock.
func (r SettingsRepository) RaiseSpacesVersion(ctx context.Context) error {
	return r.DB.Exec(ctx, "UPDATE settings SET spaces_version = spaces_version + 1")
}
