package accounts

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/identity/guard"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// SelfService has the use cases with which members read and change their own accounts. The actor must be signed in.
type SelfService struct {
	store     *members.Store
	guard     *guard.AttemptLimiter
	passwords *auth.Passwords
	settings  identityapp.Settings
	urls      identityapp.URLs
	now       domain.Clock
}

// NewSelfService returns the use cases.
func NewSelfService(
	store *members.Store,
	guard *guard.AttemptLimiter,
	passwords *auth.Passwords,
	settings identityapp.Settings,
	urls identityapp.URLs,
	now domain.Clock,
) *SelfService {
	return &SelfService{store: store, guard: guard, passwords: passwords, settings: settings, urls: urls, now: now}
}

// OwnAccountFormFields returns the fields that members edit in their own settings. The avatar's input is named "file".
func OwnAccountFormFields(account *Account) edit.FieldRefs {
	return edit.FieldRefs{
		"display_name": edit.NewFieldRef(&account.DisplayName),
		"about":        edit.NewFieldRef(&account.About),
		"file":         edit.NewFieldRef(&account.Avatar),
		"email":        edit.NewFieldRef(&account.Email),
		"phone":        edit.NewFieldRef(&account.Phone),
	}
}

// GetOwnAccount returns the actor's account.
func (p *SelfService) GetOwnAccount(ctx context.Context, actor domain.Actor) (Account, error) {
	user, err := p.store.GetOwnUser(ctx, actor)
	if err != nil {
		return Account{}, err
	}
	account := newAccountView(user, p.urls, p.now())
	account.PasswordProvider, err = p.passwords.FindPasswordProviderAsSystem(ctx, user)
	if err != nil {
		return Account{}, err
	}
	return account, nil
}

// SetLanguage records the language in which the actor reads the site and their mail.
func (p *SelfService) SetLanguage(ctx context.Context, actor domain.Actor, language string) error {
	if err := actor.RequireSignedIn(); err != nil {
		return err
	}
	return p.store.UpdateUser(ctx, actor.ID, func(_ identityapp.Repos, user identity.User) (identity.User, error) {
		user.Language = language
		return user, nil
	})
}

// ProfileEdit is a change to what others see of a member. A field that is nil or false changes nothing.
type ProfileEdit struct {
	// Base is the version of [OwnAccountFormFields] that the member saw.
	Base        edit.Version
	DisplayName *string
	About       *PreparedAboutText
	// Avatar is a new picture.
	Avatar      *identityapp.AvatarFile
	ClearAvatar bool
}

// PreparedAboutText is a profile text that has passed the word filter, with its HTML.
type PreparedAboutText struct {
	Text string
	HTML string
}

// EditProfile saves the actor's profile in one transaction, and reports whether anything changed. It returns an
// [edit.ErrConflict] for a field that has changed since change.Base. A suspended member may only remove their avatar,
// and otherwise gets [domain.ErrSuspended]. For a display name, it returns [identity.ErrDisplayNameTaken], and the
// errors of [identity.User.WithDisplayName] and of the word list.
func (p *SelfService) EditProfile(
	ctx context.Context, actor domain.Actor, change ProfileEdit,
) (changed bool, err error) {
	if err := actor.RequireSignedIn(); err != nil {
		return false, err
	}

	err = p.store.UpdateUser(ctx, actor.ID, func(repos identityapp.Repos, user identity.User) (identity.User, error) {
		addsContent := change.DisplayName != nil || change.About != nil || change.Avatar != nil
		if addsContent && user.IsSuspendedAt(p.now()) {
			return identity.User{}, domain.ErrSuspended
		}
		wanted, err := p.applyDisplayName(ctx, repos, actor, user, change.DisplayName)
		if err != nil {
			return identity.User{}, err
		}
		user, err = p.mergeProfile(user, wanted, change)
		if err != nil {
			return identity.User{}, err
		}

		if change.Avatar != nil {
			if err := repos.Uploads.AddAvatar(ctx, user.ID, *change.Avatar); err != nil {
				return identity.User{}, fmt.Errorf("add avatar: %w", err)
			}
		}
		return user, nil
	})
	return edit.ChangedFromTxError(err)
}

// applyDisplayName returns the actor's account with the display name that they have typed, if it is a new one.
func (p *SelfService) applyDisplayName(
	ctx context.Context, repos identityapp.Repos, actor domain.Actor, user identity.User, typed *string,
) (identity.User, error) {
	if typed == nil || *typed == user.DisplayName {
		return user, nil
	}
	if err := p.settings.AccessPolicy().CheckWritable(actor); err != nil {
		return identity.User{}, err
	}
	user, err := user.WithDisplayName(*typed)
	if err != nil {
		return identity.User{}, err
	}
	if err := p.settings.CheckNameAgainstWordList(identity.DisplayNameField.Name, user.DisplayName); err != nil {
		return identity.User{}, err
	}
	if err := members.CheckDisplayNameIsFree(ctx, repos, user); err != nil {
		return identity.User{}, err
	}
	return user, nil
}

// mergeProfile returns the account with the fields that the member has edited, or [edit.ErrUnchanged]. The wanted
// account already has the change's display name.
func (p *SelfService) mergeProfile(user, wanted identity.User, change ProfileEdit) (identity.User, error) {
	if change.About != nil {
		wanted.About = change.About.Text
		wanted.AboutHTML = change.About.HTML
	}
	if change.ClearAvatar {
		wanted.Avatar = ""
	}
	if change.Avatar != nil {
		wanted.Avatar = change.Avatar.Key
	}

	// change.Base is a version of the Account view, not of the stored user, so the merge is done on views.
	merged := newAccountView(user, p.urls, p.now())
	submitted := newAccountView(wanted, p.urls, p.now())
	changed, err := edit.Merge(change.Base, OwnAccountFormFields(&merged), OwnAccountFormFields(&submitted))
	if err != nil {
		return identity.User{}, err
	}
	if !changed {
		return identity.User{}, edit.ErrUnchanged
	}

	// Each field for which the merge has taken the submitted value is copied back to the user.
	user.DisplayName = merged.DisplayName
	if merged.About == submitted.About {
		user.About = wanted.About
		user.AboutHTML = wanted.AboutHTML
	}
	if merged.Avatar == submitted.Avatar {
		user.Avatar = wanted.Avatar
	}
	return user, nil
}

// EraseOwnAccount removes all personal data from the actor's account. It is one step of an erasure in package userdata,
// which has confirmed the password. Erasing an account again does nothing. It returns [identity.ErrCannotEraseAdmin].
func (p *SelfService) EraseOwnAccount(ctx context.Context, actor domain.Actor) error {
	if err := actor.RequireSignedIn(); err != nil {
		return err
	}
	return p.store.UpdateAndInvalidatePrincipals(ctx, actor.ID, func(repos identityapp.Repos) error {
		user, err := repos.Users.Lock(ctx, actor.ID)
		if err != nil {
			return fmt.Errorf("lock account: %w", err)
		}
		if user.Erased {
			return nil
		}
		erased, err := user.Erase()
		if err != nil {
			return err
		}

		// The lock keeps a new mapping from adding the member to a group while their memberships are erased.
		if err := repos.GroupLocks.LockShared(ctx); err != nil {
			return fmt.Errorf("lock groups: %w", err)
		}
		if err := repos.PersonalData.ErasePersonalData(ctx, actor.ID); err != nil {
			return fmt.Errorf("erase personal data: %w", err)
		}
		if err := repos.Users.Save(ctx, erased); err != nil {
			return fmt.Errorf("save account: %w", err)
		}
		return nil
	})
}
