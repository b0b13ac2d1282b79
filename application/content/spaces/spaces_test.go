package spaces_test

import (
	"fmt"
	"testing"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/application/content/spaces"
	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/application/sales/drops"
	"github.com/wenji-forum/wenji/application/sales/purchase"
	"github.com/wenji-forum/wenji/application/social/follows"
	"github.com/wenji-forum/wenji/application/social/notifications"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

const (
	noFormKey = ""
	noParent  = 0
	noSpace   = ""
)

var firstPage = ports.FirstPage(ports.DefaultPageLimit)

// newTeamSpace adds the space "hr", which only the group "people" reads. Of the two members, ann is in that group.
func newTeamSpace(a *App) (ann, bob domain.Actor) {
	ann = a.Member("ann", domain.RoleMember)
	bob = a.Member("bob", domain.RoleMember)
	a.Group("people", "ann")
	a.Space(spaces.SpaceSettings{Slug: "hr", Readers: []string{"people"}})
	return a.WithCurrentGroups(ann), bob
}

func homeList(a *App, viewer domain.Actor) []domain.ID {
	query := Must(a.Queries.SelectSpaces(a.Ctx, viewer, contentapp.TopicQuery{Kind: content.Question}, noSpace))
	list := Must(a.Queries.ListTopics(a.Ctx, viewer, query, firstPage))
	return ports.MapList(list, func(post queries.PostSummary) domain.ID { return post.ID }).Items
}

func inbox(a *App, member domain.Actor) []string {
	list := Must(a.Notifications.List(a.Ctx, member, firstPage))
	return ports.MapList(list, func(n notifications.Notification) string { return fmt.Sprint(n.Kind, n.PostID) }).Items
}

func requireConsistent(a *App) {
	for _, result := range Must(a.Stores.SiteStore().Read.Consistency.RunChecks(a.Ctx)) {
		a.Empty(result.FailedIDs, result.Description)
	}
}

func TestAMoveTakesTheWholeThreadAndItsCounts(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann, bob := newTeamSpace(a)
		question := a.AskIn(bob, noSpace, "Salaries", "pay")
		answer := a.Answer(bob, question, "An answer.")
		comment := a.Comment(bob, answer, noParent, "A comment.")

		a.NoError(a.Moderation.MoveTopic(a.Ctx, a.Admin(), question, "HR"))
		requireConsistent(a)
		a.ErrorIs(Err(a.Queries.GetPost(a.Ctx, bob, answer)), domain.ErrNotFound, "the author's own answer")
		a.ErrorIs(Err(a.Queries.GetComment(a.Ctx, bob, comment)), domain.ErrNotFound, "the author's own comment")
		a.ErrorIs(a.Posts.Remove(a.Ctx, bob, question), domain.ErrNotFound)
		a.Equal(contentapp.SiteTotals{Users: 3}, Must(a.Queries.GetSiteTotals(a.Ctx, bob)))
		inside := contentapp.SiteTotals{Questions: 1, Answers: 1, Comments: 1, Users: 3, Tags: 2}
		a.Equal(inside, Must(a.Queries.GetSiteTotals(a.Ctx, ann)))

		a.NoError(a.Moderation.MoveTopic(a.Ctx, a.Admin(), question, noSpace))
		requireConsistent(a)
		a.Equal(inside, Must(a.Queries.GetSiteTotals(a.Ctx, bob)))
	})
}

func TestDeletingAGroupOrASpaceNeverWidensAccess(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann, bob := newTeamSpace(a)
		a.Space(spaces.SpaceSettings{Slug: "help"})
		secret := a.AskIn(ann, "hr", "Salaries")
		open := a.AskIn(ann, "help", "Printers")

		a.NoError(a.Groups.Delete(a.Ctx, a.Admin(), "people"))
		a.Group("people", "bob")
		a.Equal([]domain.ID{open}, homeList(a, a.WithCurrentGroups(bob)), "a new group with the same name")
		rename := func(settings *spaces.SpaceSettings) { settings.Name = "People" }
		a.True(Must(a.Spaces.Edit(a.Ctx, a.Admin(), "hr", "", rename)))
		a.True(Must(a.Spaces.Get(a.Ctx, a.Admin(), "hr")).Restricted, "an edit after the last reader has gone")

		a.NoError(a.Spaces.Delete(a.Ctx, a.Admin(), "hr"))
		a.NoError(a.Spaces.Delete(a.Ctx, a.Admin(), "help"))
		a.Space(spaces.SpaceSettings{Slug: "hr"})
		a.Equal([]domain.ID{open}, homeList(a, ann), "a new space with the same slug")
		a.Equal([]domain.ID{open, secret}, homeList(a, a.Admin()))
		a.Nil(a.Thread(bob, open).Space)
		requireConsistent(a)
	})
}

