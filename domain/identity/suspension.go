package identity

import (
	"errors"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// ErrStaffStays refuses to suspend a moderator or an admin, who must lose that role first.
var ErrStaffStays = domain.NewError(domain.Conflict, "staff_stays")

// SuspensionField is why a member is suspended. They read it.
var SuspensionField = domain.Field{Name: "reason", Min: 1, Max: 200}

// Forever is the end of a suspension that has none.
var Forever = time.Date(2999, 1, 1, 0, 0, 0, 0, time.UTC)

// Suspension keeps a member from taking part. The zero Suspension does not.
type Suspension struct {
	SuspendedUntil time.Time `json:"suspended_until,omitzero" doc:"In the year 2999 for good."`
	SuspendedFor   string    `json:"suspended_for,omitempty"`
}

// SuspendedAt reports whether s holds at a time.
func (s Suspension) SuspendedAt(now time.Time) bool { return now.Before(s.SuspendedUntil) }

// At returns s if it holds at a time, and else the zero Suspension.
func (s Suspension) At(now time.Time) Suspension {
	if s.SuspendedAt(now) {
		return s
	}
	return Suspension{}
}

// Suspend suspends u for some days or, with none, for good.
func (u User) Suspend(by domain.Actor, days int, reason string, now time.Time) (User, error) {
	if err := by.RequireStaff(); err != nil {
		return User{}, err
	} else if u.Role != domain.Member {
		return User{}, ErrStaffStays
	}
	reason, err := SuspensionField.Line(reason)
	if u.Suspension = (Suspension{Forever, reason}); days > 0 {
		u.SuspendedUntil = now.AddDate(0, 0, days)
	}
	return u, errors.Join(err, domain.InRange("days", days, 0, 3650))
}
