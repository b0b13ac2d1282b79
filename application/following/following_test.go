package following_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/wenji-forum/wenji/adapters/memory"
	"github.com/wenji-forum/wenji/application/following"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/testenv"
)

// feed reads a whole feed in small pages.
func feed(a *App, s *following.Service, reader domain.Actor) (items []string) {
	for page := ports.First(4); ; {
		list := Must(s.Feed(a.Ctx, reader, page))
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

// model works a feed out from every post and follow there is.
func model(a *App, reader domain.Actor, members []domain.Actor) (items []string) {
	db := a.Store.Read()
	follows := func(subject social.Subject, target domain.ID) bool {
		return Err(db.Follows.Find(a.Ctx, reader.ID, subject, target)) == nil
	}
	followsTag := func(name string) bool { return follows(social.Tag, Must(db.Tags.Get(a.Ctx, name)).ID) }
	texts := map[ranking.Rank]string{}
	for _, p := range Must(db.Census.Posts(a.Ctx, 0, 10_000)) {
		reaches := follows(social.Member, p.AuthorID) || follows(social.Topic, p.ParentID) || slices.ContainsFunc(p.Tags, followsTag)
		if reaches && p.AuthorID != reader.ID && Err(content.Find(a.Ctx, db.Posts, domain.Actor{}, p.ID)) == nil {
			texts[ranking.Rank{Score: p.CreatedAt.UnixMicro(), ID: p.ID}] = fmt.Sprint(p.Kind, " ", p.ID)
		}
	}
	for _, m := range members {
		for _, f := range Must(db.Feeds.Following(a.Ctx, m.ID, social.Member, ports.First(100))).Items {
			if follows(social.Member, m.ID) {
				texts[ranking.Rank{Score: f.CreatedAt.UnixMicro(), ID: -f.ID}] = fmt.Sprint("m", m.ID, " follows m", f.TargetID)
			}
		}
	}
	for _, rank := range slices.SortedFunc(maps.Keys(texts), ranking.Rank.Compare) {
		items = append(items, texts[rank])
	}
	return items
}

func TestPushAndPullGiveTheSameFeed(t *testing.T) {
	Each(t, func(a *App) {
		random := rand.New(rand.NewPCG(7, 8))
		var members []domain.Actor
		for i := range 6 {
			members = append(members, a.Member(fmt.Sprint("m", i+1), domain.Member))
		}
		// To this one every member is popular, so it pulls everything.
		pulling := following.New(a.Store, a.Guarding, memory.NewBoards(a.Now), a.Reading, following.Push{Crowd: -1, Timeline: SmallPush.Timeline}, a.Now)
		pushing, longest := a, 0
		for step := range 400 {
			by, post, on := members[random.IntN(len(members))], domain.ID(1+random.IntN(step/3+1)), random.IntN(3) > 0
			tags := []string{"a", "b", "c"}[random.IntN(3):]
			draft := content.Draft{Title: "A title", Body: "text", Tags: tags[:1+random.IntN(len(tags))]}
			// Few members follow many, so that some stay quiet and some become popular.
			fan := members[min(random.IntN(len(members)), random.IntN(3))]
			acts := []func() error{
				func() error { return Err(a.Writing.Publish(a.Ctx, by, content.Question, draft, "")) },
				func() error { return Err(a.Writing.Publish(a.Ctx, by, content.Article, draft, "")) },
				func() error { return Err(a.Writing.Answer(a.Ctx, by, post, "text", "")) },
				func() error { return Err(a.Writing.Answer(a.Ctx, by, 1+post%5, "text", "")) },
				func() error { return a.Following.FollowMember(a.Ctx, fan, fmt.Sprint("m", by.ID), on) },
				func() error { return a.Following.FollowTopic(a.Ctx, fan, 1+post%5, on) },
				func() error { return a.Following.FollowTag(a.Ctx, fan, tags[0], !on) },
				func() error { return a.Writing.Edit(a.Ctx, asStaff(by), post, 1, draft, "") },
				func() error { return a.Writing.Remove(a.Ctx, asStaff(by), post) },
				func() error { return a.Writing.Restore(a.Ctx, asStaff(by), post) },
			}
			if err := acts[random.IntN(len(acts))](); len(domain.Refusals(err)) == 0 {
				a.NoError(err)
			}
			a.Wait(time.Duration(random.IntN(2)) * time.Millisecond) // so that many acts share a time
			if step%90 == 89 {
				pushing = a.Forgetful()
			}
			reader := members[random.IntN(3)]
			Must(pushing.Following.Feed(a.Ctx, reader, ports.First(1))) // which builds a timeline while pushes are on their way
			if step%8 == 0 {
				pushing.Deliver("timelines")
				want := model(a, reader, members)
				a.Equal(want, feed(a, pushing.Following, reader), "pushed, at step %d", step)
				a.Equal(want, feed(a, pulling, reader), "pulled, at step %d", step)
				longest = max(longest, len(want))
			}
		}
		a.Greater(longest, 5*SmallPush.Timeline.Size)
	})
}

func asStaff(by domain.Actor) domain.Actor { return domain.Actor{ID: by.ID, Role: domain.Moderator} }

// counting counts the pulls of quiet members' acts.
type counting struct {
	ports.Store
	ports.Feeds
	pulls int
}

func (c *counting) Read() ports.Tx {
	db := c.Store.Read()
	db.Feeds = c
	return db
}

func (c *counting) Pull(ctx context.Context, member domain.ID, channel ports.Channel, crowd int, after ranking.Rank, limit int) ([]ranking.Rank, error) {
	if channel == ports.QuietMembers {
		c.pulls++
	}
	return c.Feeds.Pull(ctx, member, channel, crowd, after, limit)
}

func TestAnActiveReadersFirstPageIsPushed(t *testing.T) {
	Each(t, func(a *App) {
		ann, bob := a.Member("ann", domain.Member), a.Member("bob", domain.Member)
		store := &counting{Store: a.Store, Feeds: a.Store.Read().Feeds}
		s := following.New(store, a.Guarding, a.Boards, a.Reading, SmallPush, a.Now)
		a.NoError(s.FollowMember(a.Ctx, ann, "bob", true))
		a.Empty(feed(a, s, ann))
		for range 10 {
			id := a.Ask(bob, "A title")
			a.Deliver("timelines")
			a.Equal(id, Must(s.Feed(a.Ctx, ann, ports.First(4))).Items[0].PostID)
		}
		a.Equal(1, store.pulls)
		a.Len(feed(a, s, ann), 10)
		a.Greater(store.pulls, 1, "deep pages are pulled")
	})
}

func TestAPushLostInAnOutageIsNotMissedAfterIt(t *testing.T) {
	t.Parallel()
	cable := testenv.Connect(t, testenv.Redis(t))
	a := Open(t, testenv.Shape{Redis: cable.URL})
	ann, bob := a.Member("ann", domain.Member), a.Member("bob", domain.Member)
	a.NoError(a.Following.FollowMember(a.Ctx, ann, "bob", true))
	a.Empty(feed(a, a.Following, ann))
	cable.Cut(true)
	a.Ask(bob, "A title")
	a.Deliver("timelines")
	a.Len(feed(a, a.Following, ann), 1)
	cable.Cut(false)
	a.NoError(a.Link.Check(a.Ctx))
	a.Len(feed(a, a.Following, ann), 1)
}

func TestFollowersAreCountedOnce(t *testing.T) {
	Each(t, func(a *App) {
		pair, names := []domain.Actor{a.Member("ann", domain.Member), a.Member("bob", domain.Member)}, []string{"bob", "ann"}
		a.ErrorIs(a.Following.FollowMember(a.Ctx, pair[0], "ann", true), social.ErrOneself)
		a.NoError(errors.Join(Together(20, func(i int) error { return a.Following.FollowMember(a.Ctx, pair[i%2], names[i%2], true) })...))
		a.NoError(a.Following.FollowMember(a.Ctx, pair[1], "ann", false))

		a.Equal(&reading.Circle{Followers: 1, Followed: true}, Must(a.Reading.Profile(a.Ctx, pair[0], "bob")).Circle)
		a.Equal("ann", Must(a.Reading.Followers(a.Ctx, "bob", ports.First(10))).Items[0].Name)
		a.Equal("bob", Must(a.Reading.Following(a.Ctx, "ann", ports.First(10))).Items[0].Name)
		a.Empty(Must(a.Reading.Following(a.Ctx, "bob", ports.First(10))).Items)
		a.ErrorIs(social.Circle{Follows: social.MaxFollows}.Admit(social.Follow{}), social.ErrTooManyFollows)
	})
}
