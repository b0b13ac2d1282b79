package domain

// ErrReadOnly is returned for a member's write while the site is read-only.
var ErrReadOnly = NewError(Forbidden, "read_only")

// AccessPolicy is the part of the site's settings that decides who may read and who may write.
type AccessPolicy struct {
	// Private sites are for members only.
	Private bool
	// ReadOnly sites take writes from the staff only.
	ReadOnly bool
	// ArticlesDisabled hides every article from everybody, the staff included.
	ArticlesDisabled bool
	// DropsDisabled hides every drop from everybody. Orders that exist can still be finished.
	DropsDisabled bool
	Privileges    PrivilegeThresholds
	Spaces        SpacePolicy
}

// GrantPrivileges returns the actor with the privileges that a reputation has earned, and with the spaces that they
// moderate.
func (p AccessPolicy) GrantPrivileges(actor Actor, reputation int) Actor {
	actor.ModeratedSpaces = p.Spaces.ModeratedBy(actor)
	return p.Privileges.GrantPrivileges(actor, reputation)
}

// CheckRead returns an error if the viewer may see nothing of the site. A private site returns [ErrSignInRequired]
// for a signed-out visitor, and [ErrSuspended] for a suspended member. A member's own account, data export and
// uploads are not subject to this rule.
func (p AccessPolicy) CheckRead(viewer Actor) error {
	if p.Private {
		return viewer.RequireUnsuspendedMember()
	}
	return nil
}

// ModeratesAnything reports whether the actor is on the staff, or is a moderator of some space.
func (p AccessPolicy) ModeratesAnything(actor Actor) bool {
	return actor.IsStaff() || p.Spaces.ModeratedBy(actor).Len() > 0
}

// CheckDropsEnabled returns [ErrNotFound] if admins have switched drops off.
func (p AccessPolicy) CheckDropsEnabled() error {
	if p.DropsDisabled {
		return ErrNotFound
	}
	return nil
}

// CheckWritable returns [ErrReadOnly] if the site is read-only for the actor.
func (p AccessPolicy) CheckWritable(actor Actor) error {
	if p.ReadOnly && !actor.IsStaff() {
		return ErrReadOnly
	}
	return nil
}

// PrivilegeThresholds are the reputation that each privilege needs. A threshold of zero gives the privilege to every
// member.
type PrivilegeThresholds struct {
	VoteDown   int
	CreateTags int
	Report     int
	PostLinks  int
	EditPosts  int
	ClosePosts int
}

// maxPrivilegeThreshold is more reputation than any member can be expected to earn.
const maxPrivilegeThreshold = 100_000_000

// ValidatePrivilegeThreshold returns [ErrOutOfRange] for the field unless a privilege may require that reputation.
func ValidatePrivilegeThreshold(field string, reputation int) error {
	return CheckRange(field, reputation, 0, maxPrivilegeThreshold)
}

// GrantPrivileges returns the actor with the privileges that a reputation has earned. A signed-out visitor or a
// suspended member gets none. A negative reputation counts as zero.
func (t PrivilegeThresholds) GrantPrivileges(actor Actor, reputation int) Actor {
	if !actor.IsSignedIn() || actor.Suspended {
		return actor
	}
	thresholds := []struct {
		privilege  Privilege
		reputation int
	}{
		{privilege: PrivilegeVoteDown, reputation: t.VoteDown},
		{privilege: PrivilegeCreateTags, reputation: t.CreateTags},
		{privilege: PrivilegeReportContent, reputation: t.Report},
		{privilege: PrivilegePostLinks, reputation: t.PostLinks},
		{privilege: PrivilegeEditPosts, reputation: t.EditPosts},
		{privilege: PrivilegeClosePosts, reputation: t.ClosePosts},
	}
	for _, threshold := range thresholds {
		if threshold.reputation <= max(reputation, 0) {
			actor.Privileges |= threshold.privilege
		}
	}
	return actor
}
