package queries

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

const (
	// tagCacheBytes is the capacity of the cache of popular tags. It has room for those of every space.
	tagCacheBytes = 2 << 20
	// popularTagsPerSpace is how many of each space's tags compete for the sidebar.
	popularTagsPerSpace = 2 * sidebarTagCount
)

// popularTagsKey identifies a space's most used tags in their cache.
type popularTagsKey struct {
	space domain.ID
	// spacesVersion changes when a topic is moved, even if this node misses the invalidation.
	spacesVersion int64
}

// tagCounts has the number of topics of some tags, by name.
type tagCounts = map[string]int

func estimateTagCountsBytes(_ popularTagsKey, counts tagCounts) int {
	const bytesPerTag = 64
	return bytesPerTag * (1 + len(counts))
}

// listPopularTags returns the names of the most used tags, for a sidebar.
//
// For an audience that sees spaces, the order is an estimate. It adds up the most used tags of each space, which are
// cached for all audiences, and may be a minute old.
func (s *Service) listPopularTags(ctx context.Context, audience domain.Audience) ([]string, error) {
	spaces := s.settings.AccessPolicy().Spaces
	visible := spaces.VisibleTo(audience)
	if len(visible) == 0 {
		const anyPrefix = ""
		tags, err := s.listTags(ctx, audience.WithoutUnpublished(), anyPrefix, ports.FirstPage(sidebarTagCount))
		if err != nil {
			return nil, err
		}
		return ports.MapList(tags, func(tag Tag) string { return tag.Name }).Items, nil
	}

	totals := tagCounts{}
	for _, space := range append(visible, domain.NoSpace) {
		key := popularTagsKey{space: space, spacesVersion: spaces.Version}
		counts, err := s.tagCache.GetStatistic(ctx, key, func(ctx context.Context) (tagCounts, error) {
			return s.read.Lists.CountMostUsedTags(ctx, space, popularTagsPerSpace)
		})
		if err != nil {
			return nil, fmt.Errorf("count the tags in space %d: %w", space, err)
		}
		for name, count := range counts {
			totals[name] += count
		}
	}
	return mostUsedNames(totals), nil
}

func mostUsedNames(counts tagCounts) []string {
	type countedTag struct {
		name  string
		count int
	}
	tags := make([]countedTag, 0, len(counts))
	for name, count := range counts {
		tags = append(tags, countedTag{name: name, count: count})
	}
	slices.SortFunc(tags, func(a, b countedTag) int {
		if a.count != b.count {
			return cmp.Compare(b.count, a.count)
		}
		return cmp.Compare(a.name, b.name)
	})

	names := make([]string, min(len(tags), sidebarTagCount))
	for i := range names {
		names[i] = tags[i].name
	}
	return names
}
