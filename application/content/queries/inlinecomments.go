package queries

import (
	"context"
	"fmt"
	"maps"
	"slices"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// Inline comments are those that a topic's page shows under each post. All viewers share the published ones, through
// the cache. They are loaded again for the few viewers who may see a held or removed comment on that post.

// inlineCommentBytes limits the text of the comments under one post on its topic's page.
const inlineCommentBytes = 64 << 10

// These pages do not depend on the other posts of the topic, so that [Service.LocateComment] can tell whether the
// topic's page shows a comment.
var (
	inlineCommentPage = ports.Page{Limit: contentapp.MaxInlineComments, MaxBytes: inlineCommentBytes}
	// inlinePageWithHidden has room for as many hidden comments again, so that they take no published comment's place.
	inlinePageWithHidden = ports.Page{Limit: 2 * contentapp.MaxInlineComments, MaxBytes: inlineCommentBytes}
)

// addHiddenComments returns the data with the inline comments that the audience sees. It makes no query unless those
// include a held or removed comment, and does not change the data that it is given.
func (s *Service) addHiddenComments(ctx context.Context, audience domain.Audience, data postData) (postData, error) {
	var postIDs []domain.ID
	for _, post := range data.posts {
		isVisibleAuthor := func(author domain.ID) bool { return audience.CanSeeUnpublishedBy(author, post.SpaceID) }
		if slices.ContainsFunc(data.hiddenCommentAuthors[post.ID], isVisibleAuthor) {
			postIDs = append(postIDs, post.ID)
		}
	}
	if len(postIDs) == 0 {
		return data, nil
	}

	pages, err := s.read.Threads.ListComments(ctx, audience, postIDs, inlinePageWithHidden)
	if err != nil {
		return postData{}, fmt.Errorf("list comments with the hidden ones: %w", err)
	}
	data.comments = maps.Clone(data.comments)
	for id, page := range pages {
		data.comments[id] = cutAtInlineLimit(page)
	}
	data.shared, err = s.loadSharedContext(ctx, data.posts, data.collectComments())
	if err != nil {
		return postData{}, err
	}
	return data, nil
}

// cutAtInlineLimit ends a page before the first published comment beyond [contentapp.MaxInlineComments].
func cutAtInlineLimit(page ports.List[content.Comment]) ports.List[content.Comment] {
	publishedCount := 0
	for i, comment := range page.Items {
		if comment.IsPublished() {
			publishedCount++
		}
		if publishedCount > contentapp.MaxInlineComments {
			return ports.NewList(page.Items, i, contentapp.CommentCursor)
		}
	}
	return page
}
