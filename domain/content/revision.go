package content

import (
	"context"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

var (
	// ErrEditConflict is returned for an edit of a text that somebody else has changed since the editor read it.
	ErrEditConflict = domain.NewError(domain.Conflict, "edit_conflict")
	// ErrCannotDeleteLatestRevision is returned for an attempt to delete a post's current revision.
	ErrCannotDeleteLatestRevision = domain.NewError(domain.Conflict, "latest_revision")
)

// EditNoteField is an editor's summary of an edit.
var EditNoteField = domain.TextField{Name: "note", Max: 200}

// RevisionInfo says who wrote one revision of a post, and when.
type RevisionInfo struct {
	// Revision is the revision's number. The first is 1.
	Revision int
	EditorID domain.ID
	EditedAt time.Time
	EditNote string
}

// Revision is a post's text at one time.
type Revision struct {
	RevisionInfo
	Title string
	Tags  Tags
	Body  string
	// NeedsReview is set if the text was replaced while it waited for a review, and so was never published.
	NeedsReview bool
}

// ToDraft returns the revision's text as an editor would submit it.
func (r Revision) ToDraft() Draft {
	return Draft{Title: r.Title, Body: r.Body, Tags: r.Tags}
}

// CurrentRevision returns the post's latest revision.
func (p Post) CurrentRevision() Revision {
	return Revision{RevisionInfo: p.RevisionInfo, Title: p.Title, Tags: p.Tags, Body: p.Body}
}

// RevisionVisibleTo reports whether an audience that may see the post may also see one of its earlier revisions.
func (p Post) RevisionVisibleTo(revision Revision, audience domain.Audience) bool {
	return !revision.NeedsReview || audience.CanSeeUnpublishedBy(p.AuthorID, p.SpaceID)
}

// AuthorizeDeleteRevision checks that the actor may delete one of the post's revisions. Only its moderators may. It
// returns [ErrCannotDeleteLatestRevision] for the current revision, which an edit must replace first.
func (p Post) AuthorizeDeleteRevision(actor domain.Actor, number int) error {
	if err := actor.RequireModeratorOf(p.SpaceID); err != nil {
		return err
	}
	if number == p.Revision {
		return ErrCannotDeleteLatestRevision
	}
	return nil
}

// AuthorizeEdit checks that the actor may edit the post. A member with the privilege [domain.PrivilegeEditPosts] may
// edit any published post. Otherwise [Status.AuthorizeAuthorOrModerator] decides.
func (p Post) AuthorizeEdit(actor domain.Actor) error {
	if p.IsPublished() && actor.HasPrivilege(domain.PrivilegeEditPosts) {
		return nil
	}
	return p.AuthorizeAuthorOrModerator(actor)
}

// Edit returns the post with a new revision, or the error of [Post.AuthorizeEdit] or [EditNoteField].
//
// base is the revision that the editor started from. If it is no longer the latest, Edit returns [ErrEditConflict],
// because saving would silently undo somebody's work. An edit that changes nothing, such as the second request of a
// double click, returns the post unchanged.
func (p Post) Edit(actor domain.Actor, base int, text PostText, note string, now time.Time) (Post, error) {
	if err := p.AuthorizeEdit(actor); err != nil {
		return Post{}, err
	}
	note, err := EditNoteField.ParseLine(note)
	if err != nil {
		return Post{}, err
	}
	if p.SameText(text) {
		return p, nil
	}
	if base != p.Revision {
		return Post{}, ErrEditConflict
	}

	p = p.WithNewRevision(actor.ID, text, note, now)
	p.Status = p.afterEdit(actor)
	p.ActiveAt = now
	return p, nil
}

// WithNewRevision returns the post with a new revision. The caller has checked the editor's permission.
func (p Post) WithNewRevision(editor domain.ID, text PostText, note string, now time.Time) Post {
	p.PostText = text
	p.RevisionInfo = RevisionInfo{Revision: p.Revision + 1, EditorID: editor, EditedAt: now, EditNote: note}
	p.Version++
	return p
}

// WithRenamedTags returns the post with the current names of its tags, which come from [TagReader.CurrentNames].
// If any name changes, the post gets a new revision, but keeps its activity time.
func (p Post) WithRenamedTags(editor domain.ID, currentNames map[string]string, now time.Time) Post {
	var renames []string
	for _, name := range p.Tags {
		current, isKnown := currentNames[name]
		if isKnown && current != name {
			renames = append(renames, DescribeTagRename(name, current))
		}
	}
	if len(renames) == 0 {
		return p
	}

	text := p.PostText
	text.Tags = p.Tags.WithNamesReplaced(currentNames)
	return p.WithNewRevision(editor, text, strings.Join(renames, ", "), now)
}

// RevisionQuery selects some of a post's earlier revisions.
type RevisionQuery struct {
	PostID domain.ID
	// Before selects the revisions with lower numbers.
	Before int
	// Limit is the maximum number of revisions.
	Limit int
	// IncludeUnreviewed also selects the revisions that have NeedsReview set.
	IncludeUnreviewed bool
}

// RevisionReader reads the earlier revisions of posts, which [PostRepository.Save] adds. The current revision is part
// of the post. Its callers check who may see a revision.
type RevisionReader interface {
	// Get returns an earlier revision, or [domain.ErrNotFound].
	Get(ctx context.Context, post domain.ID, number int) (Revision, error)
	// List returns the selected revisions, newest first.
	List(ctx context.Context, query RevisionQuery) ([]Revision, error)
}

// RevisionRepository reads and deletes the earlier revisions of posts.
type RevisionRepository interface {
	RevisionReader
	// Delete deletes revisions of a post that the caller has locked, with their upload references. It ignores
	// numbers that do not exist.
	Delete(ctx context.Context, post Post, numbers []int) error
}
