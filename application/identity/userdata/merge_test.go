package userdata_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/application/content/spaces"
	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/social"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// What a vote and an acceptance earn under the default reward rules.
const (
	upvoteReputation     = 10
	acceptanceReputation = 15
)

// mergeFixture has the source "old", the target "ann", and "bob", who takes no part in the merge.
type mergeFixture struct {
	*App
	old, ann, bob, admin domain.Actor
}

// newMergeFixture lets the source act in the test, and marks it as never signed in, as an import would leave it.
func newMergeFixture(a *App) mergeFixture {
	f := mergeFixture{
		App:   a,
		old:   a.Member("old", domain.RoleMember),
		ann:   a.Member("ann", domain.RoleMember),
		bob:   a.Member("bob", domain.RoleMember),
		admin: a.Admin(),
	}
	a.ExecSQL("UPDATE users SET has_signed_in = FALSE WHERE name = 'old'")
	return f
}

func (f mergeFixture) merge() {
	f.T.Helper()
	f.NoError(f.UserData.Merge(f.Ctx, f.admin, "old", "ann"))
	f.Deliver("notifications")
	f.RequireConsistent()
}

// startMerge leaves a merge as an interruption after its first transaction would.
func (f mergeFixture) startMerge() {
	f.NoError(f.Accounts.StartMerge(f.Ctx, f.admin, identity.AccountMerge{SourceID: f.old.ID, TargetID: f.ann.ID}))
}

func (f mergeFixture) upvote(voter domain.Actor, post domain.ID) {
	Must(f.Reactions.Vote(f.Ctx, voter, post, social.Vote(1)))
}

func (f mergeFixture) profile(name string) queries.Profile {
	return Must(f.Queries.GetProfile(f.Ctx, f.admin, name))
}

func (f mergeFixture) count(rows string) int {
	var count int
	f.NoError(WriterPool(f.Stores.SQL).QueryRowContext(f.Ctx, "SELECT COUNT(*) FROM "+rows).Scan(&count))
	return count
}

func TestAMergeMovesContentAndWhatItHasEarned(t *testing.T) {
	EachDeployment(t, func(a *App) {
		f := newMergeFixture(a)
		question := a.Ask(f.old, "By old")
		bobsQuestion := a.Ask(f.bob, "By bob")
		a.Comment(f.bob, bobsQuestion, a.Comment(f.old, bobsQuestion, noParent, "By old"), "A reply")
		bobsAnswer := a.Answer(f.bob, question, "By bob")
		a.NoError(a.Posts.AcceptAnswer(a.Ctx, f.old, bobsAnswer))
		f.upvote(f.bob, question)
		a.NoError(a.Reactions.Bookmark(a.Ctx, f.old, question))
		a.NoError(a.Reactions.Bookmark(a.Ctx, f.old, bobsAnswer))
		a.NoError(a.Reactions.Bookmark(a.Ctx, f.ann, question))
		Must(a.Uploads.Upload(a.Ctx, f.old, "a.txt", strings.NewReader("text")))
		a.ExecSQL("UPDATE users SET base_reputation = 100, reputation = reputation + 100 WHERE name = 'old'")
		a.ExecSQL(`INSERT INTO ledger (user_id, kind, active, reputation, points, reason, day, created_at, submit_key)
			SELECT id, 'granted', TRUE, 0, 7, 'A gift', '2026-01-01', created_at, 'one table' FROM users`)
		a.ExecSQL("UPDATE users SET points = points + 7")
		a.Deliver("notifications")

		f.merge()

		a.Equal("ann", a.Thread(f.bob, question).Author.Name)
		a.Equal(100+upvoteReputation, f.profile("ann").Reputation)
		a.Equal(2, f.count(fmt.Sprint("bookmarks WHERE user_id = ", f.ann.ID)))
		a.Equal(2, f.count(fmt.Sprint("ledger WHERE kind = 'granted' AND user_id = ", f.ann.ID)))
		for _, column := range []string{
			"posts.author_id", "posts.editor_id", "comments.author_id", "comments.addressee_id", "uploads.owner_id",
			"ledger.user_id", "ledger.actor_id", "bookmarks.user_id", "notifications.user_id", "tokens.user_id",
		} {
			table, _, _ := strings.Cut(column, ".")
			a.Zero(f.count(fmt.Sprintf("%s WHERE %s = %d", table, column, f.old.ID)), column)
		}

		// What was done before the merge can be undone after it.
		Must(a.Reactions.Vote(a.Ctx, f.bob, question, social.VoteNone))
		a.NoError(a.Posts.WithdrawAcceptance(a.Ctx, f.ann, bobsAnswer))
		a.Equal(100, f.profile("ann").Reputation)
		a.Zero(f.profile("bob").Reputation)
		a.RequireConsistent()
	})
}

