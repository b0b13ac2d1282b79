package queries

import (
	"context"
	"slices"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// How many items the sidebar of a list of topics shows.
const (
	sidebarTagCount     = 15
	sidebarArticleCount = 5
)

// TopicListWithSidebar is a page of topics, together with its sidebar.
type TopicListWithSidebar struct {
	Query contentapp.TopicQuery
	// Topics starts with the pinned topics, if it is the first page of one kind or one space, sorted by time.
	Topics ports.List[PostSummary]
	// Totals do not count the tags.
	Totals contentapp.SiteTotals
	// PopularTags are the names of the most used tags.
	PopularTags []string
	// Articles are the newest articles. Only a list of questions has them.
	Articles ports.List[PostSummary]
	// TopAnswerers are set only on the first page of a tag's list.
	TopAnswerers []TopAnswerer
}

// GetTopicListWithSidebar returns a page of topics with its sidebar, or the errors of [Service.ListTopics]. The result
// is the same for all viewers with the same [domain.Audience.WithoutUnpublished], so a caller may cache it for them.
func (s *Service) GetTopicListWithSidebar(
	ctx context.Context, viewer domain.Actor, query contentapp.TopicQuery, page ports.Page,
) (TopicListWithSidebar, error) {
	topics, err := s.ListTopics(ctx, viewer, query, page)
	if err != nil {
		return TopicListWithSidebar{}, err
	}
	if startsWithPinned(query, page) {
		pinned, err := s.ListPinnedTopics(ctx, viewer, query)
		if err != nil {
			return TopicListWithSidebar{}, err
		}
		topics.Items = putPinnedFirst(pinned, topics.Items)
	}

	listing := TopicListWithSidebar{Query: query, Topics: topics}
	if err := s.fillSidebar(ctx, viewer, page, &listing); err != nil {
		return TopicListWithSidebar{}, err
	}
	return listing, nil
}

// fillSidebar loads the parts of a listing that go beside its topics.
func (s *Service) fillSidebar(
	ctx context.Context, viewer domain.Actor, page ports.Page, listing *TopicListWithSidebar,
) error {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return err
	}
	listing.Totals, err = s.loadTotalsWithoutTags(ctx, audience)
	if err != nil {
		return err
	}
	listing.PopularTags, err = s.listPopularTags(ctx, audience)
	if err != nil {
		return err
	}

	if listing.Query.Tag != "" && page.After == nil {
		listing.TopAnswerers, err = s.ListTopAnswerers(ctx, viewer, listing.Query.Tag)
		if err != nil {
			return err
		}
	}
	if listing.Query.Kind == content.Question && !s.settings.AccessPolicy().ArticlesDisabled {
		newestArticles := contentapp.TopicQuery{Kind: content.Article, MutedSpaces: listing.Query.MutedSpaces}
		listing.Articles, err = s.ListTopics(ctx, viewer, newestArticles, ports.FirstPage(sidebarArticleCount))
		if err != nil {
			return err
		}
	}
	return nil
}

// startsWithPinned reports whether a page of topics shows the pinned topics above the others.
func startsWithPinned(query contentapp.TopicQuery, page ports.Page) bool {
	isDefaultSort := query.Sort == ""
	isSortedByTime := isDefaultSort || query.Sort == contentapp.SortNewest || query.Sort == contentapp.SortActive
	isFirstPage := page.After == nil
	isOfOneKindOrSpace := query.Kind != "" || query.SpaceID != domain.NoSpace
	return isOfOneKindOrSpace && isSortedByTime && isFirstPage
}

// putPinnedFirst returns the pinned topics, and then the other topics without repeats. It modifies the slice topics.
func putPinnedFirst(pinned, topics []PostSummary) []PostSummary {
	isPinned := func(topic PostSummary) bool {
		return slices.ContainsFunc(pinned, func(other PostSummary) bool { return other.ID == topic.ID })
	}
	return slices.Concat(pinned, slices.DeleteFunc(topics, isPinned))
}
