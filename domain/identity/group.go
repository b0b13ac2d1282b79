package identity

import (
	"context"
	"errors"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// ErrGroupNameTaken means that another group or a member has the name, in any case or width.
var ErrGroupNameTaken = domain.NewError(domain.Conflict, "group_name_taken").WithField("name")

// GroupDescriptionField says what a group is for.
var GroupDescriptionField = domain.TextField{Name: "description", Max: 200}

// Group is a named set of members, such as a department. Its ID is never given to another group.
type Group struct {
	ID domain.ID
	// Name follows the rules of [ParseName], so that "@name" can mention the group. If a member has the same name,
	// which only an import can cause, the name means the member.
	Name        string
	Description string
	CreatedAt   time.Time
}

// WithDetails returns the group with a new name and description, or an error for each that is invalid.
func (g Group) WithDetails(name, description string) (Group, error) {
	name, nameErr := ParseName(name)
	description, descriptionErr := GroupDescriptionField.ParseLine(description)
	if err := errors.Join(nameErr, descriptionErr); err != nil {
		return Group{}, err
	}
	g.Name = name
	g.Description = description
	return g, nil
}

// GroupReader reads groups and who is in them. Any module may call it. It checks no permission, and its methods fail
// only if the database does.
type GroupReader interface {
	// List returns all the groups, in the order of their names.
	List(ctx context.Context) ([]Group, error)
	// FindByNames returns groups by the given names, which may be in any case or width. It leaves out the names that
	// have no group.
	FindByNames(ctx context.Context, names []string) (map[string]Group, error)
	// GetByIDs returns groups by their ids. It leaves out the ids of deleted groups.
	GetByIDs(ctx context.Context, ids []domain.ID) (map[domain.ID]Group, error)
	// ListMemberIDs returns the ids of up to limit members of a group. They are greater than after, and ascending.
	ListMemberIDs(ctx context.Context, group, after domain.ID, limit int) ([]domain.ID, error)
	// GroupsOf returns the ids of the groups that a member is in.
	GroupsOf(ctx context.Context, member domain.ID) (domain.IDSet, error)
}

// GroupWriter writes groups, and the memberships that admins keep. It checks no permission. The caller has called
// [GroupLocker.LockExclusive]. A method that changes memberships says whose, and the caller must then invalidate them
// in the [SessionCache]. Apart from the errors that they name, its methods fail only if the database does.
type GroupWriter interface {
	// Add stores a group and sets its ID, or returns [ErrGroupNameTaken].
	Add(ctx context.Context, group *Group) error
	// Save stores a group's name and description, or returns [ErrGroupNameTaken].
	Save(ctx context.Context, group Group) error
	// Delete deletes a group with its mappings, and returns the members who were in it.
	Delete(ctx context.Context, group domain.ID) ([]domain.ID, error)
	// AddMember adds a member by hand, so that no provider removes them. It reports whether that changed anything.
	AddMember(ctx context.Context, group, member domain.ID) (bool, error)
	// RemoveMember removes a member however they have joined, and reports whether they were in the group.
	RemoveMember(ctx context.Context, group, member domain.ID) (bool, error)
	// RemoveFromAll removes a member from every group, and forgets their groups at the providers.
	RemoveFromAll(ctx context.Context, member domain.ID) error
}

// GroupRepository reads and writes groups inside a transaction.
type GroupRepository interface {
	GroupReader
	GroupWriter
}

// GroupLocker takes the one readers-writer lock on all groups, until the transaction ends. It comes after any locks on
// members. Its methods fail only if the database does.
type GroupLocker interface {
	// LockShared keeps the groups and their mappings from changing, while one locked member's memberships change.
	LockShared(ctx context.Context) error
	// LockExclusive is for an admin's change to a group.
	LockExclusive(ctx context.Context) error
}

// ActorReader loads members as actors, for work that is done for them outside their own requests. Any module may call
// it. It checks no permission.
type ActorReader interface {
	// GetActors returns each member with their role, suspension and groups. It leaves out the ids that have no account,
	// erased members and leavers. It fails only if the database does.
	GetActors(ctx context.Context, ids []domain.ID, now time.Time) (map[domain.ID]domain.Actor, error)
}