func TestAMergeReversesVotesLikesAndAcceptancesBetweenTheTwo(t *testing.T) {
	EachDeployment(t, func(a *App) {
		f := newMergeFixture(a)
		var questions []domain.ID
		for _, pair := range [][2]domain.Actor{{f.old, f.ann}, {f.ann, f.old}} {
			asker, answerer := pair[0], pair[1]
			question := a.Ask(asker, "A title")
			answer := a.Answer(answerer, question, "text")
			a.NoError(a.Posts.AcceptAnswer(a.Ctx, asker, answer))
			f.upvote(asker, answer)
			Must(a.Reactions.LikeComment(a.Ctx, asker, a.Comment(answerer, question, noParent, "text")))
			questions = append(questions, question)
		}
		selfAnswered := a.Ask(f.old, "Answered by its asker")
		a.NoError(a.Posts.AcceptAnswer(a.Ctx, f.old, a.Answer(f.old, selfAnswered, "text")))
		a.Equal(upvoteReputation+acceptanceReputation, f.profile("ann").Reputation)
		a.Deliver("notifications")

		f.merge()

		for _, question := range questions {
			thread := a.Thread(f.bob, question)
			a.Nil(thread.AcceptedAnswerID)
			a.Zero(thread.Answers[0].Score)
		}
		a.Zero(f.count("likes"))
		a.Zero(f.profile("ann").Reputation)
		a.NotNil(a.Thread(f.bob, selfAnswered).AcceptedAnswerID, "this acceptance was not between the two")
	})
}

func TestRestoringAnAnswerDoesNotBringBackWhatAMergeHasReversed(t *testing.T) {
	EachDeployment(t, func(a *App) {
		f := newMergeFixture(a)
		question := a.Ask(f.ann, "A title")
		answer := a.Answer(f.old, question, "text")
		a.NoError(a.Posts.AcceptAnswer(a.Ctx, f.ann, answer))
		f.upvote(f.ann, answer)
		f.upvote(f.bob, answer)
		a.NoError(a.Posts.Remove(a.Ctx, f.admin, answer))

		f.merge()
		a.Zero(f.profile("ann").Reputation)

		a.NoError(a.Posts.Restore(a.Ctx, f.admin, answer))
		a.Nil(a.Thread(f.bob, question).AcceptedAnswerID)
		a.Equal(upvoteReputation, f.profile("ann").Reputation)
		a.RequireConsistent()
	})
}

func TestAMergeLeavesOneVoteAndOneLikeOnOtherMembersContent(t *testing.T) {
	EachDeployment(t, func(a *App) {
		f := newMergeFixture(a)
		byBoth, byOld := a.Ask(f.bob, "Both vote"), a.Ask(f.bob, "One votes")
		likedByBoth := a.Comment(f.bob, byBoth, noParent, "Both like")
		f.upvote(f.old, byBoth)
		f.upvote(f.ann, byBoth)
		f.upvote(f.old, byOld)
		Must(a.Reactions.LikeComment(a.Ctx, f.old, likedByBoth))
		Must(a.Reactions.LikeComment(a.Ctx, f.ann, likedByBoth))
		Must(a.Reactions.LikeComment(a.Ctx, f.old, a.Comment(f.bob, byOld, noParent, "One likes")))

		f.merge()

		a.Equal(1, a.Thread(f.bob, byBoth).Score)
		a.Equal(1, a.Thread(f.bob, byOld).Score)
		a.Equal(2, f.count("likes"))
		a.Equal(2, f.count(fmt.Sprint("likes WHERE user_id = ", f.ann.ID)))
		a.Equal(2*upvoteReputation, f.profile("bob").Reputation)

		a.Zero(Must(a.Reactions.Vote(a.Ctx, f.ann, byOld, social.VoteNone)))
		a.Equal(upvoteReputation, f.profile("bob").Reputation, "the target can take back a moved vote")
	})
}

