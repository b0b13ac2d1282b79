package reactions_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

func TestOneVoteAMember(t *testing.T) {
	a := New(t)
	ann, bob := a.Member("ann", domain.Admin), a.Member("bob", domain.Member)
	id := a.Ask(ann, "A title")
	for _, vote := range []social.Vote{social.Up, social.Up, social.Down, social.None, social.Up} {
		a.Equal(int(vote), Must(a.Reactions.Vote(a.Ctx, bob, id, vote)))
		a.Equal(vote, a.Thread(bob, id).Vote)
	}
	a.ErrorIs(Err(a.Reactions.Vote(a.Ctx, ann, id, social.Up)), social.ErrOwnPost)
	a.ErrorIs(Err(a.Reactions.Vote(a.Ctx, bob, id, 2)), social.ErrBadValue)
	a.ErrorIs(Err(a.Reactions.Vote(a.Ctx, domain.Actor{}, id, social.Up)), domain.ErrSignInRequired)
}

func TestRacingVotesAndLikesCountOnceEach(t *testing.T) {
	Each(t, func(a *App) {
		ann := a.Member("ann", domain.Member)
		question := a.Ask(ann, "A title")
		answer := a.Answer(ann, question, "An answer")
		comment := a.Comment(ann, answer, 0, "A comment")
		var voters [3]domain.Actor
		for i := range voters {
			voters[i] = a.Member(fmt.Sprint("voter", i), domain.Member)
		}
		a.NoError(errors.Join(Together(20*len(voters), func(i int) error {
			by := voters[i%len(voters)]
			return errors.Join(
				Err(a.Reactions.Vote(a.Ctx, by, question, social.Down)),
				Err(a.Reactions.Vote(a.Ctx, by, answer, social.Up)),
				Err(a.Reactions.Like(a.Ctx, by, comment, true)))
		})...))
		thread := a.Thread(ann, question)
		a.Equal([]int{-3, 3, 3}, []int{thread.Score, thread.Answers[0].Score, thread.Answers[0].Comments.Items[0].Likes})
		a.Equal(2, Must(a.Reactions.Like(a.Ctx, voters[0], comment, false)))
		a.ErrorIs(Err(a.Reactions.Like(a.Ctx, ann, comment, true)), social.ErrOwnPost)
	})
}

func TestBookmarksArePrivate(t *testing.T) {
	a := New(t)
	ann, admin := a.Member("ann", domain.Member), a.Member("root", domain.Admin)
	id := a.Ask(admin, "A title")
	shelf := func(viewer domain.Actor) (ports.List[reading.Summary], error) {
		return a.Reading.Activity(a.Ctx, viewer, "ann", reading.Bookmarks, ports.First(10))
	}
	a.NoError(a.Reactions.Bookmark(a.Ctx, ann, id, true))
	a.Len(Must(shelf(ann)).Items, 1)
	a.ErrorIs(Err(shelf(admin)), domain.ErrForbidden)
	a.NoError(a.Writing.Remove(a.Ctx, admin, id))
	a.Empty(Must(shelf(ann)).Items)
}