func TestAnEditFromAnOldFormDoesNotUndoARestriction(t *testing.T) {
	EachDeployment(t, func(a *App) {
		a.Space(spaces.SpaceSettings{Slug: "help"})
		shown := Must(a.Spaces.Get(a.Ctx, a.Admin(), "help"))
		submit := func(change func(*spaces.SpaceSettings)) error {
			version := shown.FormFields().Version()
			return Err(a.Spaces.Edit(a.Ctx, a.Admin(), "help", version, func(s *spaces.SpaceSettings) {
				*s = shown
				change(s)
			}))
		}

		a.NoError(submit(func(s *spaces.SpaceSettings) { s.Restricted = true }))
		a.NoError(submit(func(s *spaces.SpaceSettings) { s.Name = "Help desk" }))
		a.True(Must(a.Spaces.Get(a.Ctx, a.Admin(), "help")).Restricted)
		a.ErrorIs(submit(func(s *spaces.SpaceSettings) { s.Name = "Support" }), edit.ErrConflict)
		a.ErrorIs(submit(func(s *spaces.SpaceSettings) { s.Readers = []string{"nobody"} }), content.ErrUnknownGroup)
	})
}

func TestOnlyPostersAddTopicsAndAnswersButAllReadersComment(t *testing.T) {
	EachDeployment(t, func(a *App) {
		bob := a.Member("bob", domain.RoleMember)
		a.Space(spaces.SpaceSettings{Slug: "news", PostingRestricted: true})
		question := a.AskIn(a.Admin(), "news", "Any questions?")

		draft := content.Draft{Title: "Mine", Body: "Text.", Tags: []string{"go"}, Space: "news"}
		a.ErrorIs(Err(a.Posts.CreateTopic(a.Ctx, bob, content.Article, draft, noFormKey)), domain.ErrCannotPostInSpace)
		a.ErrorIs(Err(a.Posts.CreateAnswer(a.Ctx, bob, question, "Text.", noFormKey)), domain.ErrCannotPostInSpace)
		a.Comment(bob, question, noParent, "A comment.")
		can := a.Thread(bob, question).Can
		a.True(can.Comment && can.Vote && !can.Answer, "the page offers %+v", can)
	})
}

func TestASpacesModeratorHasPowersThereAlone(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := a.Member("ann", domain.RoleMember)
		bob := a.Member("bob", domain.RoleMember)
		a.Space(spaces.SpaceSettings{Slug: "help", Moderators: []string{"ann"}})
		inside := a.AskIn(bob, "help", "Printers")
		outside := a.Ask(bob, "Lunch")
		for _, post := range []domain.ID{outside, inside} {
			a.NoError(a.Moderation.ReportContent(a.Ctx, a.Admin(), content.Ref{PostID: post}, content.FlagSpam, ""))
		}

		queue := Must(a.Moderation.ListReviewItems(a.Ctx, ann, firstPage)).Items
		a.Len(queue, 1)
		a.Equal(inside, queue[0].PostID)
		otherItem := Must(a.Moderation.ListReviewItems(a.Ctx, a.Admin(), firstPage)).Items[0].ID
		a.ErrorIs(a.Moderation.RemoveReviewedContent(a.Ctx, ann, otherItem), content.ErrStaleFlag)
		a.ErrorIs(a.Moderation.LockTopic(a.Ctx, ann, outside), domain.ErrForbidden)
		a.ErrorIs(a.Moderation.MoveTopic(a.Ctx, ann, inside, noSpace), domain.ErrForbidden)

		a.NoError(a.Moderation.CloseQuestion(a.Ctx, ann, inside, content.CloseOffTopic, 0))
		a.NoError(a.Moderation.RemoveReviewedContent(a.Ctx, ann, queue[0].ID))
		a.ErrorIs(a.Posts.Restore(a.Ctx, bob, inside), domain.ErrForbidden)
		a.Len(Must(a.Queries.ListRemovedPosts(a.Ctx, ann, firstPage)).Items, 1)
		a.NoError(a.Posts.Restore(a.Ctx, ann, inside))
	})
}

