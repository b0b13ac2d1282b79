package reading

import (
	"context"
	"math"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

// sitemapSpan is how many ids one part of the sitemap covers. Parts are ranges
// of ids so that none has to be counted out.
const sitemapSpan = 20_000

// Totals returns the site's counts.
func (s *Service) Totals(ctx context.Context) (ports.Totals, error) { return s.db.Census.Totals(ctx) }

// SitemapParts lists the parts of the sitemap that hold anything.
func (s *Service) SitemapParts(ctx context.Context) ([]int, error) {
	var parts []int
	for from := domain.ID(0); ; {
		next, err := s.db.Census.Landmarks(ctx, from, math.MaxInt64, 1)
		if err != nil || len(next) == 0 {
			return parts, err
		}
		part := next[0].ID / sitemapSpan
		parts, from = append(parts, int(part)), (part+1)*sitemapSpan
	}
}

// Sitemap lists the topics in one part of the sitemap.
func (s *Service) Sitemap(ctx context.Context, part int) ([]ports.Landmark, error) {
	first := domain.ID(part) * sitemapSpan
	return s.db.Census.Landmarks(ctx, first, first+sitemapSpan-1, sitemapSpan)
}
