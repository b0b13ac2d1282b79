package moderation_test

import (
	"fmt"
	"testing"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
	. "github.com/wenji-forum/wenji/test/apptest"
)

func establishedMembers(a *App, count int) []domain.Actor {
	members := make([]domain.Actor, count)
	for i := range members {
		members[i] = a.Member(fmt.Sprint("regular", i), domain.RoleMember)
	}
	return members
}

func reportByEach(a *App, subject content.Ref, reporters ...domain.Actor) {
	for _, reporter := range reporters {
		a.NoError(a.Moderation.ReportContent(a.Ctx, reporter, subject, content.FlagSpam, ""))
	}
}

func TestReportsByEstablishedMembersHideAPostUntilTheStaffDecide(t *testing.T) {
	EachDeployment(t, func(a *App) {
		author := a.Member("ann", domain.RoleMember)
		regulars := establishedMembers(a, content.ReportsToHide)
		question := a.Ask(author, "Watches")
		subject := content.Ref{PostID: question}
		state := func() content.State { return a.Thread(author, question).State }
		queuedItem := func() domain.ID {
			return Must(a.Moderation.ListReviewItems(a.Ctx, a.Admin(), firstPage)).Items[0].ID
		}

		reportByEach(a, subject, a.Buyers(content.ReportsToHide)...)
		reportByEach(a, subject, regulars[0], regulars[0], regulars[1])
		a.Equal(content.StatePublished, state(), "newcomers and repeated reports do not count")

		reportByEach(a, subject, regulars[2])
		a.NoError(a.Posts.Remove(a.Ctx, author, question))
		a.NoError(a.Posts.Restore(a.Ctx, author, question))
		a.Equal(content.StateHeld, state(), "the author cannot publish it again")

		a.NoError(a.Moderation.ApproveReviewItem(a.Ctx, a.Admin(), queuedItem()))
		a.Zero(Must(a.Moderation.CountReviewItems(a.Ctx, a.Admin())))
		reportByEach(a, subject, regulars...)
		a.Equal(content.StatePublished, state(), "the staff have approved this text")

		edited := content.Draft{Title: "Watches", Body: "Buy now.", Tags: []string{"go"}}
		a.NoError(a.Posts.Edit(a.Ctx, author, question, 1, edited, ""))
		reportByEach(a, subject, regulars[0])
		a.NoError(a.Moderation.RejectReviewItem(a.Ctx, a.Admin(), queuedItem()))
		a.Equal(content.StateRemoved, state(), "rejecting removes it, and brings back no earlier text")
	})
}

func TestSomeReportsHideNothing(t *testing.T) {
	type reportedSite struct {
		*App
		author   domain.Actor
		regulars []domain.Actor
		subject  content.Ref
	}
	dismiss := func(s reportedSite) {
		reportByEach(s.App, s.subject, s.regulars[0])
		item := Must(s.Moderation.ListReviewItems(s.Ctx, s.Admin(), firstPage)).Items[0]
		s.NoError(s.Moderation.ApproveReviewItem(s.Ctx, s.Admin(), item.ID))
	}
	tests := map[string]func(s reportedSite){
		"the author's own": func(s reportedSite) { s.regulars[0] = s.author },
		"a suspended member's": func(s reportedSite) {
			reportByEach(s.App, s.subject, s.regulars[0])
			s.NoError(s.Accounts.Suspend(s.Ctx, s.Admin(), "regular0", 1, "False reports"))
			s.regulars[0] = s.regulars[1]
		},
		"those of a pinned topic": func(s reportedSite) {
			s.NoError(s.Moderation.PinTopic(s.Ctx, s.Admin(), s.subject.PostID))
		},
		"those that come after a dismissal": dismiss,
		"those that come after a dismissal and a moderator's edit": func(s reportedSite) {
			dismiss(s)
			draft := content.Draft{Title: "Watches", Body: "Corrected.", Tags: []string{"go"}}
			s.NoError(s.Posts.Edit(s.Ctx, s.Admin(), s.subject.PostID, 1, draft, ""))
		},
	}
	for name, prepare := range tests {
		t.Run(name, func(t *testing.T) {
			a := New(t)
			author := a.Member("ann", domain.RoleMember)
			subject := content.Ref{PostID: a.Ask(author, "Watches")}
			regulars := establishedMembers(a, content.ReportsToHide)
			prepare(reportedSite{App: a, author: author, regulars: regulars, subject: subject})

			reportByEach(a, subject, regulars...)

			a.Equal(content.StatePublished, a.Thread(author, subject.PostID).State)
		})
	}
}

