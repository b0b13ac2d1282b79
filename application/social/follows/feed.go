package follows

import (
	"context"
	"fmt"
	"slices"

	rankingapp "github.com/wenji-forum/wenji/application/ranking"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/ports"
)

// maxFeedBatches limits the work for a page whose entries are nearly all removed or blocked. Such a page has fewer
// items than its limit.
const maxFeedBatches = 10

// feedStart is the position before every entry. Its time is more than 2,000 years from now.
var feedStart = socialapp.FeedEntry{Score: 1 << 56}

// pulledSources are the sources that no timeline caches.
var pulledSources = []socialapp.FeedSource{
	socialapp.FeedFromPopularMembers,
	socialapp.FeedFromFollowedTopics,
	socialapp.FeedFromFollowedTags,
}

// allSources are the sources on a site with spaces.
var allSources = append(
	[]socialapp.FeedSource{socialapp.FeedFromOrdinaryMembers, socialapp.FeedFromWatchedSpaces}, pulledSources...)

// FeedService reads members' feeds, and keeps their cached timelines up to date.
type FeedService struct {
	read    socialapp.Reader
	boards  ranking.BoardCache
	queries FeedContentQueries
	policy  TimelinePushPolicy
}

// NewFeedService returns the service.
func NewFeedService(
	store socialapp.Store, boards ranking.BoardCache, queries FeedContentQueries, policy TimelinePushPolicy,
) *FeedService {
	return &FeedService{read: store.Read, boards: boards, queries: queries, policy: policy}
}

// List returns what is new in all that the viewer follows, newest first. It leaves out the viewer's own posts, and
// every item that would show the name or the text of a member whom they have blocked. It returns the errors of
// [domain.Actor.RequireUnsuspendedMember].
func (s *FeedService) List(ctx context.Context, viewer domain.Actor, page ports.Page) (ports.List[FeedItem], error) {
	if err := viewer.RequireUnsuspendedMember(); err != nil {
		return ports.List[FeedItem]{}, err
	}
	policy := s.read.Settings.AccessPolicy()
	audience, err := policy.Audience(viewer)
	if err != nil {
		return ports.List[FeedItem]{}, err
	}
	reader := socialapp.FeedReader{MemberID: viewer.ID, Audience: audience, SkipsMutedSpaces: policy.Spaces.HasSpaces()}

	after := feedStart
	if page.After != nil {
		after = socialapp.FeedEntry{Score: page.After.Key, ID: page.After.ID}
	}

	// One item more than the limit shows that there is a next page.
	batchSize := page.Limit + 1
	items := []FeedItem{}
	for range maxFeedBatches {
		entries, err := s.listEntries(ctx, reader, after, batchSize)
		if err != nil {
			return ports.List[FeedItem]{}, err
		}
		visible, err := s.loadVisibleItems(ctx, viewer, entries)
		if err != nil {
			return ports.List[FeedItem]{}, err
		}
		items = append(items, visible...)

		isPageFull := len(items) > page.Limit
		isEndOfFeed := len(entries) < batchSize
		if isPageFull || isEndOfFeed {
			cursorOf := func(item FeedItem) ports.Cursor { return cursorAt(item.entry) }
			return ports.NewList(items, page.Limit, cursorOf), nil
		}
		after = entries[len(entries)-1]
	}

	// The batches are used up. The page is short, and the next page goes on from the last entry that was read.
	next := cursorAt(after).Encode()
	return ports.List[FeedItem]{Items: items, Next: &next}, nil
}

func cursorAt(entry socialapp.FeedEntry) ports.Cursor {
	return rankingapp.BoardCursor(ranking.BoardEntry(entry))
}

// listEntries merges all the sources of a member's feed, and returns up to limit entries that come after a position.
func (s *FeedService) listEntries(
	ctx context.Context, reader socialapp.FeedReader, after socialapp.FeedEntry, limit int,
) ([]socialapp.FeedEntry, error) {
	var entries []socialapp.FeedEntry
	sources := pulledSources
	if s.read.Settings.AccessPolicy().Spaces.HasSpaces() {
		// A timeline does not know the spaces of its entries, so it would fill pages with what is hidden or muted.
		sources = allSources
	} else {
		var err error
		entries, err = s.readTimeline(ctx, reader, after, limit)
		if err != nil {
			return nil, err
		}
	}
	for _, source := range sources {
		pulled, err := s.pull(ctx, reader, source, after, limit)
		if err != nil {
			return nil, err
		}
		entries = append(entries, pulled...)
	}

	// A post can come from several sources.
	slices.SortFunc(entries, socialapp.FeedEntry.Compare)
	entries = slices.Compact(entries)
	return entries[:min(len(entries), limit)], nil
}

// pull reads the entries of one source from the database.
func (s *FeedService) pull(
	ctx context.Context, reader socialapp.FeedReader, source socialapp.FeedSource,
	after socialapp.FeedEntry, limit int,
) ([]socialapp.FeedEntry, error) {
	entries, err := s.read.Feeds.ListEntries(ctx, reader, source, s.policy.MaxFollowers, after, limit)
	if err != nil {
		return nil, fmt.Errorf("pull feed entries: %w", err)
	}
	return entries, nil
}
