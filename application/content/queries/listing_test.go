package queries_test

import (
	"slices"
	"testing"
	"time"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

func TestTheFirstPageHasEveryPinnedQuestionEvenPastItsLimit(t *testing.T) {
	EachDeployment(t, func(a *App) {
		moderator := a.Member("mod", domain.RoleModerator)
		var oldestFirst []domain.ID
		for range ports.DefaultPageLimit + 1 {
			oldestFirst = append(oldestFirst, a.Ask(moderator, "A title"))
			a.AdvanceClock(time.Second)
		}
		// The newest question is pinned first, so it comes last among the pinned questions. By its date it is on no
		// later page, so it would never be shown if the first page were cut at its limit.
		for _, id := range slices.Backward(oldestFirst) {
			a.NoError(a.Moderation.PinTopic(a.Ctx, moderator, id))
			a.AdvanceClock(time.Second)
		}

		query := contentapp.TopicQuery{Kind: content.Question}
		page := ports.FirstPage(ports.DefaultPageLimit)
		listing := Must(a.Queries.GetTopicListWithSidebar(a.Ctx, visitor, query, page))

		a.Equal(oldestFirst, collectSummaryIDs(listing.Topics))
		pinned := Must(a.Queries.ListPinnedTopics(a.Ctx, visitor, contentapp.TopicQuery{Kind: content.Question}))
		a.Len(pinned, len(oldestFirst))
	})
}
