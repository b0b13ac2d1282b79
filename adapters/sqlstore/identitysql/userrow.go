package identitysql

import (
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

const (
	// summaryColumns are enough to show who has written a post. They hold no secret and no long text.
	summaryColumns = `id, name, display_name, role, avatar, reputation, created_at, source_id, source_key,
		suspended_until, suspended_for, erased`
	userColumns = summaryColumns + `, email, email_verified, totp_key, totp_step, trusted, unlinked, phone,
		password_hash, language, base_reputation, about, about_html, display_name_provider, confirmed_at, departure,
		has_signed_in`
)

type userRow struct {
	ID             domain.ID   `bun:"id"`
	Name           string      `bun:"name"`
	DisplayName    string      `bun:"display_name"`
	Role           domain.Role `bun:"role"`
	Avatar         string      `bun:"avatar"`
	Reputation     int         `bun:"reputation"`
	CreatedAt      time.Time   `bun:"created_at"`
	SourceID       domain.ID   `bun:"source_id"`
	SourceKey      int64       `bun:"source_key"`
	SuspendedUntil time.Time   `bun:"suspended_until"`
	SuspendedFor   string      `bun:"suspended_for"`
	Erased         bool        `bun:"erased"`
	Email          string      `bun:"email"`
	EmailVerified  bool        `bun:"email_verified"`
	TOTPKey        string      `bun:"totp_key"`
	TOTPStep       int64       `bun:"totp_step"`
	Trusted        bool        `bun:"trusted"`
	Unlinked       bool        `bun:"unlinked"`
	HasSignedIn    bool        `bun:"has_signed_in"`
	Phone          string      `bun:"phone"`
	PasswordHash   string      `bun:"password_hash"`
	Language       string      `bun:"language"`
	BaseReputation int         `bun:"base_reputation"`
	About          string      `bun:"about"`
	AboutHTML      string      `bun:"about_html"`

	DisplayNameProvider string             `bun:"display_name_provider"`
	ConfirmedAt         time.Time          `bun:"confirmed_at"`
	Departure           identity.Departure `bun:"departure"`
}

func (r userRow) toUser() identity.User {
	return identity.User{
		ID:                  r.ID,
		Name:                r.Name,
		DisplayName:         r.DisplayName,
		DisplayNameProvider: r.DisplayNameProvider,
		ConfirmedAt:         r.ConfirmedAt,
		Departure:           r.Departure,
		Email:               r.Email,
		EmailVerified:       r.EmailVerified,
		Phone:               r.Phone,
		PasswordHash:        r.PasswordHash,
		SecondFactor:        identity.SecondFactor{TOTPKey: r.TOTPKey, TOTPStep: r.TOTPStep},
		Role:                r.Role,
		Suspension:          identity.Suspension{SuspendedUntil: r.SuspendedUntil, SuspensionReason: r.SuspendedFor},
		Trusted:             r.Trusted,
		HasUnlinkedProvider: r.Unlinked,
		HasSignedIn:         r.HasSignedIn,
		Erased:              r.Erased,
		Avatar:              r.Avatar,
		Language:            r.Language,
		About:               r.About,
		AboutHTML:           r.AboutHTML,
		Reputation:          r.Reputation,
		BaseReputation:      r.BaseReputation,
		CreatedAt:           r.CreatedAt,
		ImportOrigin:        domain.ImportOrigin{SourceID: r.SourceID, SourceKey: r.SourceKey},
	}
}

// userValues returns the columns that saving an account writes. It leaves out the reputation and the points, which only
// the ledger changes, and has_signed_in, which storing a token sets.
func userValues(user identity.User) sqlstore.ColumnValues {
	return sqlstore.ColumnValues{
		"name":             user.Name,
		"name_key":         identity.NameUniquenessKey(user.Name),
		"display_name":     user.DisplayName,
		"display_name_key": displayNameKeyValue(user),
		"email":            sqlstore.NullIfZero(user.Email),
		"email_verified":   user.EmailVerified,
		"phone":            sqlstore.NullIfZero(user.Phone),
		"password_hash":    user.PasswordHash,
		"totp_key":         user.TOTPKey,
		"totp_step":        user.TOTPStep,
		"role":             user.Role,
		"suspended_until":  sqlstore.NullIfZero(user.SuspendedUntil),
		"suspended_for":    user.SuspensionReason,
		"trusted":          user.Trusted,
		"unlinked":         user.HasUnlinkedProvider,
		"erased":           user.Erased,
		"avatar":           user.Avatar,
		"language":         user.Language,
		"about":            user.About,
		"about_html":       user.AboutHTML,
		"base_reputation":  user.BaseReputation,
		"created_at":       user.CreatedAt,
		"source_id":        sqlstore.NullIfZero(user.SourceID),
		"source_key":       user.SourceKey,

		"display_name_provider": user.DisplayNameProvider,
		"confirmed_at":          sqlstore.NullIfZero(user.ConfirmedAt),
		"departure":             user.Departure,
	}
}

// displayNameKeyValue returns the value of display_name_key. It is NULL for an erased member, whom no name finds.
func displayNameKeyValue(user identity.User) any {
	if user.Erased {
		return nil
	}
	return identity.DisplayNameKey(user.ShownName())
}
