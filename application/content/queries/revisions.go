package queries

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// revisionPageBytes limits the Markdown on one page of revisions. It is less than other pages hold, because comparing
// texts costs far more than copying them.
const revisionPageBytes = 64 << 10

// Revision is a post's text at one time, with its differences from the previous revision that the viewer may see.
type Revision struct {
	Revision  int       `json:"revision"`
	Editor    Author    `json:"editor"`
	EditedAt  time.Time `json:"edited_at"`
	Note      string    `json:"note"`
	Title     string    `json:"title"`
	Tags      []string  `json:"tags"`
	Body      string    `json:"body"`
	TitleDiff Diff      `json:"title_diff"`
	TagsDiff  Diff      `json:"tags_diff"`
	BodyDiff  Diff      `json:"body_diff"`
}

// ListRevisions lists a post's revisions, newest first. Only the author and the staff see the revisions that were never
// published. It returns [domain.ErrNotFound] unless the viewer may see the post, or has written it.
func (s *Service) ListRevisions(
	ctx context.Context, viewer domain.Actor, postID domain.ID, page ports.Page,
) (ports.List[Revision], error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return ports.List[Revision]{}, err
	}
	post, err := content.FindVisibleOrOwnPost(ctx, s.read.Posts, audience, postID)
	if err != nil {
		return ports.List[Revision]{}, fmt.Errorf("load post: %w", err)
	}

	page.Limit = min(page.Limit, ports.DefaultPageLimit)
	page.MaxBytes = revisionPageBytes
	loaded, pageLength, err := s.loadRevisions(ctx, audience, post.Post, page)
	if err != nil {
		return ports.List[Revision]{}, err
	}
	shown := ports.NewList(loaded, pageLength, func(r content.Revision) ports.Cursor {
		return ports.Cursor{Key: int64(r.Revision)}
	})
	editorIDs := mapSlice(shown.Items, func(r content.Revision) domain.ID { return r.EditorID })
	editors, err := s.loadAuthors(ctx, editorIDs)
	if err != nil {
		return ports.List[Revision]{}, err
	}

	views := make([]Revision, len(shown.Items))
	for i, revision := range shown.Items {
		previous := revision // The oldest revision is compared with itself, and so shows no changes.
		if i+1 < len(loaded) {
			previous = loaded[i+1]
		}
		views[i] = newRevision(revision, previous, editors.buildAuthor(revision.EditorID, post.AuthorLabel))
	}
	return ports.List[Revision]{Items: views, Next: shown.Next}, nil
}

// loadRevisions returns revisions, newest first, of which the first pageLength belong on the page. It also returns the
// next older revision if there is one, because the last revision on the page is compared with it.
func (s *Service) loadRevisions(
	ctx context.Context, audience domain.Audience, post content.Post, page ports.Page,
) (revisions []content.Revision, pageLength int, err error) {
	query := content.RevisionQuery{
		PostID:            post.ID,
		Before:            post.Revision,
		Limit:             page.Limit,
		IncludeUnreviewed: audience.CanSeeUnpublishedBy(post.AuthorID, post.SpaceID),
	}
	var sizes []int
	if page.After == nil {
		// The first page starts with the current revision, which is stored in the post itself.
		revisions = []content.Revision{post.CurrentRevision()}
		sizes = []int{len(post.Body)}
	} else {
		query.Before = int(page.After.Key)
	}

	earlierSizes, err := s.read.TextSizes.RevisionSizes(ctx, query)
	if err != nil {
		return nil, 0, fmt.Errorf("measure revisions: %w", err)
	}
	sizes = append(sizes, earlierSizes...)
	pageLength = max(1, page.CountItemsThatFit(sizes))

	wantedCount := pageLength + 1
	query.Limit = wantedCount - len(revisions)
	earlier, err := s.read.Revisions.List(ctx, query)
	if err != nil {
		return nil, 0, fmt.Errorf("load revisions: %w", err)
	}
	return append(revisions, earlier...), pageLength, nil
}

func newRevision(revision, previous content.Revision, editor Author) Revision {
	return Revision{
		Revision:  revision.Revision,
		Editor:    editor,
		EditedAt:  revision.EditedAt,
		Note:      revision.EditNote,
		Title:     revision.Title,
		Tags:      copyTags(revision.Tags),
		Body:      revision.Body,
		TitleDiff: DiffTexts(previous.Title, revision.Title),
		TagsDiff:  DiffTexts(strings.Join(previous.Tags, " "), strings.Join(revision.Tags, " ")),
		BodyDiff:  DiffTexts(previous.Body, revision.Body),
	}
}
