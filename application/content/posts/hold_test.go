package posts_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/wenji-forum/wenji/application/content/queries"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/wordfilter"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// threeLinks has more links to other sites than a newcomer may post without a review.
const threeLinks = "https://a.example https://b.example https://c.example"

// replyCounts is what an asker can see of the answers and comments under their question.
type replyCounts struct {
	notifications int
	answers       int
	comments      int
	siteAnswers   int
}

func countReplies(a *App, asker domain.Actor, question domain.ID) replyCounts {
	a.Deliver("notifications")
	thread := a.Thread(asker, question)
	return replyCounts{
		notifications: len(Must(a.Notifications.List(a.Ctx, asker, ports.FirstPage(ports.DefaultPageLimit))).Items),
		answers:       thread.AnswerCount,
		comments:      thread.CommentCount,
		siteAnswers:   Must(a.Queries.GetSiteTotals(a.Ctx, visitor)).Answers,
	}
}

func TestHeldContentCountsAndNotifiesOnlyWhileItIsApproved(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := a.Member("ann", domain.RoleMember)
		bob := a.Member("bob", domain.RoleMember)
		moderator := a.Member("mod", domain.RoleModerator)
		question := a.Ask(ann, "A title")
		a.AddFilterWords(wordfilter.Review, "doubtful")
		answer := a.Answer(bob, question, "doubtful @ann")
		a.Comment(bob, question, noParent, "doubtful")

		// The author cannot get the answer published by removing, restoring or editing it.
		a.NoError(a.Posts.Remove(a.Ctx, bob, answer))
		a.Len(reviewItems(a), 1)
		a.NoError(a.Posts.Restore(a.Ctx, bob, answer))
		a.NoError(a.Posts.Restore(a.Ctx, bob, answer), "restoring again must not publish the held answer")
		beforeEdit := reviewItems(a)[0]
		a.NoError(a.Posts.Edit(a.Ctx, bob, answer, firstRevision, content.Draft{Body: "unread @ann"}, noNote))
		a.ErrorIs(a.Moderation.ApproveReviewItem(a.Ctx, moderator, beforeEdit.ID), content.ErrStaleFlag)
		a.Equal(replyCounts{}, countReplies(a, ann, question))

		// An approval publishes the content. The time of the approval becomes the answer's creation time.
		a.AdvanceClock(time.Hour)
		for _, item := range reviewItems(a) {
			a.NoError(a.Moderation.ApproveReviewItem(a.Ctx, moderator, item.ID))
			a.ErrorIs(a.Moderation.RejectReviewItem(a.Ctx, moderator, item.ID), content.ErrStaleFlag)
		}
		bothApproved := replyCounts{notifications: 2, answers: 1, comments: 1, siteAnswers: 1}
		a.Equal(bothApproved, countReplies(a, ann, question))
		a.True(a.Now().Equal(a.Thread(ann, question).Answers[0].CreatedAt))

		// A held edit hides the answer again. Its approval adds no second notification.
		doubtfulDraft := content.Draft{Body: "doubtful again @ann"}
		a.NoError(a.Posts.Edit(a.Ctx, bob, answer, secondRevision, doubtfulDraft, noNote))
		a.Equal(replyCounts{notifications: 1, comments: 1}, countReplies(a, ann, question))
		a.NoError(a.Moderation.ApproveReviewItem(a.Ctx, moderator, reviewItems(a)[0].ID))
		a.Equal(bothApproved, countReplies(a, ann, question))
		a.Equal(content.AuditApprove, Must(a.Audit.ListEntries(a.Ctx, moderator, ports.FirstPage(1))).Items[0].Action)
	})
}

func TestANewcomersLinksAreHeldUntilTheyHaveEarnedTrust(t *testing.T) {
	a := New(t)
	newcomer := Must(register(a, "new", "a@example.com"))
	addedByAdmin := a.Member("added", domain.RoleMember)
	a.True(isPublished(a, publishQuestion(a, addedByAdmin, threeLinks)), "a member whom an admin adds is trusted")

	a.False(isPublished(a, publishQuestion(a, newcomer, threeLinks)))
	edited := publishQuestion(a, newcomer, "text")
	a.NoError(a.Posts.Edit(a.Ctx, newcomer, edited, firstRevision, newDraft(threeLinks), noNote))
	a.False(isPublished(a, edited))

	// Links to this site do not count, but pictures from other sites do.
	mostlyOwnLinks := "https://a.example [b](/b) " + strings.Repeat(a.Site.URL("/q/1 "), 3)
	for i := range content.MinPostsForTrust {
		a.True(isPublished(a, publishQuestion(a, newcomer, fmt.Sprint(mostlyOwnLinks, i))))
	}
	a.False(isPublished(a, publishQuestion(a, newcomer, strings.Repeat("![](https://a.example/a.png)", 3))))
	a.ErrorIs(Err(a.Posts.PrepareProfileAbout(a.Ctx, newcomer, threeLinks)), content.ErrTooManyLinks)

	a.AdvanceClock(content.NewcomerPeriod)
	a.True(isPublished(a, publishQuestion(a, newcomer, threeLinks)))
}

