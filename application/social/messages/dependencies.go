package messages

import (
	"context"

	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
)

// ContentQueries loads the members and excerpts that conversations show.
// The content module provides it. A method that takes a viewer returns the error of [domain.AccessPolicy.CheckRead]
// if they may not read the site.
type ContentQueries interface {
	// LoadMembersAndPosts loads members and published posts by ID. It leaves out those that it does not find.
	LoadMembersAndPosts(
		ctx context.Context, viewer domain.Actor, memberIDs, postIDs []domain.ID,
	) (queries.MembersAndPostsByID, error)
	// ExcerptFromHTML returns the start of rendered HTML as plain text. It reads nothing, and checks no permission.
	ExcerptFromHTML(html string) string
}

// NewcomerChecker says who is not trusted yet. The content module provides it.
type NewcomerChecker interface {
	// IsNewcomer reports whether a member has neither the reputation nor the history to be trusted. It makes queries,
	// so the caller must not be in a transaction.
	IsNewcomer(ctx context.Context, member domain.Actor) (bool, error)
}
