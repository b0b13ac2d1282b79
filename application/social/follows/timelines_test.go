package follows_test

import (
	"context"
	"fmt"
	"testing"

	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/application/social/follows"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/testenv"
)

// smallPage is smaller than a timeline of [SmallPushPolicy], so the first page of a feed comes from the cache.
const smallPage = 4

// readFeed reads a whole feed in small pages. It returns each item as "kind id" or as "name follows name".
func readFeed(a *App, service *follows.FeedService, viewer domain.Actor) []string {
	var items []string
	page := ports.FirstPage(smallPage)
	for {
		list := Must(service.List(a.Ctx, viewer, page))
		for _, item := range list.Items {
			if item.Member != nil {
				items = append(items, item.Actor.Name+" follows "+item.Member.Name)
			} else {
				items = append(items, fmt.Sprint(item.Kind, " ", item.PostID))
			}
		}
		if list.Next == nil {
			return items
		}
		page = Must(ports.ParsePage(*list.Next, page.Limit))
	}
}

// countingFeeds counts the database reads of the source that timelines cache.
type countingFeeds struct {
	socialapp.FeedQueries
	pulls int
}

func (c *countingFeeds) ListEntries(
	ctx context.Context,
	reader socialapp.FeedReader,
	source socialapp.FeedSource,
	maxFollowers int,
	after socialapp.FeedEntry,
	limit int,
) ([]socialapp.FeedEntry, error) {
	if source == socialapp.FeedFromOrdinaryMembers {
		c.pulls++
	}
	return c.FeedQueries.ListEntries(ctx, reader, source, maxFollowers, after, limit)
}

func TestAnActiveMembersFirstPageComesFromTheirTimeline(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := a.Member("ann", domain.RoleMember)
		bob := a.Member("bob", domain.RoleMember)
		store := a.Stores.SocialStore()
		counter := &countingFeeds{FeedQueries: store.Read.Feeds}
		store.Read.Feeds = counter
		service := follows.NewFeedService(store, a.Boards, a.Queries, SmallPushPolicy)
		a.NoError(a.Follows.FollowMember(a.Ctx, ann, "bob"))
		a.Empty(readFeed(a, service, ann))

		for range 10 {
			question := a.Ask(bob, "A title")
			a.Deliver("timelines")
			a.Equal(question, Must(service.List(a.Ctx, ann, ports.FirstPage(smallPage))).Items[0].PostID)
		}
		a.Equal(1, counter.pulls, "only building the timeline should read the database")

		a.Len(readFeed(a, service, ann), 10)
		a.Greater(counter.pulls, 1, "the pages past the timeline should be pulled")
	})
}

func TestAPostThatIsNotPushedDuringAnOutageIsStillInTheFeed(t *testing.T) {
	t.Parallel()
	proxy := testenv.NewProxy(t, testenv.Redis(t))
	a := Open(t, testenv.Deployment{Redis: proxy.URL})
	ann := a.Member("ann", domain.RoleMember)
	bob := a.Member("bob", domain.RoleMember)
	a.NoError(a.Follows.FollowMember(a.Ctx, ann, "bob"))
	a.Empty(readFeed(a, a.Feed, ann))

	proxy.Disconnect()
	a.Ask(bob, "A title")
	a.Deliver("timelines")
	a.Len(readFeed(a, a.Feed, ann), 1)

	proxy.Reconnect()
	a.NoError(a.RedisClient.CheckHealthAndSyncGeneration(a.Ctx))
	a.Len(readFeed(a, a.Feed, ann), 1)
}
