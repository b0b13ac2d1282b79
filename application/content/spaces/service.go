// Package spaces has the use cases with which admins create, edit and delete spaces. Members read spaces through the
// package queries.
//
// Only admins may call a use case: each returns the errors of [domain.Actor.RequireAdmin]. One that takes a slug
// returns [domain.ErrNotFound] if no space has it. A change takes effect at once on this node, and within two seconds
// on the others.
package spaces

import (
	"context"
	"errors"
	"fmt"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Service holds the use cases.
type Service struct {
	store     contentapp.Store
	refresher contentapp.SettingsRefresher
	now       domain.Clock
}

// New returns the service.
func New(store contentapp.Store, refresher contentapp.SettingsRefresher, now domain.Clock) *Service {
	return &Service{store: store, refresher: refresher, now: now}
}

// List returns the settings of every space, oldest first.
func (s *Service) List(ctx context.Context, viewer domain.Actor) ([]SpaceSettings, error) {
	directory, err := s.loadDirectory(ctx, viewer)
	if err != nil {
		return nil, err
	}
	return s.describe(ctx, directory.ListVisibleTo(domain.PublishedAudience())...)
}

// Get returns the settings of one space.
func (s *Service) Get(ctx context.Context, viewer domain.Actor, slug string) (SpaceSettings, error) {
	_, settings, err := s.find(ctx, viewer, slug)
	return settings, err
}

// Create adds a space, and returns its settings as they are stored. It returns the errors of [content.ParseSpaceSlug],
// [content.SpaceText.Validate] and [content.SpaceDirectory.CheckCanAdd], [content.ErrUnknownGroup] and
// [content.ErrUnknownModerator].
func (s *Service) Create(ctx context.Context, actor domain.Actor, settings SpaceSettings) (SpaceSettings, error) {
	if err := actor.RequireAdmin(); err != nil {
		return SpaceSettings{}, err
	}
	slug, slugErr := content.ParseSpaceSlug(settings.Slug)
	space, settingsErr := s.apply(ctx, content.Space{Slug: slug, CreatedAt: s.now()}, settings)
	if err := errors.Join(slugErr, settingsErr); err != nil {
		return SpaceSettings{}, err
	}

	err := s.update(ctx, actor, func(repos contentapp.Repos, directory content.SpaceDirectory) error {
		if err := directory.CheckCanAdd(slug); err != nil {
			return err
		}
		if err := repos.Spaces.Add(ctx, &space); err != nil {
			return fmt.Errorf("add space: %w", err)
		}
		return s.recordAudit(ctx, repos, actor, content.AuditCreateSpace, space)
	})
	if err != nil {
		return SpaceSettings{}, err
	}
	return s.Get(ctx, actor, slug)
}

// Edit changes the settings of a space, except for its slug, and reports whether anything has changed. change is given
// the stored settings. Edit returns [edit.ErrConflict] for a setting that somebody else has changed since base, and the
// validation errors of [Service.Create].
func (s *Service) Edit(
	ctx context.Context, actor domain.Actor, slug string, base edit.Version, change func(*SpaceSettings),
) (changed bool, err error) {
	loaded, settings, err := s.find(ctx, actor, slug)
	if err != nil {
		return false, err
	}
	submitted := settings
	change(&submitted)
	if _, err := edit.Merge(base, settings.FormFields(), submitted.FormFields()); err != nil {
		return false, err
	}
	edited, err := s.apply(ctx, loaded, settings)
	if err != nil {
		return false, err
	}
	if edited.HasSameSettings(loaded) {
		return false, nil
	}
	return true, s.replace(ctx, actor, content.AuditEditSpace, loaded, edited)
}

// Delete deletes a space. [content.Space.Delete] says what becomes of its topics.
func (s *Service) Delete(ctx context.Context, actor domain.Actor, slug string) error {
	loaded, _, err := s.find(ctx, actor, slug)
	if err != nil {
		return err
	}
	return s.replace(ctx, actor, content.AuditDeleteSpace, loaded, loaded.Delete())
}

// loadDirectory checks that the actor is an admin, and returns the spaces as they are stored now.
func (s *Service) loadDirectory(ctx context.Context, actor domain.Actor) (content.SpaceDirectory, error) {
	if err := actor.RequireAdmin(); err != nil {
		return content.SpaceDirectory{}, err
	}
	return readDirectory(ctx, s.store.Read.Spaces)
}

func readDirectory(ctx context.Context, reader content.SpaceReader) (content.SpaceDirectory, error) {
	const noVersion = 0
	stored, err := reader.All(ctx)
	if err != nil {
		return content.SpaceDirectory{}, fmt.Errorf("load spaces: %w", err)
	}
	return content.NewSpaceDirectory(noVersion, stored), nil
}

// find returns a space, and the same space as admins edit it.
func (s *Service) find(ctx context.Context, actor domain.Actor, slug string) (content.Space, SpaceSettings, error) {
	directory, err := s.loadDirectory(ctx, actor)
	if err != nil {
		return content.Space{}, SpaceSettings{}, err
	}
	space, err := directory.Find(domain.PublishedAudience(), slug)
	if err != nil {
		return content.Space{}, SpaceSettings{}, err
	}
	described, err := s.describe(ctx, space)
	if err != nil {
		return content.Space{}, SpaceSettings{}, err
	}
	return space, described[0], nil
}

// replace saves a change to a space that was loaded before the transaction. It returns [edit.ErrConflict] if another
// admin has changed the space since then.
func (s *Service) replace(
	ctx context.Context, actor domain.Actor, action domain.AuditAction, loaded, changed content.Space,
) error {
	return s.update(ctx, actor, func(repos contentapp.Repos, directory content.SpaceDirectory) error {
		if !directory.Get(loaded.ID).HasSameSettings(loaded) {
			return edit.ErrConflict
		}
		if err := s.recordAudit(ctx, repos, actor, action, changed); err != nil {
			return err
		}
		if err := repos.Spaces.Save(ctx, changed); err != nil {
			return fmt.Errorf("save space: %w", err)
		}
		return nil
	})
}

// update calls write with the stored spaces, under the settings lock, and then puts the change in force on this node.
func (s *Service) update(
	ctx context.Context, actor domain.Actor, write func(contentapp.Repos, content.SpaceDirectory) error,
) error {
	err := s.store.Update(ctx, func(repos contentapp.Repos) error {
		if err := repos.SettingsLock.Lock(ctx); err != nil {
			return fmt.Errorf("lock settings: %w", err)
		}
		if err := repos.Members.RequireAdmin(ctx, actor); err != nil {
			return fmt.Errorf("check admin: %w", err)
		}
		directory, err := readDirectory(ctx, repos.Spaces)
		if err != nil {
			return err
		}
		return write(repos, directory)
	})
	if err != nil {
		return err
	}

	// The change is committed, so it must take effect even if the admin's request has been cancelled.
	if err := s.refresher.RefreshAsSystem(context.WithoutCancel(ctx)); err != nil {
		return fmt.Errorf("put the change in force: %w", err)
	}
	return nil
}

func (s *Service) recordAudit(
	ctx context.Context, repos contentapp.Repos, actor domain.Actor, action domain.AuditAction, space content.Space,
) error {
	entry := domain.AuditEntry{
		ActorID:   actor.ID,
		Action:    action,
		SpaceID:   space.ID,
		Detail:    space.Name,
		CreatedAt: s.now(),
	}
	if err := repos.AuditLog.Record(ctx, entry); err != nil {
		return fmt.Errorf("write audit log: %w", err)
	}
	return nil
}
