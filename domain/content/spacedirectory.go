package content

import (
	"github.com/wenji-forum/wenji/domain"
)

// SpaceDirectory holds all of a site's spaces, for looking them up without a query. It never changes. The zero
// SpaceDirectory has no spaces.
type SpaceDirectory struct {
	// listed has the spaces that are not deleted, in the order of their IDs.
	listed []Space
	byID   map[domain.ID]Space
	bySlug map[string]domain.ID
	policy domain.SpacePolicy
}

// NewSpaceDirectory returns the directory of the result of [SpaceReader.All], which has this version.
func NewSpaceDirectory(version int64, spaces []Space) SpaceDirectory {
	directory := SpaceDirectory{byID: map[domain.ID]Space{}, bySlug: map[string]domain.ID{}}
	rules := map[domain.ID]domain.SpaceRules{}
	for _, space := range spaces {
		rules[space.ID] = space.SpaceRules
		directory.byID[space.ID] = space
		if !space.IsDeleted() {
			directory.listed = append(directory.listed, space)
			directory.bySlug[space.Slug] = space.ID
		}
	}
	directory.policy = domain.NewSpacePolicy(version, rules)
	return directory
}

// Policy returns the rules of all the spaces.
func (d SpaceDirectory) Policy() domain.SpacePolicy {
	return d.policy
}

// Get returns a space, even a deleted one. It returns the zero Space for [domain.NoSpace] and for an unknown ID.
func (d SpaceDirectory) Get(id domain.ID) Space {
	return d.byID[id]
}

// Find returns the space with this slug, in any case or width. It returns [domain.ErrNotFound] if there is none, and
// also if the audience may not see it.
func (d SpaceDirectory) Find(audience domain.Audience, slug string) (Space, error) {
	id, exists := d.bySlug[NormalizeSpaceSlug(slug)]
	if !exists || !audience.CanSeeSpace(id) {
		return Space{}, domain.ErrNotFound
	}
	return d.byID[id], nil
}

// FindID is like [SpaceDirectory.Find], for an optional input. An empty slug selects [domain.NoSpace].
func (d SpaceDirectory) FindID(audience domain.Audience, slug string) (domain.ID, error) {
	if NormalizeSpaceSlug(slug) == "" {
		return domain.NoSpace, nil
	}
	space, err := d.Find(audience, slug)
	if err != nil {
		return 0, err
	}
	return space.ID, nil
}

// ListVisibleTo returns the spaces that the audience may see, oldest first. It leaves out the deleted ones.
func (d SpaceDirectory) ListVisibleTo(audience domain.Audience) []Space {
	var visible []Space
	for i := range d.listed {
		if audience.CanSeeSpace(d.listed[i].ID) {
			visible = append(visible, d.listed[i])
		}
	}
	return visible
}

// HasAnyVisibleTo reports whether [SpaceDirectory.ListVisibleTo] would return any space.
func (d SpaceDirectory) HasAnyVisibleTo(audience domain.Audience) bool {
	for i := range d.listed {
		if audience.CanSeeSpace(d.listed[i].ID) {
			return true
		}
	}
	return false
}

// CheckCanAdd returns [ErrSlugTaken] or [ErrTooManySpaces] unless a space with this slug can be added.
func (d SpaceDirectory) CheckCanAdd(slug string) error {
	if _, isTaken := d.bySlug[slug]; isTaken {
		return ErrSlugTaken
	}
	if len(d.listed) >= MaxSpaces {
		return ErrTooManySpaces
	}
	return nil
}