func TestAMergeMovesFollowsExceptAcrossABlock(t *testing.T) {
	EachDeployment(t, func(a *App) {
		f := newMergeFixture(a)
		blocker := a.Member("blocker", domain.RoleMember)
		for _, follower := range []domain.Actor{f.ann, f.bob, f.admin, blocker} {
			a.NoError(a.Follows.FollowMember(a.Ctx, follower, "old"))
		}
		a.NoError(a.Follows.FollowMember(a.Ctx, f.admin, "ann"))
		a.NoError(a.Follows.FollowMember(a.Ctx, f.old, "ann"))
		a.NoError(a.Follows.FollowMember(a.Ctx, f.old, "bob"))
		a.NoError(a.Messages.BlockMember(a.Ctx, blocker, "ann"))

		f.merge()

		a.Equal(2, f.count(fmt.Sprint("follows WHERE kind = 'member' AND target_id = ", f.ann.ID)), "bob and the admin")
		a.Equal(1, f.count(fmt.Sprint("follows WHERE kind = 'member' AND user_id = ", f.ann.ID)), "bob")
		a.Equal(3, f.count("follows WHERE kind = 'member'"))
	})
}

func TestAMergeGivesNoAccessToARestrictedSpace(t *testing.T) {
	EachDeployment(t, func(a *App) {
		f := newMergeFixture(a)
		a.Group("board", "old")
		a.Space(spaces.SpaceSettings{
			Slug: "board", Name: "Board", Restricted: true, Readers: []string{"board"}, Moderators: []string{"old"},
		})
		question := a.AskIn(a.WithCurrentGroups(f.old), "board", "A secret", "layoffs")
		a.NoError(a.Follows.FollowTag(a.Ctx, a.WithCurrentGroups(f.old), "layoffs"))

		f.merge()

		a.Equal("ann", a.Thread(f.admin, question).Author.Name)
		a.Zero(f.count("group_members"))
		a.Zero(f.count("space_moderators"))
		ann := a.WithCurrentGroups(f.ann)
		a.ErrorIs(Err(a.Reactions.Vote(a.Ctx, ann, question, social.VoteNone)), domain.ErrNotFound)
		a.ErrorIs(a.Follows.FollowTag(a.Ctx, ann, "layoffs"), domain.ErrNotFound)
	})
}

func TestAMergeIsRefused(t *testing.T) {
	EachDeployment(t, func(a *App) {
		f := newMergeFixture(a)
		moderator := a.Member("mod", domain.RoleModerator)
		Must(a.Accounts.CreateAccountsAsSystem(a.Ctx, []string{"unused-mod"}, domain.RoleModerator))
		a.NoError(a.Accounts.Suspend(a.Ctx, f.admin, "bob", 1, "Rude"))
		a.ExecSQL(fmt.Sprint("DELETE FROM tokens WHERE user_id = ", f.ann.ID))

		a.ErrorIs(a.UserData.Merge(a.Ctx, moderator, "old", "ann"), domain.ErrForbidden)
		a.ErrorIs(a.UserData.Merge(a.Ctx, f.admin, "ann", "old"), identity.ErrMergeSourceSignedIn, "its token is gone")
		a.ErrorIs(a.UserData.Merge(a.Ctx, f.admin, "unused-mod", "ann"), identity.ErrMergeSourceIsStaff)
		a.ErrorIs(a.UserData.Merge(a.Ctx, f.admin, "old", "OLD"), identity.ErrMergeIntoSelf)
		a.ErrorIs(a.UserData.Merge(a.Ctx, f.admin, "old", "bob"), identity.ErrMergeTargetSuspended)
		a.ErrorIs(a.UserData.Merge(a.Ctx, f.admin, "old", "nobody"), identity.ErrMergeTargetUnknown)
		a.ErrorIs(a.UserData.Merge(a.Ctx, f.admin, "nobody", "ann"), domain.ErrNotFound)
		a.Zero(f.count("account_merges"))
	})
}

