package domain

import (
	"maps"
	"slices"
)

// NoSpace is the space ID of content that is in no space.
const NoSpace ID = 0

// ErrCannotPostInSpace is returned when a member may read a space, but may not post in it.
var ErrCannotPostInSpace = NewError(Forbidden, "cannot_post_in_space")

// SpaceRules say who may read, post in and moderate one space.
//
// Each restriction is a flag of its own. An empty set of groups therefore admits nobody, and deleting a group never
// widens access.
type SpaceRules struct {
	// Restricted spaces can be read only by admins and by the members of Readers.
	Restricted bool
	// Readers are groups.
	Readers IDSet
	// PostingRestricted spaces take topics and answers only from the staff, the space's moderators and the members of
	// Posters. Every reader may still comment and vote.
	PostingRestricted bool
	// Posters are groups.
	Posters IDSet
	// Moderators are members. They moderate the space only while they may read it.
	Moderators IDSet
}

// SpacePolicy holds the rules of all a site's spaces, indexed for finding what one viewer may do. It never changes. The
// zero SpacePolicy is that of a site with no spaces.
type SpacePolicy struct {
	// Version grows with each change to a space, and each time that a topic is moved.
	Version int64

	rules        map[ID]SpaceRules
	unrestricted IDSet
	// byReader has the restricted spaces that each group may read.
	byReader map[ID][]ID
	// byModerator has the spaces that each member moderates.
	byModerator map[ID][]ID
}

// NewSpacePolicy returns the policy for the rules of some spaces, by space ID.
func NewSpacePolicy(version int64, rules map[ID]SpaceRules) SpacePolicy {
	policy := SpacePolicy{Version: version, rules: rules, byReader: map[ID][]ID{}, byModerator: map[ID][]ID{}}
	var unrestricted []ID
	for space, spaceRules := range rules {
		for _, member := range spaceRules.Moderators.IDs() {
			policy.byModerator[member] = append(policy.byModerator[member], space)
		}
		if !spaceRules.Restricted {
			unrestricted = append(unrestricted, space)
			continue
		}
		for _, group := range spaceRules.Readers.IDs() {
			policy.byReader[group] = append(policy.byReader[group], space)
		}
	}
	policy.unrestricted = NewIDSet(unrestricted...)
	return policy
}

// HasSpaces reports whether the site has ever had a space.
func (p SpacePolicy) HasSpaces() bool {
	return len(p.rules) > 0
}

// HasRestrictedSpaces reports whether some members may not read all the spaces.
func (p SpacePolicy) HasRestrictedSpaces() bool {
	return len(p.rules) > p.unrestricted.Len()
}

// Knows reports whether the policy has the rules of a space. It lacks them for a moment after another node has created
// the space.
func (p SpacePolicy) Knows(space ID) bool {
	_, hasRules := p.rules[space]
	return hasRules || space == NoSpace
}

// IsRestricted reports whether some members may not read a space.
func (p SpacePolicy) IsRestricted(space ID) bool {
	return space != NoSpace && !p.unrestricted.Contains(space)
}

// readableBy returns the spaces that a viewer who is not an admin may read. A suspended member reads only what
// signed-out visitors do.
func (p SpacePolicy) readableBy(viewer Actor) IDSet {
	if viewer.Suspended {
		return p.unrestricted
	}
	var restricted []ID
	for _, group := range viewer.Groups.IDs() {
		restricted = append(restricted, p.byReader[group]...)
	}
	if len(restricted) == 0 {
		return p.unrestricted
	}
	return NewIDSet(append(restricted, p.unrestricted.IDs()...)...)
}

// VisibleTo returns the spaces that an audience sees, even the deleted ones, in no order.
func (p SpacePolicy) VisibleTo(audience Audience) []ID {
	if audience.CanSeeEverySpace() {
		return slices.Collect(maps.Keys(p.rules))
	}
	return audience.Spaces().IDs()
}

// CanRead reports whether the viewer may read a space. Only admins may read a space that the policy does not know yet.
func (p SpacePolicy) CanRead(viewer Actor, space ID) bool {
	if !p.IsRestricted(space) || viewer.Role == RoleAdmin {
		return true
	}
	return !viewer.Suspended && p.rules[space].Readers.Intersects(viewer.Groups)
}

// ModeratedBy returns the spaces in which the member is one of the space's own moderators. With an API token, they are
// so only if it has all their rights.
func (p SpacePolicy) ModeratedBy(member Actor) IDSet {
	if member.Suspended || !member.Scope.Includes(ScopeAdmin) {
		return IDSet{}
	}
	var spaces []ID
	for _, space := range p.byModerator[member.ID] {
		if p.CanRead(member, space) {
			spaces = append(spaces, space)
		}
	}
	return NewIDSet(spaces...)
}

// CheckCanPost checks that the actor may add topics and answers to a space. It returns [ErrNotFound] if they may not
// read the space, and otherwise [ErrCannotPostInSpace].
func (p SpacePolicy) CheckCanPost(actor Actor, space ID) error {
	if !p.CanRead(actor, space) {
		return ErrNotFound
	}
	rules := p.rules[space]
	if !rules.PostingRestricted || actor.IsStaff() {
		return nil
	}
	if p.ModeratedBy(actor).Contains(space) || rules.Posters.Intersects(actor.Groups) {
		return nil
	}
	return ErrCannotPostInSpace
}
