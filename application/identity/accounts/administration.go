package accounts

import (
	"context"
	"fmt"
	"time"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Administration has the use cases with which the staff and the operator manage other people's accounts.
// Those that take a member's name return [domain.ErrNotFound] if nobody has it.
type Administration struct {
	store *members.Store
	urls  identityapp.URLs
	now   domain.Clock
}

// NewAdministration returns the use cases.
func NewAdministration(store *members.Store, urls identityapp.URLs, now domain.Clock) *Administration {
	return &Administration{store: store, urls: urls, now: now}
}

// RoleAndSuspensionFormFields returns the fields of an account that the staff change. The suspension's field refers to
// a copy, so it can detect a conflict, but cannot change the account.
func RoleAndSuspensionFormFields(account *Account) edit.FieldRefs {
	suspension := formatSuspension(account.Suspension())
	return edit.FieldRefs{
		"role":       edit.NewFieldRef(&account.Role),
		"suspension": edit.NewFieldRef(&suspension),
	}
}

// formatSuspension returns a suspension as the value of a form field, so that [edit.Version] can detect a change to it.
func formatSuspension(suspension identity.Suspension) string {
	return fmt.Sprintf("%d %s", suspension.SuspendedUntil.Unix(), suspension.SuspensionReason)
}

// GetMemberAccount returns a member's account. Only the staff may call it, and only admins see the contact details.
func (a *Administration) GetMemberAccount(ctx context.Context, actor domain.Actor, name string) (Account, error) {
	if err := actor.RequireStaff(); err != nil {
		return Account{}, err
	}
	user, err := a.store.FindUserByName(ctx, name)
	if err != nil {
		return Account{}, err
	}

	account := newAccountView(user, a.urls, a.now())
	if actor.Role != domain.RoleAdmin {
		account.Email = ""
		account.Phone = ""
	}
	return account, nil
}

// SetRole gives a member a role, and reports whether that changed it. Only admins may call it. It returns an
// [edit.ErrConflict] if somebody else has changed the role since the version base, and the errors of
// [identity.User.WithRole].
func (a *Administration) SetRole(
	ctx context.Context, actor domain.Actor, name string, role domain.Role, base edit.Version,
) (changed bool, err error) {
	if err := actor.RequireAdmin(); err != nil {
		return false, err
	}

	setRole := func(repos identityapp.Repos, actor domain.Actor, user identity.User) (identity.User, error) {
		updated, err := user.WithRole(actor, role)
		if err != nil {
			return identity.User{}, err
		}
		changed, err := edit.Merge(base, edit.SingleFieldRefs("role", &user.Role), edit.SingleFieldRefs("role", &role))
		if err != nil {
			return identity.User{}, err
		}
		if !changed {
			return identity.User{}, edit.ErrUnchanged
		}

		entry := domain.AuditEntry{
			ActorID: actor.ID, Action: identity.AuditChangeRole, MemberID: user.ID, Detail: string(role),
		}
		if err := a.store.RecordAudit(ctx, repos, entry); err != nil {
			return identity.User{}, err
		}
		return updated, nil
	}
	return edit.ChangedFromTxError(a.updateByName(ctx, actor, name, setRole))
}

// SuspendIfUnchanged suspends a member for some days, or for [identity.PermanentSuspensionDays]. Only the staff may
// call it. It returns an [edit.ErrConflict] if the suspension has changed since the version base, and the errors of
// [identity.User.Suspend].
func (a *Administration) SuspendIfUnchanged(
	ctx context.Context, actor domain.Actor, name string, days int, reason string, base edit.Version,
) error {
	suspend := func(repos identityapp.Repos, actor domain.Actor, user identity.User) (identity.User, error) {
		suspended, err := user.Suspend(actor, days, reason, a.now())
		if err != nil {
			return identity.User{}, err
		}
		current := formatSuspension(user.ActiveSuspension(a.now()))
		if err := edit.CheckUnchanged(base, "suspension", current); err != nil {
			return identity.User{}, err
		}
		if err := repos.Uploads.AddFromStaffNote(ctx, actor, user.ID, suspended.SuspensionReason); err != nil {
			return identity.User{}, fmt.Errorf("record the reason's uploads: %w", err)
		}

		detail := suspended.SuspensionReason
		if days != identity.PermanentSuspensionDays {
			detail += " → " + suspended.SuspendedUntil.Format(time.DateOnly)
		}
		entry := domain.AuditEntry{ActorID: actor.ID, Action: identity.AuditSuspend, MemberID: user.ID, Detail: detail}
		if err := a.store.RecordAudit(ctx, repos, entry); err != nil {
			return identity.User{}, err
		}
		return suspended, nil
	}
	return a.updateByName(ctx, actor, name, suspend)
}

// Suspend is like [Administration.SuspendIfUnchanged], but replaces whatever suspension the member has.
func (a *Administration) Suspend(ctx context.Context, actor domain.Actor, name string, days int, reason string) error {
	return a.SuspendIfUnchanged(ctx, actor, name, days, reason, edit.NoVersionCheck)
}

// LiftSuspension ends a member's suspension, and reports whether there was one. Only the staff may call it.
// It returns an [edit.ErrConflict] if the member has been given another suspension since the version base.
func (a *Administration) LiftSuspension(
	ctx context.Context, actor domain.Actor, name string, base edit.Version,
) (changed bool, err error) {
	lift := func(repos identityapp.Repos, actor domain.Actor, user identity.User) (identity.User, error) {
		if !user.IsSuspendedAt(a.now()) {
			return identity.User{}, edit.ErrUnchanged
		}
		if err := edit.CheckUnchanged(base, "suspension", formatSuspension(user.Suspension)); err != nil {
			return identity.User{}, err
		}

		entry := domain.AuditEntry{ActorID: actor.ID, Action: identity.AuditLiftSuspension, MemberID: user.ID}
		if err := a.store.RecordAudit(ctx, repos, entry); err != nil {
			return identity.User{}, err
		}
		user.Suspension = identity.Suspension{}
		return user, nil
	}
	return edit.ChangedFromTxError(a.updateByName(ctx, actor, name, lift))
}

// ClearSpammerProfile removes the display name, the text and the avatar from a spammer's profile, and records the purge
// in the audit log. It is the last step of a purge in package userdata. Only the staff may call it.
func (a *Administration) ClearSpammerProfile(ctx context.Context, actor domain.Actor, member domain.ID) error {
	clearProfile := func(repos identityapp.Repos, actor domain.Actor, user identity.User) (identity.User, error) {
		entry := domain.AuditEntry{ActorID: actor.ID, Action: identity.AuditPurge, MemberID: user.ID}
		if err := a.store.RecordAudit(ctx, repos, entry); err != nil {
			return identity.User{}, err
		}
		user.DisplayName = ""
		user.About = ""
		user.AboutHTML = ""
		user.Avatar = ""
		return user, nil
	}
	return a.store.UpdateUserAsStaff(ctx, actor, member, clearProfile)
}

// updateByName applies a change by the staff to the member who has this name.
func (a *Administration) updateByName(
	ctx context.Context, actor domain.Actor, name string, change members.StaffUserUpdateFunc,
) error {
	if err := actor.RequireStaff(); err != nil {
		return err
	}
	member, err := a.store.FindUserByName(ctx, name)
	if err != nil {
		return err
	}
	return a.store.UpdateUserAsStaff(ctx, actor, member.ID, change)
}

// updateAsAdmin is like [Administration.updateByName], for a change that only admins may make. It reports whether
// anything has changed, which change denies with [edit.ErrUnchanged].
func (a *Administration) updateAsAdmin(
	ctx context.Context, actor domain.Actor, name string, change members.StaffUserUpdateFunc,
) (changed bool, err error) {
	if err := actor.RequireAdmin(); err != nil {
		return false, err
	}
	changeIfAdmin := func(repos identityapp.Repos, actor domain.Actor, user identity.User) (identity.User, error) {
		if err := actor.RequireAdmin(); err != nil {
			return identity.User{}, err
		}
		return change(repos, actor, user)
	}
	return edit.ChangedFromTxError(a.updateByName(ctx, actor, name, changeIfAdmin))
}
