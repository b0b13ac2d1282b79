package moderation_test

import (
	"slices"
	"testing"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/queries"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// These name the plain arguments of the use cases.
const (
	noParent      = 0
	noOriginal    = 0
	noFormKey     = ""
	noNote        = ""
	firstRevision = 1
)

var (
	visitor   = domain.Actor{}
	firstPage = ports.FirstPage(ports.DefaultPageLimit)
)

func addMembers(a *App) (ann, bob, moderator domain.Actor) {
	ann = a.Member("ann", domain.RoleMember)
	bob = a.Member("bob", domain.RoleMember)
	moderator = a.Member("mod", domain.RoleModerator)
	return ann, bob, moderator
}

// auditActions returns the actions in the audit log, oldest first.
func auditActions(a *App) []domain.AuditAction {
	var actions []domain.AuditAction
	for _, entry := range slices.Backward(Must(a.Audit.ListEntries(a.Ctx, a.Admin(), firstPage)).Items) {
		actions = append(actions, entry.Action)
	}
	return actions
}

func TestReportsAboutTheSameContentAreOneReviewItem(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann, bob, moderator := addMembers(a)
		question := a.Ask(ann, "A title")
		comment := a.Comment(ann, question, noParent, "text")
		questionRef := content.Ref{PostID: question}
		for _, reporter := range []domain.Actor{bob, bob, moderator} {
			a.NoError(a.Moderation.ReportContent(a.Ctx, reporter, questionRef, content.FlagSpam, "a note"))
		}
		a.NoError(a.Moderation.ReportContent(a.Ctx, bob, content.Ref{CommentID: comment}, content.FlagAbuse, noNote))

		const itemsPerPage = 1
		first := Must(a.Moderation.ListReviewItems(a.Ctx, moderator, ports.FirstPage(itemsPerPage)))
		second := Must(a.Moderation.ListReviewItems(a.Ctx, moderator, Must(ports.ParsePage(*first.Next, itemsPerPage))))
		a.Len(first.Items[0].Flags, 2, "a member's second report replaces their first")
		a.False(first.Items[0].Held)
		a.Equal(comment, second.Items[0].CommentID)

		a.NoError(a.Moderation.ApproveReviewItem(a.Ctx, moderator, first.Items[0].ID))
		a.NoError(a.Moderation.RejectReviewItem(a.Ctx, moderator, second.Items[0].ID))
		a.Empty(Must(a.Moderation.ListReviewItems(a.Ctx, moderator, firstPage)).Items)
		a.Empty(a.Thread(bob, question).Comments.Items)
		a.Equal([]domain.AuditAction{content.AuditDismissFlags, content.AuditRemove}, auditActions(a))
	})
}

func TestAQuestionIsClosedAsADuplicateAndReopened(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann, bob, moderator := addMembers(a)
		original := a.Ask(ann, "First")
		question := a.Ask(ann, "Second")
		answer := a.Answer(bob, question, "text")

		for _, invalid := range []domain.ID{noOriginal, question, answer} {
			err := a.Moderation.CloseQuestion(a.Ctx, moderator, question, content.CloseDuplicate, invalid)
			a.ErrorIs(err, content.ErrInvalidDuplicateTarget)
		}

		a.NoError(a.Moderation.CloseQuestion(a.Ctx, moderator, question, content.CloseDuplicate, original))
		a.Equal(original, a.Thread(bob, question).DuplicateOf[0].ID)
		a.ErrorIs(Err(a.Posts.CreateAnswer(a.Ctx, bob, question, "text", noFormKey)), content.ErrQuestionClosed)

		a.NoError(a.Moderation.ReopenQuestion(a.Ctx, moderator, question))
		a.Empty(a.Thread(bob, question).DuplicateOf)
		a.Equal([]domain.AuditAction{content.AuditClose, content.AuditReopen}, auditActions(a))
	})
}

