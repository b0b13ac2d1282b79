package accounts_test

import (
	"testing"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/identity/groups"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/wordfilter"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

func setDisplayName(a *App, member domain.Actor, name string) error {
	return Err(a.Accounts.EditProfile(a.Ctx, member, accounts.ProfileEdit{DisplayName: &name}))
}

func searchMembers(a *App, text string) []string {
	var names []string
	for _, profile := range Must(a.Queries.ListMembers(a.Ctx, domain.Actor{}, text, ports.FirstPage(9))).Items {
		names = append(names, profile.Name)
	}
	return names
}

func TestMembersAreFoundByDisplayNameAndPinyin(t *testing.T) {
	EachDeployment(t, func(a *App) {
		member := a.Member("E10423", domain.RoleMember)
		a.Member("张三", domain.RoleMember)
		a.NoError(setDisplayName(a, member, "曾小明 Ming Zeng"))

		for _, text := range []string{"e104", "曾", "小明", "zeng xiao", "cengxiaoming", "ZXM", "ming z"} {
			a.Equal([]string{"E10423"}, searchMembers(a, text), text)
		}
		a.Equal([]string{"张三"}, searchMembers(a, "zs"))

		a.NoError(setDisplayName(a, member, ""))
		a.Empty(searchMembers(a, "zxm"))
	})
}

func TestADisplayNameIsNeitherAnothersUsernameNorAForbiddenWord(t *testing.T) {
	a := New(t)
	ann := a.Member("ann", domain.RoleMember)
	a.Member("bob-lee", domain.RoleMember)
	a.Group("人事部")
	a.AddFilterWords(wordfilter.Block, "赌博")

	a.ErrorIs(setDisplayName(a, ann, "Bob Lee"), identity.ErrDisplayNameTaken)
	a.ErrorIs(setDisplayName(a, ann, "人事部"), identity.ErrDisplayNameTaken)
	a.ErrorIs(setDisplayName(a, ann, "赌博大王"), wordfilter.ErrBlockedWord)
	a.NoError(setDisplayName(a, ann, "Ann"))
}

func TestAFormerNameLeadsToItsMemberAndNobodyElseGetsIt(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := a.Member("ann", domain.RoleMember)
		a.Member("bob", domain.RoleMember)
		a.True(Must(a.Accounts.Rename(a.Ctx, a.Admin(), "ann", "anna")))

		a.Equal("anna", Must(a.Queries.GetProfile(a.Ctx, domain.Actor{}, "ANN")).Name)
		a.Answer(a.Admin(), a.Ask(a.Admin(), "A question"), "Hello, @ann")
		a.Deliver("notifications")
		a.Equal(1, Must(a.Notifications.CountUnreadNotificationsAndMessages(a.Ctx, ann)).Notifications)

		signUp := accounts.Registration{Name: "Ann", Email: "ann@example.com", Password: "a sample password"}
		a.ErrorIs(Err(a.Accounts.Register(a.Ctx, signUp, auth.ClientInfo{})), identity.ErrNameTaken)
		a.ErrorIs(Err(a.Accounts.Rename(a.Ctx, a.Admin(), "bob", "ann")), identity.ErrNameTaken)
		a.ErrorIs(Err(a.Groups.Create(a.Ctx, a.Admin(), groups.Details{Name: "ann"})), identity.ErrGroupNameTaken)

		a.True(Must(a.Accounts.Rename(a.Ctx, a.Admin(), "anna", "Ann")))
		a.Equal([]string{"anna"}, Must(a.Stores.IdentityStore().Read.FormerNames.List(a.Ctx, ann.ID)))
	})
}

func TestAnErasureAlsoUnlinksMentionsOfFormerNames(t *testing.T) {
	a := New(t)
	signUp := accounts.Registration{Name: "ann", Email: "ann@example.com", Password: "a sample password"}
	ann := Must(a.Accounts.Register(a.Ctx, signUp, auth.ClientInfo{})).Viewer.Actor
	answer := a.Answer(a.Admin(), a.Ask(a.Admin(), "A question"), "Hello, @ann")
	Must(a.Accounts.Rename(a.Ctx, a.Admin(), "ann", "安妮"))
	a.Contains(Must(a.Queries.GetPost(a.Ctx, a.Admin(), answer)).BodyHTML, "/users/ann")

	a.NoError(a.UserData.Erase(a.Ctx, ann, signUp.Password, domain.EraseUnpublished))

	a.NotContains(Must(a.Queries.GetPost(a.Ctx, a.Admin(), answer)).BodyHTML, "/users/")
	a.Empty(Must(a.Stores.IdentityStore().Read.FormerNames.List(a.Ctx, ann.ID)))
	a.Empty(Must(a.Stores.IdentityStore().Read.Actors.GetActors(a.Ctx, []domain.ID{ann.ID}, a.Now())))
}
