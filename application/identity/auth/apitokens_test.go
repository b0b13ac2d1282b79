package auth_test

import (
	"testing"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	. "github.com/wenji-forum/wenji/test/apptest"
)

func TestConcurrentRequestsCannotExceedTheLimitOnAPITokens(t *testing.T) {
	const concurrent = 4
	a := New(t)
	ann := registerAnn(a).Viewer.Actor
	create := func(int) error { return Err(a.Auth.CreateToken(a.Ctx, ann, scriptToken, annsPassword)) }
	const freeSlots = concurrent - 1
	for i := range identity.MaxAPITokens - freeSlots {
		a.NoError(create(i))
	}

	a.ElementsMatch([]error{nil, nil, nil, identity.ErrTooManyAPITokens}, RunConcurrently(concurrent, create))
}

func TestAnAPITokenNeedsThePasswordAndIsShownOnlyOnce(t *testing.T) {
	a := New(t)
	ann := registerAnn(a).Viewer.Actor
	a.ErrorIs(Err(a.Auth.CreateToken(a.Ctx, ann, scriptToken, "a guess")), identity.ErrWrongPassword)
	a.NotEmpty(Must(a.Auth.CreateToken(a.Ctx, ann, scriptToken, annsPassword)).Token)

	listed := Must(a.Auth.ListTokens(a.Ctx, ann, identity.PurposeAPI))
	a.Len(listed, 1)
	a.Empty(listed[0].Token)
}

func TestAMemberWhoHasJustBeenSuspendedGetsNoAPIToken(t *testing.T) {
	a := New(t)
	ann := registerAnn(a).Viewer.Actor
	const days = 1
	a.NoError(a.Accounts.Suspend(a.Ctx, a.Admin(), "ann", days, "Spam"))
	a.ErrorIs(Err(a.Auth.CreateToken(a.Ctx, ann, scriptToken, annsPassword)), domain.ErrSuspended)
}

func TestAnAPITokenExpires(t *testing.T) {
	a := New(t)
	ann := registerAnn(a).Viewer.Actor
	token := Must(a.Auth.CreateToken(a.Ctx, ann, identity.APITokenOptions{Label: "script", Days: 2}, annsPassword))

	a.AdvanceClock(47 * time.Hour)
	a.True(isAccepted(a, identity.PurposeAPI, token.Token))
	a.AdvanceClock(time.Hour)
	a.False(isAccepted(a, identity.PurposeAPI, token.Token))
}

func TestTheLastUseOfAnAPITokenIsStoredOnceInAWhile(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := registerAnn(a).Viewer.Actor
		token := Must(a.Auth.CreateToken(a.Ctx, ann, scriptToken, annsPassword))
		a.Zero(token.LastUsedAt)
		useAfter := func(delay time.Duration) time.Time {
			a.AdvanceClock(delay)
			a.True(isAccepted(a, identity.PurposeAPI, token.Token))
			a.NoError(a.Auth.FlushTokenUsageAsSystem(a.Ctx))
			return Must(a.Auth.ListTokens(a.Ctx, ann, identity.PurposeAPI))[0].LastUsedAt.UTC()
		}

		first := useAfter(time.Hour)
		a.Equal(a.Now(), first)
		a.Equal(first, useAfter(time.Minute))
		a.Equal(first.Add(6*time.Minute), useAfter(5*time.Minute))
	})
}

// A transport that takes reads by POST relies on this.
func TestUseCasesKeepToATokensScope(t *testing.T) {
	a := New(t)
	withScope := func(scope domain.Scope) domain.Actor {
		added := Must(a.Accounts.CreateAccountsWithAPITokensAsSystem(
			a.Ctx, []string{string(scope) + "r"}, domain.RoleAdmin, scope))
		return Must(a.Auth.Authenticate(a.Ctx, identity.PurposeAPI, added[0].Token, anyClient.Address)).Actor
	}
	reader, writer := withScope(domain.ScopeRead), withScope(domain.ScopeWrite)
	question := a.Ask(a.Admin(), "A question")

	a.ErrorIs(Err(a.Reactions.Vote(a.Ctx, reader, question, 1)), domain.ErrInsufficientScope)
	a.NoError(Err(a.Reactions.Vote(a.Ctx, writer, question, 1)))
	a.ErrorIs(a.Posts.Remove(a.Ctx, writer, question), domain.ErrForbidden)
}