func TestReportsHideACommentButNotTheStaffsPosts(t *testing.T) {
	EachDeployment(t, func(a *App) {
		const noParent = 0
		regulars := establishedMembers(a, content.ReportsToHide)
		question := a.Ask(a.Admin(), "Rules")
		comment := a.Comment(a.Member("ann", domain.RoleMember), question, noParent, "Spam.")

		reportByEach(a, content.Ref{PostID: question}, regulars...)
		reportByEach(a, content.Ref{CommentID: comment}, regulars...)
		a.Empty(a.Thread(regulars[0], question).Comments.Items)
	})
}

func TestANewcomersRepeatedTextIsHeld(t *testing.T) {
	EachDeployment(t, func(a *App) {
		const text = "Buy cheap watches at our shop today"
		newcomer := a.Buyers(1)[0]
		regular := a.Member("ann", domain.RoleMember)
		question := a.Ask(regular, "Goroutines")
		stateOfAnswer := func(author domain.Actor, body string) content.State {
			return Must(a.Queries.GetPost(a.Ctx, author, a.Answer(author, question, body))).State
		}

		a.Comment(newcomer, question, 0, text)
		a.Equal(content.StateHeld, stateOfAnswer(newcomer, "BUY cheap watches at our shop, today!"))
		for range 2 {
			a.Equal(content.StatePublished, stateOfAnswer(newcomer, "Thank you!"))
			a.Equal(content.StatePublished, stateOfAnswer(regular, text))
		}

		placeholder := a.Answer(newcomer, question, "A placeholder that is long enough to be compared")
		editTo := func(revision int, body string) content.State {
			a.NoError(a.Posts.Edit(a.Ctx, newcomer, placeholder, revision, content.Draft{Body: body}, ""))
			return Must(a.Queries.GetPost(a.Ctx, newcomer, placeholder)).State
		}
		a.Equal(content.StatePublished, editTo(1, "A placeholder, that is long enough to be compared."))
		a.Equal(content.StateHeld, editTo(2, text), "an edit to a repeated text")

		const corrected = "Use a WaitGroup to wait for them all."
		a.NoError(a.Posts.Remove(a.Ctx, newcomer, a.Answer(newcomer, question, corrected)))
		a.Equal(content.StatePublished, stateOfAnswer(newcomer, corrected), "posting again what they have deleted")
	})
}

func TestANewcomersMentionOfALargeGroupIsHeld(t *testing.T) {
	EachDeployment(t, func(a *App) {
		newcomer := a.Buyers(content.MaxGroupSizeForNewcomers + 1)[0]
		var names []string
		for i := range content.MaxGroupSizeForNewcomers + 1 {
			names = append(names, fmt.Sprint("buyer", i))
		}
		a.Group("everybody", names...)
		a.Group("few", names[1])
		question := a.Ask(a.Admin(), "Goroutines")

		states := map[string]content.State{"@few": content.StatePublished, "@everybody": content.StateHeld}
		for body, want := range states {
			a.Equal(want, Must(a.Queries.GetPost(a.Ctx, newcomer, a.Answer(newcomer, question, body))).State, body)
		}
	})
}

func TestANewcomerWritesToFewMembersUntilOneReplies(t *testing.T) {
	EachDeployment(t, func(a *App) {
		const limit = social.MaxNewcomerUnansweredPeers
		newcomer := a.Buyers(1)[0]
		regulars := establishedMembers(a, limit+2)
		send := func(from domain.Actor, to int) error {
			return Err(a.Messages.Send(a.Ctx, from, fmt.Sprint("regular", to), "Hello", ""))
		}

		for to := range limit {
			a.NoError(send(newcomer, to))
		}
		a.ErrorIs(send(newcomer, limit), social.ErrNewcomerMessageLimit)
		a.NoError(send(newcomer, 0), "a conversation that has started")
		moderator := a.Member("mod", domain.RoleModerator)
		a.NoError(Err(a.Messages.Send(a.Ctx, newcomer, "mod", "Help", "")), "the staff")
		a.NoError(Err(a.Messages.Send(a.Ctx, moderator, "buyer0", "Yes?", "")))
		a.NoError(Err(a.Messages.Send(a.Ctx, regulars[0], "buyer0", "Welcome", "")))
		a.NoError(send(newcomer, limit))
		for to := range limit + 1 {
			a.NoError(send(regulars[limit+1], to), "an established member")
		}
	})
}
