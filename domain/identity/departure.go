package identity

import (
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about members who have left the organisation.
var (
	// ErrMemberHasLeft means that an account is closed, because its member has left the organisation.
	ErrMemberHasLeft = domain.NewError(domain.Forbidden, "member_has_left")
	// ErrCannotRemoveSelf means that an admin has tried to remove themselves as a leaver.
	ErrCannotRemoveSelf = domain.NewError(domain.Forbidden, "own_departure")
)

// Departure says who has said that a member has left the organisation. A leaver cannot log in, and gets no mail. Their
// posts stay. The values are stored, so they must never change.
type Departure string

// The departures.
const (
	// NoDeparture is that of a member who has not left.
	NoDeparture Departure = ""
	// DepartureReported is the [Departure.Kind] of each [DepartureReportedBy].
	DepartureReported Departure = "provider"
	// DepartureByAdmin lasts until an admin ends it, whatever the providers say.
	DepartureByAdmin Departure = "admin"
)

// DepartureReportedBy returns the departure that comes from the [Directory] with this name. It ends when that provider
// confirms the member at a log-in. No other provider ends it, because a leaver's other accounts may still be open.
func DepartureReportedBy(provider string) Departure {
	return DepartureReported + ":" + Departure(provider)
}

// Kind returns the departure without any provider's name.
func (d Departure) Kind() Departure {
	kind, _, _ := strings.Cut(string(d), ":")
	return Departure(kind)
}

// HasLeft reports whether the member has left the organisation.
func (u User) HasLeft() bool {
	return u.Departure != NoDeparture
}

// RemoveAsLeaver returns the member as one who has left. Only admins may remove a member, and never themselves, so a
// site cannot lose its last admin.
func (u User) RemoveAsLeaver(actor domain.Actor) (User, error) {
	if err := actor.RequireAdmin(); err != nil {
		return User{}, err
	}
	if actor.Is(u.ID) {
		return User{}, ErrCannotRemoveSelf
	}
	u.Departure = DepartureByAdmin
	return u, nil
}

// WithConfirmation returns the member after a provider has confirmed that they are in the organisation. They are then
// no newcomer.
func (u User) WithConfirmation(provider string, now time.Time) User {
	u.ConfirmedAt = now
	u.Trusted = true
	if u.Departure == DepartureReportedBy(provider) {
		u.Departure = NoDeparture
	}
	return u
}
