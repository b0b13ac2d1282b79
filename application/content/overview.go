package contentapp

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// SiteTotals counts the site's members, its tags, and the published content of its published topics.
type SiteTotals struct {
	Questions int `json:"questions"`
	Articles  int `json:"articles"`
	Answers   int `json:"answers"`
	Comments  int `json:"comments"`
	Users     int `json:"users"`
	Tags      int `json:"tags"`
}

// SitemapEntry is what the sitemap says about one topic.
type SitemapEntry struct {
	ID       domain.ID
	Kind     content.PostKind
	Title    string
	ActiveAt time.Time
}

// TotalsAndSitemapQueries reads the site's content as a whole.
type TotalsAndSitemapQueries interface {
	// Totals counts what the site's lists show to the audience, apart from tags.
	Totals(ctx context.Context, audience domain.Audience) (SiteTotals, error)
	// CountTags counts the tags that [PostAndTagListQueries.ListTags] lists for the audience.
	CountTags(ctx context.Context, audience domain.Audience) (int, error)
	// CountTopicsBySpace counts the published topics in each space that the audience may see.
	CountTopicsBySpace(ctx context.Context, audience domain.Audience) (map[domain.ID]int, error)
	// StoredTotals counts all spaces, all tags and permanently suspended members too. It is for commands.
	StoredTotals(ctx context.Context) (SiteTotals, error)
	// SitemapEntries returns the topics that the audience may see and whose IDs are from first to last, inclusive.
	// They are in the order of their IDs.
	SitemapEntries(ctx context.Context, audience domain.Audience, first, last domain.ID) ([]SitemapEntry, error)
	// ListTopicIDRanges divides all IDs into ranges of the given length, so that range n starts at the ID n*length. It
	// returns, in order, the numbers of the ranges that have a topic which the audience may see.
	ListTopicIDRanges(ctx context.Context, audience domain.Audience, length int) ([]int, error)
}
