package contentapp

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// TopicSort is the order of a list of topics.
type TopicSort string

const (
	// SortNewest puts the most recently created topic first. It is the default.
	SortNewest TopicSort = "newest"
	// SortActive puts the topic with the most recent activity first.
	SortActive TopicSort = "active"
	// SortUnanswered is like SortNewest, but lists only the questions that have no answer.
	SortUnanswered TopicSort = "unanswered"
	// SortScore puts the topic with the highest score first.
	SortScore TopicSort = "score"
)

// TopicSorts returns every order, starting with the default.
func TopicSorts() []TopicSort {
	return []TopicSort{SortNewest, SortActive, SortUnanswered, SortScore}
}

// TopicQuery selects and sorts topics. It must have at least one of Kind, Tag and SpaceID.
type TopicQuery struct {
	// Kind, if set, selects only questions or only articles.
	Kind content.PostKind
	// Tag, if set, selects only the topics that have the tag with this name.
	Tag string
	// SpaceID, if set, selects only the topics of that space.
	SpaceID domain.ID
	// MutedSpaces are left out. They apply only if SpaceID is not set.
	MutedSpaces domain.IDSet
	Sort        TopicSort
}

// PostAndTagListQueries reads the site's lists, each from an index. The posts that it returns have no Body and no
// BodyHTML. A list with no items is not an error.
type PostAndTagListQueries interface {
	// ListTopics lists the selected topics that the audience may see. A tag's list has only published topics, whatever
	// the audience. The caller passes the tag's current name.
	ListTopics(
		ctx context.Context, audience domain.Audience, query TopicQuery, page ports.Page,
	) (ports.List[content.Post], error)
	// ListPinnedTopics returns up to [ports.MaxPageLimit] pinned topics that the audience may see, most recently pinned
	// first. It ignores the query's tag and order.
	ListPinnedTopics(ctx context.Context, audience domain.Audience, query TopicQuery) ([]content.Post, error)
	// ListRemovedPosts lists the removed posts of the spaces that the audience moderates, most recently removed first.
	ListRemovedPosts(ctx context.Context, audience domain.Audience, page ports.Page) (ports.List[content.Post], error)
	// GetWithoutBodies returns posts in any state, by ID. It leaves out the posts that do not exist. The caller checks
	// who may see them.
	GetWithoutBodies(ctx context.Context, ids []domain.ID) (map[domain.ID]content.Post, error)
	// ListTags lists the tags whose names start with a normalized prefix in either Chinese script, most used first,
	// without their full descriptions. It lists only those that are [content.Tag.VisibleTo] the audience, and ignores
	// follows. Each PostCount counts all the topics that the audience sees, whatever their space.
	ListTags(
		ctx context.Context, audience domain.Audience, prefix string, page ports.Page,
	) (ports.List[content.Tag], error)
	// CountMostUsedTags returns, by name, the number of published topics of the most used tags in one space, which may
	// be [domain.NoSpace]. The caller has checked that the viewer may read that space.
	CountMostUsedTags(ctx context.Context, space domain.ID, limit int) (map[string]int, error)
}
