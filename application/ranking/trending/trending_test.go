package trending_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/wenji-forum/wenji/adapters/memory"
	"github.com/wenji-forum/wenji/application/ranking/trending"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// noParent is the parent of a comment that is not a reply.
const noParent domain.ID = 0

// hotTopics delivers the due events, and reads a whole hot list in pages of one topic.
func hotTopics(a *App, period ranking.Period) (ids []domain.ID) {
	a.Deliver("hot")
	for page := ports.FirstPage(1); ; {
		list := Must(a.Trending.ListHotTopics(a.Ctx, domain.Actor{}, period, page))
		for _, topic := range list.Items {
			ids = append(ids, topic.ID)
		}
		if list.Next == nil {
			return ids
		}
		page = Must(ports.ParsePage(*list.Next, 1))
	}
}

func TestEachVisitorsViewCountsOnceInFiveHours(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := a.Member("ann", domain.RoleMember)
		id := a.Ask(ann, "A title")
		// viewAndCount has three visitors and a crawler view the topic repeatedly, and returns its count of views.
		// Ann counts as one visitor, although her address changes.
		viewAndCount := func() int {
			a.NoError(errors.Join(RunConcurrently(20, func(i int) error {
				visitors := []ranking.PageViewer{
					{Address: "192.0.2.1"},
					{Address: "192.0.2.2"},
					{MemberID: ann.ID, Address: fmt.Sprint("192.0.2.", i)},
					{Address: "192.0.2.3", UserAgent: "Googlebot/2.1"},
				}
				return a.Trending.RecordView(a.Ctx, id, visitors[i%len(visitors)])
			})...))
			a.NoError(a.Trending.FlushViewsAsSystem(a.Ctx))
			return a.Thread(ann, id).Views
		}
		a.Equal(3, viewAndCount())
		a.AdvanceClock(5*time.Hour - time.Second)
		a.Equal(3, viewAndCount())
		a.AdvanceClock(time.Second)
		a.Equal(6, viewAndCount())
	})
}

func TestAViewIsBufferedAndSurvivesAFailedFlush(t *testing.T) {
	a := New(t)
	ann := a.Member("ann", domain.RoleMember)
	id := a.Ask(ann, "A title")
	failure := errors.New("disk full")
	store := a.Stores.RankingStore()
	store.UnitOfWork = BeforeCommit(store.UnitOfWork, func() error { return failure })
	service := trending.New(store, a.Boards, memory.NewViewDeduper(), a.Queries, a.Site, a.Now)
	a.NoError(service.RecordView(a.Ctx, id, ranking.PageViewer{}))
	a.ErrorIs(service.FlushViewsAsSystem(a.Ctx), failure)
	failure = nil
	a.NoError(service.FlushViewsAsSystem(a.Ctx))
	a.NoError(service.FlushViewsAsSystem(a.Ctx))
	a.Equal(1, a.Thread(ann, id).Views)
}

func TestHotListsRankTopicsByTheHeatOfTheirPeriod(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := a.Member("ann", domain.RoleMember)
		bob := a.Member("bob", domain.RoleMember)
		answered := a.Ask(ann, "One")
		voted := a.Ask(ann, "Two")
		commented := a.Ask(ann, "Three")
		viewed := a.Ask(ann, "Four")
		downvoted := a.Ask(ann, "Five")
		a.Empty(hotTopics(a, ranking.Daily))
		answer := a.Answer(bob, answered, "text")
		votes := []social.Vote{social.VoteUp, social.VoteNone, social.VoteUp, social.VoteDown, social.VoteUp}
		for _, vote := range votes {
			Must(a.Reactions.Vote(a.Ctx, bob, voted, vote))
		}
		Must(a.Reactions.Vote(a.Ctx, bob, downvoted, social.VoteDown))
		comment := a.Comment(bob, commented, noParent, "text")
		a.NoError(a.Trending.RecordView(a.Ctx, viewed, ranking.PageViewer{}))
		a.NoError(a.Trending.FlushViewsAsSystem(a.Ctx))
		// An answer gives more heat than a vote, a vote more than a comment, and a comment more than a view.
		sundaysList := []domain.ID{answered, voted, commented, viewed}
		a.Equal(sundaysList, hotTopics(a, ranking.Daily))
		a = a.WithEmptyCaches()
		a.Equal(sundaysList, hotTopics(a, ranking.Daily))

		a.AdvanceClock(8*time.Hour - time.Second) // to just before midnight in Shanghai
		a.Equal(sundaysList, hotTopics(a, ranking.Weekly))
		a.AdvanceClock(time.Second)
		a.Comment(bob, viewed, noParent, "text")
		a.Equal([]domain.ID{viewed}, hotTopics(a, ranking.Daily))
		a.Equal([]domain.ID{viewed}, hotTopics(a, ranking.Weekly))
		a.Equal([]domain.ID{answered, voted, viewed, commented}, hotTopics(a, ranking.Rolling))

		a.NoError(a.Posts.Remove(a.Ctx, bob, answer))
		a.NoError(a.Posts.Remove(a.Ctx, ann, voted))
		a.NoError(a.Trending.DeleteOldHeatAsSystem(a.Ctx))
		a.Equal([]domain.ID{viewed, commented}, hotTopics(a, ranking.Rolling))
		rebuilt := hotTopics(a.WithEmptyCaches(), ranking.Rolling)
		a.Equal([]domain.ID{viewed, commented}, rebuilt, "heat that a list still covers is not deleted")
		a.NoError(a.Posts.RemoveComment(a.Ctx, bob, comment))
		a.Equal([]domain.ID{viewed}, hotTopics(a, ranking.Rolling))

		a.AdvanceClock(7 * 24 * time.Hour)
		a.NoError(a.Trending.DeleteOldHeatAsSystem(a.Ctx))
		always := ranking.DayRange{First: "2000", Last: "3000"}
		audience := domain.PublishedAudience()
		a.Empty(Must(a.Stores.RankingStore().Read.Heat.Hottest(a.Ctx, audience, always, 10)), "all heat is deleted")
	})
}

func TestAnUndoneActionTakesItsHeatBackFromItsOwnDay(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := a.Member("ann", domain.RoleMember)
		bob := a.Member("bob", domain.RoleMember)
		downvoted := a.Ask(ann, "One")
		upvoted := a.Ask(ann, "Two")
		withRemovedAnswer := a.Ask(ann, "Three")
		Must(a.Reactions.Vote(a.Ctx, bob, downvoted, social.VoteDown))
		Must(a.Reactions.Vote(a.Ctx, bob, upvoted, social.VoteUp))
		a.AdvanceClock(24 * time.Hour)
		Must(a.Reactions.Vote(a.Ctx, bob, downvoted, social.VoteNone))
		Must(a.Reactions.Vote(a.Ctx, bob, upvoted, social.VoteNone))
		a.Comment(bob, upvoted, noParent, "text")
		answer := a.Answer(bob, withRemovedAnswer, "text")
		a.Comment(ann, answer, noParent, "text")
		Must(a.Reactions.Vote(a.Ctx, ann, answer, social.VoteUp))
		a.NoError(a.Posts.Remove(a.Ctx, bob, answer))
		a.Equal([]domain.ID{upvoted}, hotTopics(a, ranking.Daily))
		a.NoError(a.Posts.Restore(a.Ctx, bob, answer))
		a.Equal([]domain.ID{withRemovedAnswer, upvoted}, hotTopics(a, ranking.Daily))
	})
}