func TestTheSettingsDecideWhosePostsAreHeld(t *testing.T) {
	a := New(t)
	established := Must(register(a, "established", "a@example.com"))
	for range content.MinPostsForTrust {
		publishQuestion(a, established, "text")
	}
	a.AdvanceClock(content.NewcomerPeriod)
	newcomer := Must(register(a, "new", "b@example.com"))
	isHeld := func(author domain.Actor, body string) bool { return !isPublished(a, publishQuestion(a, author, body)) }

	a.UpdateSettings(func(settings *siteapp.Settings) { settings.HoldNewcomers = true })
	a.False(isHeld(established, "text"))
	a.True(isHeld(newcomer, "text"))

	const noReputationNeeded = 0
	a.UpdateSettings(func(settings *siteapp.Settings) { settings.Privileges.PostLinks = noReputationNeeded })
	a.True(isHeld(newcomer, "text"), "the privilege to post links does not lift the hold on newcomers")
	a.UpdateSettings(func(settings *siteapp.Settings) { settings.HoldNewcomers = false })
	a.False(isHeld(newcomer, threeLinks), "without that hold, the privilege allows links")

	a.UpdateSettings(func(settings *siteapp.Settings) { settings.ApproveAll = true })
	a.True(isHeld(established, "text"))
	a.False(isHeld(a.Member("mod", domain.RoleModerator), "text"))
}

func TestTextThatWasNeverApprovedStaysOutOfTheHistory(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := a.Member("ann", domain.RoleMember)
		moderator := a.Member("mod", domain.RoleModerator)
		a.AddFilterWords(wordfilter.Review, "doubtful")
		question := publishQuestion(a, ann, "doubtful")
		history := func(viewer domain.Actor) []string {
			revisions := Must(a.Queries.ListRevisions(a.Ctx, viewer, question, ports.FirstPage(ports.DefaultPageLimit)))
			return ports.MapList(revisions, func(revision queries.Revision) string { return revision.Body }).Items
		}

		a.NoError(a.Posts.Edit(a.Ctx, ann, question, firstRevision, newDraft("clean"), noNote))
		a.Equal(content.FlagFilteredWord, reviewItems(a)[0].Flags[0].Reason)
		a.NoError(a.Moderation.ApproveReviewItem(a.Ctx, moderator, reviewItems(a)[0].ID))
		a.Answer(moderator, question, "text")

		a.NoError(a.Posts.Edit(a.Ctx, ann, question, secondRevision, newDraft("doubtful again"), noNote))
		a.True(reviewItems(a)[0].Edit)
		a.NoError(a.Moderation.RejectReviewItem(a.Ctx, moderator, reviewItems(a)[0].ID))

		a.Equal([]string{"clean", "clean"}, history(visitor), "the rejection restores the text as a new revision")
		a.Len(history(ann), 4, "the author also sees the two revisions that were never approved")
		a.Len(a.Thread(visitor, question).Answers, 1)
	})
}

func TestAnEditOfAReportedPostMakesItsReviewItemStale(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := a.Member("ann", domain.RoleMember)
		moderator := a.Member("mod", domain.RoleModerator)
		question := a.Ask(ann, "A title")
		a.NoError(a.Moderation.ReportContent(a.Ctx, moderator, content.Ref{PostID: question}, content.FlagSpam, noNote))
		beforeEdit := reviewItems(a)[0]

		a.NoError(a.Posts.Edit(a.Ctx, ann, question, firstRevision, newDraft("unread"), noNote))

		a.ErrorIs(a.Moderation.ApproveReviewItem(a.Ctx, moderator, beforeEdit.ID), content.ErrStaleFlag)
	})
}
