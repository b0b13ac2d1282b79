// Package queries has the use cases that read content, and the views that the pages and the API share.
//
// A view holds only what its viewer may see. Each use case makes a bounded number of queries, however much it shows.
//
// Unless its comment says otherwise, anybody who may read the site may call a use case. For a signed-out visitor to a
// private site, it returns the error of [domain.AccessPolicy.CheckRead].
package queries

import (
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// prefixField is the input that narrows a list of tags or members to the names that start with it.
var prefixField = domain.TextField{Name: "q", Max: 100}

// Service has the use cases that read topics, posts, comments, tags and profiles.
type Service struct {
	read     contentapp.Reader
	renderer content.MarkdownRenderer
	settings contentapp.Settings
	urls     contentapp.URLs
	now      domain.Clock

	threadCache   *cache.Cache[threadKey, threadData]
	answererCache *cache.Cache[answerersKey, []contentapp.AnswererTotals]
	tagCache      *cache.Cache[popularTagsKey, tagCounts]
}

// New returns a service with empty caches.
func New(
	read contentapp.Reader,
	invalidations *cache.InvalidationTracker,
	renderer content.MarkdownRenderer,
	settings contentapp.Settings,
	urls contentapp.URLs,
	now domain.Clock,
) *Service {
	return &Service{
		read:          read,
		renderer:      renderer,
		settings:      settings,
		urls:          urls,
		now:           now,
		threadCache:   cache.New(invalidations, now, threadCacheBytes, estimateThreadBytes),
		answererCache: cache.New(invalidations, now, answererCacheBytes, estimateAnswerersBytes),
		tagCache:      cache.New(invalidations, now, tagCacheBytes, estimateTagCountsBytes),
	}
}

// AudienceOf returns what the viewer may see, or the error of [domain.AccessPolicy.CheckRead] if they may see nothing.
func (s *Service) AudienceOf(viewer domain.Actor) (domain.Audience, error) {
	return s.settings.AccessPolicy().Audience(viewer)
}

// ModeratorAudienceOf is like [Service.AudienceOf], for a viewer who must be on the staff or a moderator of some space.
// Others get the error of [domain.Actor.ForbidUnless].
func (s *Service) ModeratorAudienceOf(viewer domain.Actor) (domain.Audience, error) {
	policy := s.settings.AccessPolicy()
	if err := viewer.ForbidUnless(policy.ModeratesAnything(viewer)); err != nil {
		return domain.Audience{}, err
	}
	return policy.Audience(viewer)
}

// ExcerptFromHTML returns the start of rendered HTML as plain text, at the length that lists show. It reads nothing,
// and so checks no permission.
func (s *Service) ExcerptFromHTML(html string) string {
	return content.ExcerptFromHTML(html, s.renderer)
}

// mapSlice converts each item of a slice. The result is never nil, so that it is [] in JSON.
func mapSlice[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
