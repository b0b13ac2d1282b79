package queries

import (
	"context"
	"fmt"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
)

// idsPerSitemapPart is how many post IDs one part of the sitemap covers.
//
// A part is a range of IDs, so finding its start needs no counting. It is small enough to cost about as much as an
// ordinary page. It therefore needs no cache. Frequent writes, or requests for many different URLs, would make a cache
// useless anyway.
const idsPerSitemapPart = 2000

// GetSiteTotals counts the members, and the content and tags that the viewer may see.
func (s *Service) GetSiteTotals(ctx context.Context, viewer domain.Actor) (contentapp.SiteTotals, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return contentapp.SiteTotals{}, err
	}
	totals, err := s.loadTotalsWithoutTags(ctx, audience)
	if err != nil {
		return contentapp.SiteTotals{}, err
	}
	totals.Tags, err = s.read.Overview.CountTags(ctx, audience.WithoutUnpublished())
	if err != nil {
		return contentapp.SiteTotals{}, fmt.Errorf("count tags: %w", err)
	}
	return totals, nil
}

func (s *Service) loadTotalsWithoutTags(ctx context.Context, audience domain.Audience) (contentapp.SiteTotals, error) {
	totals, err := s.read.Overview.Totals(ctx, audience)
	if err != nil {
		return contentapp.SiteTotals{}, fmt.Errorf("load totals: %w", err)
	}
	if !audience.CanSeeArticles() {
		totals.Articles = 0
	}
	return totals, nil
}

// ListSitemapParts returns, in order, the numbers of the sitemap's parts that have a published topic.
func (s *Service) ListSitemapParts(ctx context.Context, viewer domain.Actor) ([]int, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return nil, err
	}
	parts, err := s.read.Overview.ListTopicIDRanges(ctx, audience.WithoutUnpublished(), idsPerSitemapPart)
	if err != nil {
		return nil, fmt.Errorf("list sitemap parts: %w", err)
	}
	return parts, nil
}

// ListSitemapEntries returns the published topics in one part of the sitemap. An unknown part has no topics.
func (s *Service) ListSitemapEntries(
	ctx context.Context, viewer domain.Actor, part int,
) ([]contentapp.SitemapEntry, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return nil, err
	}

	first := domain.ID(part) * idsPerSitemapPart
	last := first + idsPerSitemapPart - 1
	entries, err := s.read.Overview.SitemapEntries(ctx, audience.WithoutUnpublished(), first, last)
	if err != nil {
		return nil, fmt.Errorf("list sitemap entries: %w", err)
	}
	return entries, nil
}