func TestAnInterruptedMergeIsFinished(t *testing.T) {
	finishers := map[string]func(mergeFixture) error{
		"by the same request":  func(f mergeFixture) error { return f.UserData.Merge(f.Ctx, f.admin, "old", "ann") },
		"by the periodic task": func(f mergeFixture) error { return f.UserData.FinishMergesAsSystem(f.Ctx) },
		"by several nodes at once": func(f mergeFixture) error {
			return errors.Join(RunConcurrently(3, func(int) error { return f.UserData.FinishMergesAsSystem(f.Ctx) })...)
		},
	}
	for name, finish := range finishers {
		t.Run(name, func(t *testing.T) {
			EachDeployment(t, func(a *App) {
				f := newMergeFixture(a)
				question := a.Ask(f.old, "By old")
				f.upvote(f.bob, question)
				f.upvote(f.ann, question)
				a.NoError(a.Follows.FollowMember(a.Ctx, f.bob, "old"))
				f.startMerge()
				a.RequireConsistent()

				a.NoError(finish(f))

				a.Equal("ann", a.Thread(f.bob, question).Author.Name)
				a.Equal(upvoteReputation, f.profile("ann").Reputation)
				a.Equal(1, f.count("account_merges WHERE finished"))
				a.Equal(1, f.count("audit_log WHERE action = 'merge_member'"))
				a.RequireConsistent()
			})
		})
	}
}

func TestVotesDuringAMergeAreCountedOnce(t *testing.T) {
	EachDeployment(t, func(a *App) {
		f := newMergeFixture(a)
		questions := make([]domain.ID, 8)
		for i := range questions {
			questions[i] = a.Ask(f.old, fmt.Sprint("Question ", i))
		}

		errs := RunConcurrently(len(questions)+1, func(i int) error {
			if i == len(questions) {
				return a.UserData.Merge(a.Ctx, f.admin, "old", "ann")
			}
			votes := []social.Vote{1, social.VoteNone, 1}
			for _, vote := range votes {
				if _, err := a.Reactions.Vote(a.Ctx, f.bob, questions[i], vote); err != nil {
					return err
				}
			}
			return nil
		})

		a.NoError(errors.Join(errs...))
		a.Equal(len(questions)*upvoteReputation, f.profile("ann").Reputation)
		a.RequireConsistent()
	})
}

func TestAnErasureCoversWhatAnUnfinishedMergeBrings(t *testing.T) {
	EachDeployment(t, func(a *App) {
		f := newMergeFixture(a)
		form := accounts.Registration{Name: "sam", Email: "sam@example.com", Password: samsPassword}
		sam := Must(a.Accounts.Register(a.Ctx, form, auth.ClientInfo{})).Viewer.Actor
		a.Ask(f.old, "By old")
		a.NoError(a.Accounts.StartMerge(a.Ctx, f.admin, identity.AccountMerge{SourceID: f.old.ID, TargetID: sam.ID}))

		a.NoError(a.UserData.Erase(a.Ctx, sam, samsPassword, domain.EraseAll))

		a.Zero(f.count("posts WHERE body <> ''"))
		a.Zero(f.count("former_names"))
		a.RequireConsistent()
	})
}

func TestATargetCanBeMergedInTurn(t *testing.T) {
	EachDeployment(t, func(a *App) {
		f := newMergeFixture(a)
		question := a.Ask(f.old, "By old")
		f.startMerge()
		a.ExecSQL("UPDATE users SET has_signed_in = FALSE WHERE name = 'ann'")

		a.NoError(a.UserData.Merge(a.Ctx, f.admin, "ann", "bob"))

		a.Equal("bob", a.Thread(f.bob, question).Author.Name)
		a.Equal("bob", f.profile("old").Name)
		a.Equal(2, f.count(fmt.Sprint("account_merges WHERE finished AND target_id = ", f.bob.ID)))
		a.RequireConsistent()
	})
}