func TestWatchingNotifiesAndMutingHides(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann, bob := newTeamSpace(a)
		a.ErrorIs(a.Follows.WatchSpace(a.Ctx, bob, "hr"), domain.ErrNotFound)
		a.NoError(a.Follows.WatchSpace(a.Ctx, ann, "hr"))
		a.NoError(a.Follows.FollowTag(a.Ctx, ann, Must(a.Queries.GetPost(a.Ctx, ann, a.Ask(ann, "Mine"))).Tags[0]))
		feed := func() []domain.ID {
			list := Must(a.Feed.List(a.Ctx, ann, firstPage))
			return ports.MapList(list, func(item follows.FeedItem) domain.ID { return item.PostID }).Items
		}

		question := a.AskIn(a.Admin(), "hr", "Holidays")
		a.Deliver("notifications")
		a.Equal([]string{fmt.Sprint("watched", question)}, inbox(a, ann))
		a.Equal([]domain.ID{question}, feed())

		a.NoError(a.Follows.MuteSpace(a.Ctx, ann, "hr"))
		a.AskIn(a.Admin(), "hr", "More holidays")
		a.Deliver("notifications")
		a.Len(inbox(a, ann), 1)
		a.Empty(feed())
		a.NotContains(homeList(a, ann), question)
	})
}

func TestAMentionedGroupIsNotifiedOnceAndOnlyIfItMayRead(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann, bob := newTeamSpace(a)
		a.Group("全员", "ann", "bob")
		a.NoError(a.Follows.WatchSpace(a.Ctx, ann, "hr"))
		mention := func(slug string) domain.ID {
			draft := content.Draft{Title: "Hello", Body: "请@全员看一下, @people", Tags: []string{"go"}, Space: slug}
			id := Must(a.Posts.CreateTopic(a.Ctx, a.Admin(), content.Question, draft, noFormKey))
			a.Deliver("notifications", "fanout")
			return id
		}

		secret := mention("hr")
		a.Len(inbox(a, ann), 1)
		a.NoError(a.Moderation.MoveTopic(a.Ctx, a.Admin(), secret, noSpace))
		a.Empty(inbox(a, bob), "nothing was stored for an outsider")

		open := mention(noSpace)
		a.Equal([]string{fmt.Sprint("mention", open)}, inbox(a, bob))
	})
}

func TestTheSidebarAddsUpTheTagsOfTheSpacesThatAViewerReads(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann, bob := newTeamSpace(a)
		a.Space(spaces.SpaceSettings{Slug: "open"})
		a.AskIn(ann, noSpace, "First", "leave")
		a.AskIn(ann, "open", "Second", "rust")
		for range 2 {
			a.AskIn(ann, "hr", "Secret", "leave", "pay")
		}
		popularTags := func(viewer domain.Actor) []string {
			query := contentapp.TopicQuery{Kind: content.Question}
			return Must(a.Queries.GetTopicListWithSidebar(a.Ctx, viewer, query, firstPage)).PopularTags
		}

		a.Equal([]string{"go", "leave", "pay", "rust"}, popularTags(ann))
		a.Equal([]string{"go", "leave", "pay", "rust"}, popularTags(a.Admin()))
		a.Equal([]string{"go", "leave", "rust"}, popularTags(bob))
	})
}

func TestListsStayFullWhenMostTopicsAreHidden(t *testing.T) {
	EachDeployment(t, func(a *App) {
		const pageLength, hiddenPerVisible = 2, 35
		ann, bob := newTeamSpace(a)
		a.NoError(a.Follows.FollowMember(a.Ctx, bob, "ann"))
		for range pageLength {
			a.Ask(ann, "Open")
			for range hiddenPerVisible {
				a.AskIn(ann, "hr", "Secret")
			}
		}

		page := ports.FirstPage(pageLength)
		topics := Must(a.Queries.ListTopics(a.Ctx, bob, contentapp.TopicQuery{Tag: "go"}, page))
		a.Len(topics.Items, pageLength)
		a.Nil(topics.Next, "a cursor would show that there is more")
		feed := Must(a.Feed.List(a.Ctx, bob, page))
		a.Len(feed.Items, pageLength)
		a.Nil(feed.Next)
	})
}

func TestADropCanBeLimitedToAGroup(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann, bob := newTeamSpace(a)
		drop := a.Drop(drops.Draft{Stock: 5, Group: "People"})
		askForPass := func(member domain.Actor) error {
			return Err(a.Purchase.IssuePass(a.Ctx, member, drop, purchase.PassRequest{}))
		}
		a.NoError(askForPass(ann))
		a.ErrorIs(askForPass(bob), sales.ErrNotInGroup)

		a.NoError(a.Groups.Delete(a.Ctx, a.Admin(), "people"))
		a.ErrorIs(askForPass(ann), sales.ErrNotInGroup)
		draft := Must(a.Drops.GetDashboard(a.Ctx, a.Admin(), drop)).Draft
		a.ErrorIs(a.Drops.Edit(a.Ctx, a.Admin(), drop, draft), content.ErrUnknownGroup, "saving the form unchanged")
	})
}
