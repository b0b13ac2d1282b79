package queries

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

// tagCacheBytes is the capacity of the cache of popular tags.
const tagCacheBytes = 1 << 20

// popularTagsKey identifies an audience's most used tags in their cache.
type popularTagsKey struct {
	audience domain.Audience
	// spacesVersion changes when a topic is moved, even if this node misses the invalidation.
	spacesVersion int64
}

func estimateTagsBytes(_ popularTagsKey, tags ports.List[Tag]) int {
	const tagOverheadBytes = 100
	bytes := 0
	for _, tag := range tags.Items {
		bytes += tagOverheadBytes + len(tag.Name) + len(tag.Excerpt)
	}
	return bytes
}

// listPopularTags returns the most used tags, for a sidebar. On a site with spaces that means adding up the counts in
// each space, so the result is cached, and may be a minute old.
func (s *Service) listPopularTags(ctx context.Context, audience domain.Audience) (ports.List[Tag], error) {
	spaces := s.settings.AccessPolicy().Spaces
	key := popularTagsKey{audience: audience.WithoutUnpublished(), spacesVersion: spaces.Version}
	load := func(ctx context.Context) (ports.List[Tag], error) {
		const anyPrefix = ""
		return s.listTags(ctx, key.audience, anyPrefix, ports.FirstPage(sidebarTagCount))
	}
	if !spaces.HasSpaces() {
		return load(ctx)
	}
	return s.tagCache.GetStatistic(ctx, key, load)
}
