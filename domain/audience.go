package domain

// Audience says what content a viewer may see. Only an [AccessPolicy] makes one, and the zero Audience sees nothing.
//
// Every visibility check is derived from it: the checks in Go, the SQL predicate, the search filter and cache keys.
// It is comparable, and viewers with equal audiences see the same content, so it can be part of a cache key.
// A new rule about who sees what belongs here and in [AccessPolicy.Audience].
type Audience struct {
	seesPublished bool
	// viewerID is the member who sees their own content in any state. It is zero for a signed-out visitor.
	viewerID ID
	// seesAllUnpublished is set for the staff.
	seesAllUnpublished bool
	// hidesArticles is set while admins have switched articles off.
	hidesArticles bool
	// seesEverySpace is set for admins, on a site that has spaces.
	seesEverySpace bool
	// spaces are those that any other viewer may read. Content in no space needs no entry.
	spaces IDSet
	// moderatedSpaces are those in which a member who is not on the staff sees all held and removed content.
	moderatedSpaces IDSet
}

// Audience returns what the viewer may see. It fails as [AccessPolicy.CheckRead] does if they may see nothing.
func (p AccessPolicy) Audience(viewer Actor) (Audience, error) {
	if err := p.CheckRead(viewer); err != nil {
		return Audience{}, err
	}
	audience := Audience{
		seesPublished:      true,
		viewerID:           viewer.ID,
		seesAllUnpublished: viewer.IsStaff(),
		hidesArticles:      p.ArticlesDisabled,
	}
	if viewer.Role == RoleAdmin && p.Spaces.HasSpaces() {
		audience.seesEverySpace = true
		return audience, nil
	}
	audience.spaces = p.Spaces.readableBy(viewer)
	audience.moderatedSpaces = p.Spaces.ModeratedBy(viewer)
	return audience, nil
}

// VisitorAudience returns what a signed-out visitor may see, which on a private site is nothing.
func (p AccessPolicy) VisitorAudience() Audience {
	return Audience{seesPublished: !p.Private, hidesArticles: p.ArticlesDisabled, spaces: p.Spaces.unrestricted}
}

// PublishedAudience returns all published content, in every space. It is for work that no single viewer asks for, such
// as a list of IDs that the site builds once and then filters for each reader. It includes articles even while they
// are switched off, because such a list outlasts that setting.
func PublishedAudience() Audience {
	return Audience{seesPublished: true, seesEverySpace: true}
}

// WithoutUnpublished returns the audience without any held or removed content. Lists and search use it, even for the
// staff. It does not identify the viewer, so a cache that has it in its key is shared between viewers.
func (a Audience) WithoutUnpublished() Audience {
	a.viewerID = 0
	a.seesAllUnpublished = false
	a.moderatedSpaces = IDSet{}
	return a
}

// WithArticles returns the audience as it is while articles are switched on.
func (a Audience) WithArticles() Audience {
	a.hidesArticles = false
	return a
}

// CanSeeSpace reports whether the audience sees what is in a space, which may be [NoSpace]. If it does not, it does not
// even see the viewer's own content there.
func (a Audience) CanSeeSpace(space ID) bool {
	return space == NoSpace || a.seesEverySpace || a.spaces.Contains(space)
}

// CanSeeEverySpace reports whether [Audience.CanSeeSpace] is always true.
func (a Audience) CanSeeEverySpace() bool {
	return a.seesEverySpace
}

// Spaces returns the spaces that the audience sees, unless it sees every space.
func (a Audience) Spaces() IDSet {
	return a.spaces
}

// Moderates reports whether the audience sees a space, with everybody's held and removed content in it.
func (a Audience) Moderates(space ID) bool {
	return a.CanSeeSpace(space) && (a.seesAllUnpublished || a.moderatedSpaces.Contains(space))
}

// ModeratedSpaces returns the spaces in which the viewer is one of the space's own moderators.
func (a Audience) ModeratedSpaces() IDSet {
	return a.moderatedSpaces
}

// CanSeePublished reports whether the audience sees published content. If it does not, it sees nothing at all.
func (a Audience) CanSeePublished() bool {
	return a.seesPublished
}

// CanSeeArticles reports whether the audience sees articles, on the same terms as other posts.
func (a Audience) CanSeeArticles() bool {
	return !a.hidesArticles
}

// CanSeeAllUnpublished reports whether the audience sees everybody's held and removed content, in each space that it
// sees.
func (a Audience) CanSeeAllUnpublished() bool {
	return a.seesAllUnpublished
}

// CanSeeUnpublishedBy reports whether the audience sees an author's held and removed content in a space that it sees.
func (a Audience) CanSeeUnpublishedBy(author, space ID) bool {
	return a.IsAuthor(author) || a.Moderates(space)
}

// IsAuthor reports whether content by this author is the viewer's own. Content with no author is nobody's own.
func (a Audience) IsAuthor(author ID) bool {
	return a.viewerID != 0 && a.viewerID == author
}

// ViewerID returns the author whose content is the viewer's own, or zero if there is none.
func (a Audience) ViewerID() ID {
	return a.viewerID
}
