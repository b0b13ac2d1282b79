package identity

import (
	"slices"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about required company sign-in.
var (
	// ErrCompanySignInRequired means that the site lets people in only through the organisation's providers.
	ErrCompanySignInRequired = domain.NewError(domain.Forbidden, "company_sign_in_required")
	// ErrFreshSignInRequired means that a session or an API token works again only once its member has logged in
	// through one of the organisation's providers.
	ErrFreshSignInRequired = domain.NewError(domain.Unauthenticated, "fresh_sign_in_required")
	// ErrWouldLockAdminOut means that an admin cannot require company sign-in, because they could not log in that way.
	ErrWouldLockAdminOut = domain.NewError(domain.Conflict, "would_lock_out").WithField("require_company_sign_in")
	// ErrAccountLinkRequired is [ErrMustSignInToLinkProvider] for a member who has no other way to log in.
	ErrAccountLinkRequired = domain.NewError(domain.Conflict, "account_link_required")
)

// DefaultSignInIntervalHours is the [CompanySignIn.IntervalHours] of a new site.
const DefaultSignInIntervalHours = 24

const (
	maxSignInIntervalHours = 30 * 24
	// A directory is asked about each member every hour, and at least four times in an interval.
	maxDirectoryCheckInterval     = time.Hour
	minDirectoryChecksPerInterval = 4
)

// CompanySignIn is a site's rule on whether members must log in through the organisation's providers.
type CompanySignIn struct {
	Required bool
	// IntervalHours is how long a provider's confirmation of a member counts. A log-in confirms them, and so does a
	// [Directory] each time that it is asked.
	IntervalHours int
}

// Validate returns an error if the interval is out of range.
func (c CompanySignIn) Validate() error {
	return domain.CheckRange("sign_in_interval_hours", c.IntervalHours, 1, maxSignInIntervalHours)
}

func (c CompanySignIn) interval() time.Duration {
	return time.Duration(c.IntervalHours) * time.Hour
}

// DirectoryCheckInterval returns how often a [Directory] is asked about each member. It is well within the interval, so
// that a short outage logs nobody out.
func (c CompanySignIn) DirectoryCheckInterval() time.Duration {
	return min(maxDirectoryCheckInterval, c.interval()/minDirectoryChecksPerInterval)
}

// CheckNotRequired returns [ErrCompanySignInRequired] if company sign-in is required. It guards what is then switched
// off: the site's own passwords, their links, and unlinking.
func (c CompanySignIn) CheckNotRequired() error {
	if c.Required {
		return ErrCompanySignInRequired
	}
	return nil
}

// AllowsPasswordOf reports whether the member has a password of this site that they may use.
func (c CompanySignIn) AllowsPasswordOf(user User) bool {
	return !c.Required && user.HasPassword()
}

// AllowsSession reports whether a member with this role may have a session of this origin. The operator's link is an
// admin's way back in when the provider fails.
func (c CompanySignIn) AllowsSession(origin TokenOrigin, role domain.Role) bool {
	return !c.Required || origin == OriginOrganization || (origin == OriginOperator && role == domain.RoleAdmin)
}

// CheckLogIn returns [ErrMemberHasLeft] or [ErrCompanySignInRequired] unless a member may open a session of this
// origin.
func (c CompanySignIn) CheckLogIn(user User, origin TokenOrigin) error {
	if !c.AllowsSession(origin, user.Role) {
		return ErrCompanySignInRequired
	}
	if user.HasLeft() {
		return ErrMemberHasLeft
	}
	return nil
}

// Admits reports whether a valid session or API token may be used now.
func (c CompanySignIn) Admits(principal Principal, now time.Time) bool {
	if principal.Purpose != PurposeSession {
		return principal.IsServiceAccount || c.isConfirmed(principal.ConfirmedAt, now)
	}
	if !c.AllowsSession(principal.Origin, principal.Role) {
		return false
	}
	return principal.Origin == OriginOperator || c.isConfirmed(principal.ConfirmedAt, now)
}

// AllowsMailTo reports whether a member may be mailed the site's content. A member whose confirmation is too old may
// have left, so their mail stops until they log in again.
func (c CompanySignIn) AllowsMailTo(user User, now time.Time) bool {
	return !user.HasLeft() && c.isConfirmed(user.ConfirmedAt, now)
}

// isConfirmed reports whether a confirmation at some time is still enough.
func (c CompanySignIn) isConfirmed(confirmedAt, now time.Time) bool {
	return !c.Required || now.Before(confirmedAt.Add(c.interval()))
}

// CheckCanUseCompanySignIn returns [ErrWouldLockAdminOut] unless one of an admin's linked accounts would let them in
// while company sign-in is required.
func CheckCanUseCompanySignIn(accounts []LinkedAccount, configured Providers) error {
	for _, account := range accounts {
		if account.InOrganization && slices.ContainsFunc(configured, account.IsAtProvider) {
			return nil
		}
	}
	return ErrWouldLockAdminOut
}
