package messages_test

import (
	"testing"

	"github.com/wenji-forum/wenji/adapters/memory"
	"github.com/wenji-forum/wenji/application/content/textprep"
	"github.com/wenji-forum/wenji/application/social/follows"
	"github.com/wenji-forum/wenji/application/social/messages"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// withCompetingWrite returns a copy of the site whose follows and messages always lose a race: compete runs just
// before each of their transactions.
func withCompetingWrite(a *App, compete func()) *App {
	store := a.Stores.SocialStore()
	store.UnitOfWork = BeforeUpdate(store.UnitOfWork, compete)

	late := *a
	late.Follows = follows.New(store, a.Limits, a.Queries, a.Now)
	newcomers := textprep.New(a.Stores.ContentStore().Read, Renderer, a.Site, a.Site, a.Now)
	late.Messages = messages.New(store, a.Limits, Renderer, memory.NewBroadcaster(), newcomers, a.Now)
	return &late
}

func TestAnActionBetweenMembersSeesWhatCommitsJustBeforeIt(t *testing.T) {
	// In each case, ann takes the action towards bob.
	follow := func(a *App, ann domain.Actor) error { return a.Follows.FollowMember(a.Ctx, ann, "bob") }
	block := func(a *App, ann domain.Actor) error { return a.Messages.BlockMember(a.Ctx, ann, "bob") }
	send := func(a *App, ann domain.Actor) error {
		return Err(a.Messages.Send(a.Ctx, ann, "bob", "text", noFormKey))
	}

	const scope = domain.EraseUnpublished
	eraseAnn := func(a *App, ann, _ domain.Actor) error { return a.UserData.Erase(a.Ctx, ann, password, scope) }
	eraseBob := func(a *App, _, bob domain.Actor) error { return a.UserData.Erase(a.Ctx, bob, password, scope) }
	purgeAnn := func(a *App, _, _ domain.Actor) error {
		return a.UserData.PurgeSpammer(a.Ctx, a.Member("root", domain.RoleAdmin), "ann", "Spam")
	}
	annBlocks := func(a *App, ann, _ domain.Actor) error { return block(a, ann) }
	bobBlocks := func(a *App, _, bob domain.Actor) error { return a.Messages.BlockMember(a.Ctx, bob, "ann") }

	tests := []struct {
		name   string
		action func(a *App, ann domain.Actor) error
		first  func(a *App, ann, bob domain.Actor) error
		want   error
	}{
		{name: "follow after his erasure", action: follow, first: eraseBob, want: domain.ErrNotFound},
		{name: "follow after her erasure", action: follow, first: eraseAnn, want: domain.ErrSignInRequired},
		{name: "follow after her purge", action: follow, first: purgeAnn, want: domain.ErrSuspended},
		{name: "follow after her block", action: follow, first: annBlocks, want: social.ErrActorHasBlockedPeer},
		{name: "message after his erasure", action: send, first: eraseBob, want: domain.ErrNotFound},
		{name: "message after her erasure", action: send, first: eraseAnn, want: domain.ErrSignInRequired},
		{name: "message after her purge", action: send, first: purgeAnn, want: domain.ErrSuspended},
		{name: "message after his block", action: send, first: bobBlocks, want: social.ErrBlockedByPeer},
		{name: "block after his erasure", action: block, first: eraseBob, want: domain.ErrNotFound},
		{name: "block after her erasure", action: block, first: eraseAnn, want: domain.ErrSignInRequired},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			EachDeployment(t, func(a *App) {
				ann := register(a, "ann")
				bob := register(a, "bob")
				late := withCompetingWrite(a, func() { a.NoError(test.first(a, ann, bob)) })
				a.ErrorIs(test.action(late, ann), test.want)
			})
		})
	}
}

func TestAFollowOfATagThatIsRenamedMeanwhileFollowsItsNewName(t *testing.T) {
	EachDeployment(t, func(a *App) {
		moderator := a.Member("mod", domain.RoleModerator)
		a.Ask(moderator, "A title")
		late := withCompetingWrite(a, func() { Must(a.Moderation.RenameTag(a.Ctx, moderator, "go", "golang")) })

		a.NoError(late.Follows.FollowTag(a.Ctx, moderator, "go"))

		a.True(Must(a.Queries.GetTag(a.Ctx, moderator, "golang")).Followed)
	})
}

func TestAQuestionThatIsRemovedMeanwhileIsNotFollowed(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := a.Member("ann", domain.RoleMember)
		bob := a.Member("bob", domain.RoleMember)
		question := a.Ask(bob, "A title")
		late := withCompetingWrite(a, func() { a.NoError(a.Posts.Remove(a.Ctx, bob, question)) })

		a.ErrorIs(late.Follows.FollowTopic(a.Ctx, ann, question), domain.ErrNotFound)
	})
}
