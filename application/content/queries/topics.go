package queries

import (
	"cmp"
	"context"
	"fmt"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// ListTopics lists the published topics that the query selects. The query's tag need not be normalized, and may be a
// former name. It returns [domain.ErrInvalidChoice] for an unknown order, and [domain.ErrNotFound] for articles
// while they are switched off.
func (s *Service) ListTopics(
	ctx context.Context, viewer domain.Actor, query contentapp.TopicQuery, page ports.Page,
) (ports.List[PostSummary], error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return ports.List[PostSummary]{}, err
	}
	if !query.Kind.VisibleTo(audience) {
		return ports.List[PostSummary]{}, domain.ErrNotFound
	}
	query.Sort = cmp.Or(query.Sort, contentapp.SortNewest)
	if err := domain.CheckOneOf("sort", query.Sort, contentapp.TopicSorts()); err != nil {
		return ports.List[PostSummary]{}, err
	}
	query.Tag, err = s.findCurrentTagName(ctx, query.Tag)
	if err != nil {
		return ports.List[PostSummary]{}, err
	}

	topics, err := s.read.Lists.ListTopics(ctx, audience.WithoutUnpublished(), query, page)
	if err != nil {
		return ports.List[PostSummary]{}, fmt.Errorf("list topics: %w", err)
	}
	return s.summarisePage(ctx, audience.WithoutUnpublished(), topics)
}

// findCurrentTagName normalizes a tag's name, and follows a rename. An empty or unknown name is only normalized.
func (s *Service) findCurrentTagName(ctx context.Context, typed string) (string, error) {
	name := content.NormalizeTag(typed)
	if name == "" {
		return "", nil
	}
	currentNames, err := s.read.Tags.CurrentNames(ctx, content.Tags{name})
	if err != nil {
		return "", fmt.Errorf("find the tag's current name: %w", err)
	}
	return cmp.Or(currentNames[name], name), nil
}

// ListPinnedTopics returns the published topics of the query's kind and spaces that are pinned, most recently pinned
// first.
func (s *Service) ListPinnedTopics(
	ctx context.Context, viewer domain.Actor, query contentapp.TopicQuery,
) ([]PostSummary, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return nil, err
	}
	topics, err := s.read.Lists.ListPinnedTopics(ctx, audience.WithoutUnpublished(), query)
	if err != nil {
		return nil, fmt.Errorf("list pinned topics: %w", err)
	}
	if len(topics) == 0 {
		return []PostSummary{}, nil
	}
	return s.SummarisePosts(ctx, audience.WithoutUnpublished(), topics)
}

// ListRemovedPosts lists the removed posts that the viewer moderates, most recently removed first. It returns the
// errors of [Service.ModeratorAudienceOf].
func (s *Service) ListRemovedPosts(
	ctx context.Context, viewer domain.Actor, page ports.Page,
) (ports.List[PostSummary], error) {
	audience, err := s.ModeratorAudienceOf(viewer)
	if err != nil {
		return ports.List[PostSummary]{}, err
	}

	posts, err := s.read.Lists.ListRemovedPosts(ctx, audience, page)
	if err != nil {
		return ports.List[PostSummary]{}, fmt.Errorf("list removed posts: %w", err)
	}
	return s.summarisePage(ctx, audience, posts)
}
