// Package settings stores the site's settings, and distributes them to every module on every node. The rules about a
// setting belong to the module that uses it.
//
// Admins read and edit the settings through [Service], which saves them with a [TxRunner]. On each node, a [Loader]
// copies them from the database to [Current], where the modules read them.
package settings

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/application/content/uploads"
	"github.com/wenji-forum/wenji/application/platform/edit"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

// ErrMadePrivateMeanwhile means that an admin has changed the registration mode in a form that was loaded before the
// site was made private. Saving that form could let anybody in by accident.
var ErrMadePrivateMeanwhile = domain.NewError(domain.Conflict, "made_private").WithField("registration")

// Service has the use cases by which admins read and edit the settings.
type Service struct {
	store     siteapp.Store
	writer    *TxRunner
	current   *Current
	renderer  content.MarkdownRenderer
	uploads   *uploads.Service
	providers identity.Providers
}

// New returns the service.
func New(
	store siteapp.Store,
	writer *TxRunner,
	current *Current,
	renderer content.MarkdownRenderer,
	uploads *uploads.Service,
	providers identity.Providers,
) *Service {
	return &Service{
		store:     store,
		writer:    writer,
		current:   current,
		renderer:  renderer,
		uploads:   uploads,
		providers: providers,
	}
}

// Get returns the stored settings. Only admins may call it: it returns the errors of [domain.Actor.RequireAdmin].
func (s *Service) Get(ctx context.Context, viewer domain.Actor) (siteapp.Settings, error) {
	if err := viewer.RequireAdmin(); err != nil {
		return siteapp.Settings{}, err
	}
	stored, err := s.store.Read.Settings.Get(ctx)
	if err != nil {
		return siteapp.Settings{}, fmt.Errorf("load settings: %w", err)
	}
	return stored, nil
}

// Edit saves all of a change or none of it, and reports whether anything has changed. The change takes effect at once
// on this node, and within two seconds on the others. Only admins may call it.
//
// It returns [edit.ErrConflict] for a setting that somebody else has changed since change.Base. It also returns the
// errors of [siteapp.Settings.Validate] and of [uploads.Service.StorePictureThenSaveForm], [ErrMadePrivateMeanwhile],
// [identity.ErrRegistrationModeUnsupported] and [identity.ErrWouldLockAdminOut].
func (s *Service) Edit(ctx context.Context, actor domain.Actor, change EditRequest) (changed bool, err error) {
	if err := actor.RequireAdmin(); err != nil {
		return false, err
	}

	err = s.storeNewPictures(ctx, actor, change, func(pictures newPictures) error {
		changed, err = s.save(ctx, actor, change, pictures)
		return err
	})
	if err != nil {
		return false, err
	}
	return changed, nil
}

// save runs the transaction of an edit.
func (s *Service) save(
	ctx context.Context, actor domain.Actor, change EditRequest, pictures newPictures,
) (changed bool, err error) {
	write := func(repos siteapp.Repos) (auditDetail string, err error) {
		stored, err := repos.Settings.Get(ctx)
		if err != nil {
			return "", fmt.Errorf("load settings: %w", err)
		}
		edited, err := s.applyEdit(stored, change, pictures)
		if err != nil {
			return "", err
		}
		if err := s.checkAdminKeepsAccess(ctx, repos, actor, stored, edited); err != nil {
			return "", err
		}
		auditDetail, err = describeChanges(stored, edited)
		if err != nil {
			return "", err
		}
		if auditDetail == "" {
			return "", edit.ErrUnchanged
		}

		if err := recordUploads(ctx, repos.Uploads, actor, edited, pictures); err != nil {
			return "", err
		}
		if err := repos.Settings.Save(ctx, edited); err != nil {
			return "", fmt.Errorf("save settings: %w", err)
		}
		return auditDetail, nil
	}
	return s.writer.UpdateAndAudit(ctx, actor, siteapp.AuditEditSettings, write)
}

// checkAdminKeepsAccess returns [identity.ErrWouldLockAdminOut] if an admin could not log in after their own edit.
func (s *Service) checkAdminKeepsAccess(
	ctx context.Context, repos siteapp.Repos, admin domain.Actor, stored, edited siteapp.Settings,
) error {
	if stored.RequireCompanySignIn || !edited.RequireCompanySignIn {
		return nil
	}
	return repos.Members.RequireCompanyAccount(ctx, admin, s.providers)
}

// applyEdit returns the valid settings that result from a change to the stored settings.
func (s *Service) applyEdit(
	stored siteapp.Settings, change EditRequest, pictures newPictures,
) (siteapp.Settings, error) {
	merged, err := change.mergeInto(stored, pictures)
	if err != nil {
		return siteapp.Settings{}, err
	}
	edited, err := merged.Validate(s.renderer)
	if err != nil {
		return siteapp.Settings{}, err
	}

	if edited.Private && !stored.Private {
		edited.SetRegistration(edited.IdentitySettings().Registration.ForNewlyPrivateSite())
	}
	if edited.RegistrationMode == stored.RegistrationMode {
		return edited, nil
	}

	// The site is private, but the admin's form did not show it as private.
	wasMadePrivateMeanwhile := stored.Private && change.Base.IsStale("private", "true")
	if wasMadePrivateMeanwhile {
		return siteapp.Settings{}, ErrMadePrivateMeanwhile
	}
	capabilities := identity.SignUpCapabilities{
		HasMailServer: s.current.SendsMail(),
		HasProvider:   len(s.providers) > 0,
	}
	if err := edited.IdentitySettings().Registration.CheckModeSupported(capabilities); err != nil {
		return siteapp.Settings{}, err
	}
	return edited, nil
}
