// Package accounts has the use cases that create and change accounts: registration, invitations, profiles, contact
// details, roles and suspensions. Logging in is in package auth.
package accounts

import (
	"time"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Service gathers the package's use cases, so that callers need only one value.
type Service struct {
	*Registrar
	*Inviter
	*SelfService
	*Administration
}

// Account is a member's account, as the member and the staff see it.
type Account struct {
	ID             domain.ID   `json:"id"`
	Name           string      `json:"name"`
	Role           domain.Role `json:"role"`
	Email          string      `json:"email"`
	EmailVerified  bool        `json:"email_verified"`
	Phone          string      `json:"phone"`
	About          string      `json:"about"`
	Language       string      `json:"language" doc:"The language of the mail that you are sent. Empty means the site's language."`
	Avatar         string      `json:"avatar,omitempty"`
	HasPassword    bool        `json:"has_password"`
	TwoFactor      bool        `json:"two_factor"`
	SuspendedUntil time.Time   `json:"suspended_until,omitzero" doc:"When the suspension ends. A permanent suspension ends in the year 2999."`
	SuspendedFor   string      `json:"suspended_for,omitempty"`

	DisplayName       string             `json:"display_name" doc:"Empty means that pages show the username."`
	DisplayNameSynced bool               `json:"display_name_synced,omitempty" doc:"Whether a provider gives the display name, so that it cannot be edited."`
	PasswordProvider  string             `json:"password_provider,omitempty" doc:"The label of the provider whose password you give as current_password."`
	ConfirmedAt       time.Time          `json:"confirmed_at,omitzero" doc:"When a provider last confirmed that the member is in the organisation."`
	Departure         identity.Departure `json:"departure,omitempty" enum:"provider,admin" doc:"Who has said that the member has left the organisation."`
	// CanBeMerged means that an admin may merge the account into another.
	CanBeMerged bool `json:"-"`
}

func newAccountView(user identity.User, urls identityapp.URLs, now time.Time) Account {
	suspension := user.ActiveSuspension(now)
	return Account{
		ID:             user.ID,
		Name:           user.Name,
		Role:           user.Role,
		Email:          user.Email,
		EmailVerified:  user.EmailVerified,
		Phone:          user.Phone,
		About:          user.About,
		Language:       user.Language,
		Avatar:         urls.UploadPath(user.Avatar),
		HasPassword:    user.HasPassword(),
		TwoFactor:      user.HasTwoFactor(),
		SuspendedUntil: suspension.SuspendedUntil,
		SuspendedFor:   suspension.SuspensionReason,

		DisplayName:       user.DisplayName,
		DisplayNameSynced: user.DisplayNameProvider != "",
		ConfirmedAt:       user.ConfirmedAt,
		Departure:         user.Departure.Kind(),
		CanBeMerged:       user.CheckCanBeMerged() == nil,
	}
}

// Suspension returns the suspension that is in force, or the zero Suspension.
func (a Account) Suspension() identity.Suspension {
	return identity.Suspension{SuspendedUntil: a.SuspendedUntil, SuspensionReason: a.SuspendedFor}
}
