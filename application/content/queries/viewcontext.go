package queries

import (
	"context"
	"fmt"
	"slices"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/linktitles"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Posts and comments become views in two steps. The functions in this file load all that the views of a page need, with
// one query for each kind of data. The functions in viewbuilding.go then build the views, and make no query.

// sharedContext is the data for building views that is the same for every viewer, and so can be cached.
type sharedContext struct {
	urls    contentapp.URLs
	authors map[domain.ID]identity.User
	spaces  content.SpaceDirectory
	// sources is empty unless some of the content is imported.
	sources importSources
}

// viewContext is the data for building the views of whole posts and comments for one viewer.
type viewContext struct {
	sharedContext
	audience    domain.Audience
	permissions content.PermissionPolicy
	// state has the viewer's reactions and reputation. It is zero for a signed-out visitor.
	state      contentapp.ViewerState
	linkTitles content.LinkTitles
}

// prepareHTML turns the stored HTML of a post or a comment into the HTML that the viewer is sent.
func (c *viewContext) prepareHTML(stored string) string {
	return c.urls.RewriteLinksInHTML(c.linkTitles.ShowIn(stored))
}

func (s *Service) newSharedContext(authors map[domain.ID]identity.User) sharedContext {
	return sharedContext{urls: s.urls, authors: authors, spaces: s.settings.Spaces()}
}

// loadAuthors returns a context that has these members but no import sources, which is enough for summaries. It
// modifies the slice ids.
func (s *Service) loadAuthors(ctx context.Context, ids []domain.ID) (sharedContext, error) {
	slices.Sort(ids)
	authors, err := s.read.Users.GetSummaries(ctx, slices.Compact(ids))
	if err != nil {
		return sharedContext{}, fmt.Errorf("load authors: %w", err)
	}
	return s.newSharedContext(authors), nil
}

// loadSharedContext loads the authors and the import sources of these posts and comments.
func (s *Service) loadSharedContext(
	ctx context.Context, posts []content.Post, comments []content.Comment,
) (sharedContext, error) {
	var memberIDs []domain.ID
	for _, post := range posts {
		memberIDs = append(memberIDs, post.AuthorID)
	}
	for _, comment := range comments {
		memberIDs = append(memberIDs, comment.AuthorID, comment.AddresseeID)
	}
	shared, err := s.loadAuthors(ctx, memberIDs)
	if err != nil {
		return sharedContext{}, err
	}

	hasImportedPost := slices.ContainsFunc(posts, content.Post.IsImported)
	hasImportedComment := slices.ContainsFunc(comments, content.Comment.IsImported)
	if !hasImportedPost && !hasImportedComment {
		return shared, nil
	}
	shared.sources, err = s.loadImportSources(ctx)
	if err != nil {
		return sharedContext{}, err
	}
	return shared, nil
}

// loadViewContext adds to a shared context the viewer's privileges, their reactions to these posts and comments, and
// the titles of the posts that those link to. For a signed-out visitor, only the titles cost a query.
func (s *Service) loadViewContext(
	ctx context.Context, shared sharedContext, viewer domain.Actor, audience domain.Audience,
	posts []content.Post, comments []content.Comment,
) (viewContext, error) {
	linkTitles, err := linktitles.Load(ctx, s.read.Lists, s.urls, audience, collectHTML(posts, comments)...)
	if err != nil {
		return viewContext{}, fmt.Errorf("load link titles: %w", err)
	}
	access := s.settings.AccessPolicy()
	viewCtx := viewContext{
		sharedContext: shared,
		audience:      audience,
		permissions:   content.PermissionPolicy{Viewer: viewer, Access: access},
		linkTitles:    linkTitles,
	}
	if !viewer.IsSignedIn() {
		return viewCtx, nil
	}

	commentIDs := mapSlice(comments, func(c content.Comment) domain.ID { return c.ID })
	state, err := s.read.Threads.ViewerState(ctx, viewer.ID, collectPostIDs(posts), commentIDs)
	if err != nil {
		return viewContext{}, fmt.Errorf("load the viewer's reactions: %w", err)
	}
	viewCtx.state = state
	viewCtx.permissions.Viewer = access.GrantPrivileges(viewer, state.Reputation)
	return viewCtx, nil
}

func collectHTML(posts []content.Post, comments []content.Comment) []string {
	texts := make([]string, 0, len(posts)+len(comments))
	for _, post := range posts {
		texts = append(texts, post.BodyHTML)
	}
	for _, comment := range comments {
		texts = append(texts, comment.BodyHTML)
	}
	return texts
}

func collectPostIDs(posts []content.Post) []domain.ID {
	return mapSlice(posts, func(p content.Post) domain.ID { return p.ID })
}
