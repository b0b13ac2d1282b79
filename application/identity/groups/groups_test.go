package groups_test

import (
	"testing"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/identity/groups"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

const password = "a sample password"

func register(a *App, name string) (auth.LogInResult, error) {
	form := accounts.Registration{Name: name, Email: name + "@example.com", Password: password}
	return a.Accounts.Register(a.Ctx, form, auth.ClientInfo{})
}

func groupsOfSession(a *App, session auth.LogInResult) []domain.ID {
	return Must(a.Auth.Authenticate(a.Ctx, identity.PurposeSession, session.Secret, "")).Groups.IDs()
}

func TestACachedSessionFollowsItsMembersGroups(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := Must(register(a, "ann"))
		a.Empty(groupsOfSession(a, ann))

		sales, ops := a.Group("sales", "ann"), a.Group("ops", "ann")
		a.Equal([]domain.ID{sales, ops}, groupsOfSession(a, ann))

		a.True(Must(a.Groups.RemoveMember(a.Ctx, a.Admin(), "ＳＡＬＥＳ", "ann")))
		a.Equal([]domain.ID{ops}, groupsOfSession(a, ann))

		a.NoError(a.Groups.Delete(a.Ctx, a.Admin(), "ops"))
		a.Empty(groupsOfSession(a, ann))
		a.Greater(a.Group("ops"), ops, "the ID of a deleted group should not be used again")
	})
}

func TestActorsAreLoadedWithTheirGroups(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann, bob := a.Member("ann", domain.RoleModerator), a.Member("bob", domain.RoleMember)
		sales := a.Group("sales", "ann", "bob")
		ops := a.Group("ops", "ann")
		a.NoError(a.Accounts.Suspend(a.Ctx, a.Admin(), "bob", 1, "Rude"))
		read := a.Stores.IdentityStore().Read

		const unknown = 999
		want := map[domain.ID]domain.Actor{
			ann.ID: {ID: ann.ID, Role: domain.RoleModerator, Groups: domain.NewIDSet(sales, ops)},
			bob.ID: {ID: bob.ID, Role: domain.RoleMember, Suspended: true, Groups: domain.NewIDSet(sales)},
		}
		a.Equal(want, Must(read.Actors.GetActors(a.Ctx, []domain.ID{ann.ID, bob.ID, unknown}, a.Now())))
		a.Equal([]domain.ID{ann.ID}, Must(read.Groups.ListMemberIDs(a.Ctx, sales, 0, 1)))
		a.Equal([]domain.ID{bob.ID}, Must(read.Groups.ListMemberIDs(a.Ctx, sales, ann.ID, 9)))
	})
}

func TestGroupsAndMembersShareTheirNames(t *testing.T) {
	EachDeployment(t, func(a *App) {
		a.Member("ann", domain.RoleMember)
		a.Group("sales")
		a.Group("ops")

		for _, name := range []string{"Ann", "Sales"} {
			a.ErrorIs(Err(a.Groups.Create(a.Ctx, a.Admin(), groups.Details{Name: name})), identity.ErrGroupNameTaken)
			_, _, err := a.Groups.Edit(a.Ctx, a.Admin(), "ops", groups.EditRequest{Name: &name})
			a.ErrorIs(err, identity.ErrGroupNameTaken)
		}
		a.ErrorIs(Err(register(a, "SALES")), identity.ErrNameTaken)
		a.ErrorIs(Err(a.Groups.Create(a.Ctx, a.Admin(), groups.Details{Name: "two words"})), identity.ErrInvalidName)
	})
}

func TestOnlyChangesAreLogged(t *testing.T) {
	EachDeployment(t, func(a *App) {
		a.Member("ann", domain.RoleMember)
		a.Group("sales", "ann")
		a.False(Must(a.Groups.AddMember(a.Ctx, a.Admin(), "sales", "ann")))
		_, _, err := a.Groups.Edit(a.Ctx, a.Admin(), "sales", groups.EditRequest{Name: new("销售部")})
		a.NoError(err)

		var logged []string
		for _, entry := range Must(a.Audit.ListEntries(a.Ctx, a.Admin(), ports.FirstPage(9))).Items {
			logged = append(logged, string(entry.Action)+" "+entry.Detail)
		}
		a.Equal([]string{"edit_group sales → 销售部", "add_group_member sales", "create_group sales"}, logged)
	})
}

func TestAnErasedMemberIsInNoGroup(t *testing.T) {
	EachDeployment(t, func(a *App) {
		ann := Must(register(a, "ann")).Viewer.Actor
		a.Group("sales", "ann")
		a.Equal(1, Must(a.Groups.Get(a.Ctx, a.Admin(), "sales")).MemberCount)

		a.NoError(a.UserData.Erase(a.Ctx, ann, password, domain.EraseUnpublished))

		a.Empty(Must(a.Groups.ListMembers(a.Ctx, a.Admin(), "sales", ports.FirstPage(9))).Items)
	})
}
