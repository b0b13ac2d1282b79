package contentapp

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// MemberActivityQueries reads the lists on a member's profile. The posts that it returns have no Body and no BodyHTML.
// For a member who does not exist, each list is empty.
type MemberActivityQueries interface {
	// ListPosts lists the author's posts that the audience may see, newest first.
	ListPosts(
		ctx context.Context, audience domain.Audience, author domain.ID, page ports.Page,
	) (ports.List[content.Post], error)
	// ListPostsOfKind is like ListPosts, but lists only questions, only articles or only answers.
	ListPostsOfKind(
		ctx context.Context, audience domain.Audience, author domain.ID, kind content.PostKind, page ports.Page,
	) (ports.List[content.Post], error)
	// ListComments lists the author's comments that the audience may see, newest first. Their text counts towards the
	// page's byte limit.
	ListComments(
		ctx context.Context, audience domain.Audience, author domain.ID, page ports.Page,
	) (ports.List[content.Comment], error)
	// ListBookmarks lists the member's bookmarked posts that the audience may see, most recently bookmarked first. The
	// caller checks that the viewer is that member.
	ListBookmarks(
		ctx context.Context, audience domain.Audience, member domain.ID, page ports.Page,
	) (ports.List[content.Post], error)
	// ListHeldPosts lists the author's posts that wait for a review and that the audience may see, newest first.
	ListHeldPosts(
		ctx context.Context, audience domain.Audience, author domain.ID, page ports.Page,
	) (ports.List[content.Post], error)

	// ListRemovedPosts lists the author's removed posts that the audience may see, most recently removed first.
	ListRemovedPosts(
		ctx context.Context, audience domain.Audience, author domain.ID, page ports.Page,
	) (ports.List[content.Post], error)
}

// OwnContentQueries lists what the audience's own viewer has written, in the spaces that they may read. Unlike
// [MemberActivityQueries], it includes answers and comments that are under a held or removed post.
type OwnContentQueries interface {
	// ListAnswers lists the viewer's published answers, newest first, without their bodies.
	ListAnswers(ctx context.Context, audience domain.Audience, page ports.Page) (ports.List[content.Post], error)

	// ListComments lists the viewer's comments in any state, newest first. Their text counts towards the page's byte
	// limit.
	ListComments(ctx context.Context, audience domain.Audience, page ports.Page) (ports.List[content.Comment], error)
}

// RecentTextQueries reads what a member has just written, to recognise a repetition. It checks no permission.
type RecentTextQueries interface {
	// ListOfSimilarSize returns the Markdown of those of an author's latest [content.RecentTextCount] posts and
	// comments that have from half to twice this many bytes. It leaves out what the author has removed themselves.
	ListOfSimilarSize(ctx context.Context, author domain.ID, bytes int) ([]string, error)
}
