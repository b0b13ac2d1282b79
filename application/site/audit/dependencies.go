package audit

import (
	"context"

	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
)

// ContentQueries loads the members and posts that the audit log names.
// The content module provides it. A method that takes a viewer returns the error of [domain.AccessPolicy.CheckRead]
// if they may not read the site.
type ContentQueries interface {
	// AudienceOf returns what the viewer may see.
	AudienceOf(viewer domain.Actor) (domain.Audience, error)
	// LoadMembersAndPosts loads members and published posts by ID. It leaves out those that it does not find.
	LoadMembersAndPosts(
		ctx context.Context, viewer domain.Actor, memberIDs, postIDs []domain.ID,
	) (queries.MembersAndPostsByID, error)
	// LoadPostsInAnyState loads posts by ID, including the held and removed posts that the viewer may see.
	LoadPostsInAnyState(
		ctx context.Context, viewer domain.Actor, ids []domain.ID,
	) (map[domain.ID]queries.PostSummary, error)
}