func TestAPinnedTopicIsListedAsPinned(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann, _, moderator := addMembers(a)
		question := a.Ask(ann, "A title")

		a.NoError(a.Moderation.PinTopic(a.Ctx, moderator, question))

		pinned := Must(a.Queries.ListPinnedTopics(a.Ctx, visitor, contentapp.TopicQuery{Kind: content.Question}))
		a.Equal(question, pinned[0].ID)
		a.Equal([]domain.AuditAction{content.AuditPin}, auditActions(a))
	})
}

func TestMembersCanOnlyReportInALockedTopic(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann, bob, moderator := addMembers(a)
		question := a.Ask(ann, "A title")
		answer := a.Answer(bob, question, "text")

		a.NoError(a.Moderation.LockTopic(a.Ctx, moderator, question))

		a.ErrorIs(Err(a.Posts.CreateAnswer(a.Ctx, bob, question, "text", noFormKey)), content.ErrTopicLocked)
		a.ErrorIs(Err(a.Posts.CreateComment(a.Ctx, bob, answer, noParent, "text", noFormKey)), content.ErrTopicLocked)
		draft := content.Draft{Body: "new"}
		a.ErrorIs(a.Posts.Edit(a.Ctx, bob, answer, firstRevision, draft, noNote), content.ErrTopicLocked)
		a.ErrorIs(a.Posts.Remove(a.Ctx, bob, answer), content.ErrTopicLocked)
		a.ErrorIs(Err(a.Reactions.Vote(a.Ctx, ann, answer, social.VoteUp)), content.ErrTopicLocked)

		a.Equal(queries.Permissions{Report: true}, a.Thread(bob, question).Can)
		a.NoError(a.Moderation.ReportContent(a.Ctx, ann, content.Ref{PostID: answer}, content.FlagSpam, noNote))
		a.NoError(Err(a.Posts.CreateComment(a.Ctx, moderator, question, noParent, "text", noFormKey)))
		a.Equal([]domain.AuditAction{content.AuditLock}, auditActions(a))
	})
}

func TestPrivilegesAreEarnedByReputation(t *testing.T) {
	a := New(t)
	ann, bob, moderator := addMembers(a)
	const lessThanOneUpvoteEarns = 5
	a.UpdateSettings(func(settings *siteapp.Settings) {
		for _, threshold := range settings.Privileges.ThresholdRefs() {
			*threshold.Reputation = lessThanOneUpvoteEarns
		}
	})
	question := a.Ask(moderator, "A title")
	withNewTag := content.Draft{Title: "A title", Body: "text", Tags: []string{"new"}}
	retitled := content.Draft{Title: "Better", Body: "text", Tags: []string{"go"}}
	questionRef := content.Ref{PostID: question}
	tryEachPrivilege := func() map[string]error {
		return map[string]error{
			"vote down":  Err(a.Reactions.Vote(a.Ctx, bob, question, social.VoteDown)),
			"report":     a.Moderation.ReportContent(a.Ctx, bob, questionRef, content.FlagSpam, noNote),
			"create tag": Err(a.Posts.CreateTopic(a.Ctx, bob, content.Question, withNewTag, noFormKey)),
			"edit":       a.Posts.Edit(a.Ctx, bob, question, firstRevision, retitled, noNote),
			"close":      a.Moderation.CloseQuestion(a.Ctx, bob, question, content.CloseUnclear, noOriginal),
		}
	}
	for privilege, err := range tryEachPrivilege() {
		a.Error(err, privilege)
	}

	Must(a.Reactions.Vote(a.Ctx, ann, a.Answer(bob, question, "text"), social.VoteUp))

	a.True(a.Thread(bob, question).Can.Edit)
	for privilege, err := range tryEachPrivilege() {
		a.NoError(err, privilege)
	}
	a.ErrorIs(a.Posts.Remove(a.Ctx, bob, question), domain.ErrForbidden, "no privilege allows a removal")
}
