package apptest

import (
	"github.com/wenji-forum/wenji/application/identity/groups"
	"github.com/wenji-forum/wenji/domain"
)

// Group adds a group with the named members, and returns its ID. Actors that the test already holds do not change: see
// [App.WithCurrentGroups].
func (a *App) Group(name string, members ...string) domain.ID {
	a.T.Helper()
	group := Must(a.Groups.Create(a.Ctx, a.Admin(), groups.Details{Name: name}))
	for _, member := range members {
		a.NoError(Err(a.Groups.AddMember(a.Ctx, a.Admin(), name, member)))
	}
	return group.ID
}

// WithCurrentGroups returns the actor with the groups that their next request would have.
func (a *App) WithCurrentGroups(actor domain.Actor) domain.Actor {
	actor.Groups = Must(a.Stores.IdentityStore().Read.Groups.GroupsOf(a.Ctx, actor.ID))
	return actor
}
